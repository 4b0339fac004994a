"""The windows' own controls, against the real daemon."""

from playwright.sync_api import expect

from testkit.browser.field import Battlefield, Skirmish
from testkit.standin import PLAYER1
from testkit.standin.world import id_of

OPEN = "async look => (await import('/modules/estoc/module/ui/windows.mjs')).openWindow(look, canvas.scene.id)"
# The text of whatever sticks out of its window, or out of its own button.
SPILT = """view => [...view.querySelectorAll("*")].filter((node) => {
  const past = node.getBoundingClientRect().right - view.getBoundingClientRect().right;
  return past > 1 || (node.matches(".ev-button") && node.scrollWidth > node.clientWidth + 1);
}).map(node => node.textContent)"""


def field_of(seat, window, key):
    return seat.window(window).locator(f'[data-key="{key}"]')


def test_a_player_slides_splits_and_is_then_held_to_its_parry(play):
    field = Skirmish(playerOdds=True)
    guy = field.fighter("Guy", (14, 8), "peasant_levy")
    game = play(field)
    player = game.seat(PLAYER1)
    player.open_panel(field.wulf, field.odo)
    dealt = player.panel.locator("figcaption b").first
    unguarded = float(dealt.inner_text())

    field_of(player, "panel", "stance/parry").fill("30")
    expect(player.panel.locator('[data-form="attack"]')).to_contain_text("OB moved to parry −30")
    assert float(dealt.inner_text()) < unguarded
    player.button("panel", "fold/stance").click()
    field_of(player, "panel", f"stance/split.{id_of(guy)}").fill("10")
    expect(player.panel).to_contain_text("10 of it against Guy.")

    field_of(player, "panel", "stance/parry").fill("5")
    expect(player.panel).to_contain_text("5 of it against Guy.")
    player.button("panel", "attack").click()
    expect(field_of(player, "panel", "stance/parry")).to_be_disabled()


def test_the_gm_forces_with_a_labelled_modifier_that_is_used_once(play):
    field = Skirmish()
    game = play(field)
    game.begin()
    gm = game.gm
    gm.open_panel(field.odo, field.wulf)
    expect(gm.button("panel", "shove")).to_be_disabled()
    gm.button("panel", "fold/why-strike").click()
    gm.button("panel", "fold/shove-anyway").click()
    field_of(gm, "panel", "shove-anyway/modifier").fill("-200")
    field_of(gm, "panel", "shove-anyway/label").fill("Slippery bank")
    expect(gm.panel.locator('[data-form="shove-anyway"]')).to_contain_text("Slippery bank −200")
    gm.page.keyboard.press("Enter")
    expect(gm.cards.last).to_contain_text("Slippery bank")
    expect(gm.cards.last).to_contain_text("GRP-1")
    gm.api("undo")
    expect(field_of(gm, "panel", "shove-anyway/modifier")).to_have_value("")


def test_the_gm_edits_a_state_from_the_keyboard_and_heals_it(play):
    field = Skirmish()
    game = play(field)
    gm = game.gm
    gm.tool("estoc-gm")
    gm.button("gm", f"edit-{id_of(field.odo)}").click()
    field_of(gm, "state", "state/is.prone").check()
    field_of(gm, "state", "state/hits").fill("120")
    gm.page.keyboard.press("Tab")
    gm.page.keyboard.type("3\n")
    expect(gm.window("gm").locator("tr", has_text="120 / 200")).to_contain_text("Bleeding 3 a round")
    expect(gm.icon(field.odo, "prone")).to_be_visible()
    gm.button("state", "heal").click()
    expect(field_of(gm, "state", "state/hits")).to_have_value("200")
    expect(field_of(gm, "state", "state/bleeding")).to_have_value("0")


def test_one_click_gives_a_preset_and_a_side_to_all_the_new_tokens_selected(play):
    field = Battlefield()
    tokens = [field.fighter(name, (x, 8)) for name, x in (("Ulf", 16), ("Orm", 17))]
    gm = play(field).gm
    gm.select(*tokens)
    gm.tool("estoc-panel")
    field_of(gm, "panel", "presets/side").select_option(label="Neutral")
    field_of(gm, "panel", "search/name").fill("husc")
    expect(gm.button("panel", "preset-wrestler")).to_have_count(0)
    gm.button("panel", "preset-huscarl").click()
    expect(gm.panel).to_contain_text("Dane axe")
    gm.tool("estoc-gm")
    expect(gm.window("gm").locator("tr", has_text="Dane axe")).to_have_count(2)
    expect(gm.window("gm").locator("h4")).to_have_text("Neutral")


def test_french_words_and_endless_names_stay_within_every_window(play):
    field = Skirmish()
    long = field.fighter("Chlodomer" * 12, (14, 9), "byzantine_cataphract", facing="east")
    game = play(field, lang="fr")
    game.begin()
    gm = game.gm
    gm.do("adjust", long, field.wulf, grip="neck", close=True, stun=2, bleeding=2)
    gm.do("attack", field.odo, long, force=True)
    for name in ("panel", "gm", "state", "sheet", "presets", "report"):
        gm.page.evaluate(OPEN, {"type": "view", "name": name, "token": id_of(long), "target": id_of(field.wulf)})
        view = gm.window(name).locator(".estoc-view")
        for step in [None, *view.locator("[data-page], [data-fold=stance], [data-fold=idle]").all()]:
            if step:
                step.click()
                gm.settle()
            assert view.evaluate(SPILT) == [], name
        gm.close(name)

"""What a GM and players do over an evening: cards, undo, approval, dice, reminders, the report, French, macros."""

import re

from playwright.sync_api import expect

from testkit.browser.field import Battlefield, Skirmish
from testkit.browser.game import MODULE
from testkit.standin import PLAYER1, PLAYER2
from testkit.standin.world import id_of


def test_an_attack_takes_two_clicks_and_a_double_click_makes_one(play):
    game = play(field := Skirmish())
    player = game.seat(PLAYER1)
    game.gm.do("adjust", field.wulf, add=["hasted"])  # so that the rules would allow a second
    player.target(field.odo)
    player.open_hud(field.wulf).locator("[data-estoc=panel]").click()
    player.button("panel", "attack").dblclick()
    player.settle()
    expect(player.cards.filter(has_text="Wulf → Odo")).to_have_count(1)


def test_an_attack_from_the_keyboard(play):
    game = play(field := Skirmish())
    player = game.seat(PLAYER1)
    player.target(field.odo)
    player.page.keyboard.press("k")
    expect(player.button("panel", "attack")).to_be_focused()
    player.page.keyboard.press("Enter")
    expect(player.cards).to_contain_text(["Wulf → Odo"])


def test_a_cards_buttons_are_for_those_who_may_press_them_and_go_stale(play):
    game = play(field := Skirmish())
    gm, wulf, edda = game.gm, game.seat(PLAYER1), game.seat(PLAYER2)
    gm.delete(field.edda)
    game.begin()
    gm.drag(field.odo, 0, -4)
    free = {seat: seat.cards.get_by_role("button", name="Attack") for seat in (gm, wulf, edda)}
    expect(free[wulf]).to_be_enabled()
    expect(free[gm]).to_be_enabled()
    expect(edda.cards).to_have_count(2)
    expect(free[edda]).to_have_count(0)

    (button,) = list(game.server.database.all("ChatMessage").values())[-1]["flags"]["estoc"]["card"]["buttons"]
    press = """async button => {
      const { request } = await import("/modules/estoc/module/link/requests.mjs");
      return (await request(canvas.scene.id, { type: "press", button })).text;
    }"""
    assert edda.page.evaluate(press, button["id"]) == "That token is not yours."

    free[wulf].dblclick()
    wulf.settle()
    expect(gm.cards).to_have_count(3)
    expect(free[gm]).to_be_disabled()
    assert wulf.page.evaluate(press, button["id"]) == "The moment for that has passed."

    gm.api("undo")
    expect(free[wulf]).to_be_enabled()
    gm.next_round()
    expect(free[wulf]).to_be_disabled()


def test_another_critical_in_reach_replaces_the_first(play):
    game = play(field := Skirmish(realDice=True))
    player = game.seat(PLAYER1)
    game.gm.do("adjust", field.odo, add=["motionless"])
    player.roll("attack", field.wulf, field.odo, 50, 30)
    first = player.cards.nth(1)
    first.get_by_role("button").click()
    player.window("options").locator(".ev-button:enabled").first.click()

    expect(player.cards).to_have_count(3)
    expect(first).to_contain_class("estoc-undone")
    assert (
        first.locator(".estoc-quote").all_inner_texts() != player.cards.last.locator(".estoc-quote").all_inner_texts()
    )
    game.gm.api("undo")
    assert game.health(field.odo) == 200


def test_dice_so_nice_shows_each_die_once_and_no_secret_one(play):
    game = play(field := Skirmish())
    player = game.seat(PLAYER1, dice3d=True)
    game.begin()
    game.gm.do("attack", field.odo, field.wulf, modifier=-300)
    player.settle()
    players_initiative, (attack,) = (shown := player.dice_shown())[:-1], shown[-1]
    assert len(players_initiative) <= 4
    expect(player.cards.last.locator(".estoc-line .estoc-value").first).to_have_text(str(attack))

    game.gm.api("undo")
    game.gm.api("redo")
    player.settle()
    assert player.dice_shown() == shown
    player.load()
    assert player.dice_shown() == []


def test_undo_and_redo_cross_a_round(play, generation):
    game = play(field := Skirmish())
    gm = game.gm

    def state():
        gm.settle()
        icons = gm.statuses(field.odo).evaluate_all("icons => icons.map(icon => icon.dataset.status).sort()")
        return game.round(), game.initiatives(), game.health(field.odo), icons, game.badge(field.odo)["band"]

    game.begin()
    states = [state()]
    for step in (
        lambda: gm.do("adjust", field.odo, hits=100, bleeding=3, stun=1),
        gm.next_round,
        lambda: gm.do("attack", field.wulf, field.odo, modifier=50, label="Higher ground"),
    ):
        step()
        states.append(state())
    assert [each[2] for each in states[:3]] == [200, 100, 97]
    expect(gm.cards.last).to_contain_text("Higher ground")

    gm.tool("estoc-gm")
    for earlier in states[-2::-1]:
        gm.button("gm", "undo").click()
        assert state() == earlier
    expect(gm.chat.locator(".estoc-undone")).to_have_count(3)
    for later in states[1:]:
        gm.button("gm", "redo").click()
        assert state() == later
    expect(gm.chat.locator(".estoc-undone")).to_have_count(0)
    expect(gm.cards).to_have_count(4)


def test_a_players_action_waits_for_approval(play):
    game = play(field := Skirmish(approval=True))
    gm, player = game.gm, game.seat(PLAYER1)
    player.act(field.wulf, "attack", field.odo)
    player.expect_notice("Waiting for the GM.")
    gm.window("question").get_by_role("button", name="Refuse").click()
    player.expect_notice("the GM said no")
    expect(player.cards).to_have_count(0)

    player.act(field.wulf, "attack", field.odo)
    gm.load()
    expect(gm.window("question")).to_contain_text("Player 1 asks: Wulf → Odo")
    gm.window("question").get_by_role("button", name="Approve").click()
    expect(player.cards).to_have_count(1)


def test_real_dice_are_asked_for_one_at_a_time(play):
    game = play(field := Skirmish(realDice=True))
    player = game.seat(PLAYER1)
    settings = player.open_settings()
    settings.locator('[name="estoc.typeDice"]').check()
    settings.get_by_role("button", name="Save Changes").click()
    player.act(field.wulf, "attack", field.odo)
    die = player.window("question").locator("[name=answer]")
    expect(die).to_be_focused()
    die.fill("101")
    die.press("Enter")
    expect(die).to_have_value("101")
    die.fill("")
    player.type_dice(97, 42, 13)

    attack, critical = player.cards.locator("table").all()[:2]
    expect(attack).to_contain_text(re.compile("97.*42"))
    expect(critical).to_contain_text("13")


def test_a_round_brings_a_reminder_and_the_fights_end_a_report(play):
    game = play(field := Skirmish(realDice=True))
    gm, player = game.gm, game.seat(PLAYER1)
    player.open_panel(field.wulf, field.odo).locator("input[type=range]").fill("20")
    expect(player.panel).to_contain_text("OB moved to parry −20")
    player.close("panel")
    game.begin()
    reminder = player.window("reminder")
    for words in ("Round 1", "Parry 20", "Perceives Odo"):
        expect(reminder).to_contain_text(words)
    expect(gm.window("reminder")).to_have_count(0)
    expect(gm.combatants.first).to_contain_class("active")

    player.roll("attack", field.wulf, field.odo, 95, 10)
    dealt = 200 - game.health(field.odo)
    gm.end_combat()
    gm.button("aftermath", "report").click()
    for seat in (gm, player):
        expect(seat.window("report").locator("tr", has_text="Wulf").first).to_contain_text(str(dealt))
    expect(reminder).to_have_count(0)


def test_the_gm_resolves_a_group_and_sets_the_scene(play):
    field = Skirmish()
    field.fighter("Levy", (14, 9), "peasant_levy", facing="east")
    game = play(field)
    gm = game.gm
    gm.tool("estoc-gm")
    gm.window("gm").locator("[name=light]").select_option(label="Darkness")
    expect(gm.cards).to_have_count(1)
    game.begin()
    gm.button("gm", "tab/awareness").click()
    gm.window("gm").get_by_role("button", name="Wulf · Awareness").click()
    expect(gm.window("gm")).to_contain_text("−50")

    gm.button("gm", "tab/group").click()
    gm.button("gm", "group").click()
    expect(gm.cards).to_have_count(4)
    gm.button("gm", "undo").click()
    expect(gm.chat.locator(".estoc-undone")).to_have_count(2)


def test_cards_are_in_the_worlds_language_and_windows_in_each_users(play):
    field = Battlefield(distance=5, units="pieds", language="fr")
    wulf = field.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER1, facing="north")
    odo = field.fighter("Odo", (15, 8), "frankish_warrior")
    game = play(field)
    player = game.seat(PLAYER1, lang="fr")
    expect(player.indicator).to_have_text(re.compile(r"Estoc\s: prêt"))
    player.act(wulf, "attack", odo)
    expect(player.panel).to_contain_text("Activité")
    expect(player.panel).to_contain_text(re.compile(r"En mêlée, 5\spi"))
    expect(game.gm.cards).to_contain_text(["Attaque"])
    expect(game.gm.open_panel(odo, wulf)).to_contain_text("Activity")


def test_a_request_that_fails_in_the_gms_browser_is_explained_in_the_askers_language(play):
    player = play(Skirmish()).seat(PLAYER1, lang="fr")
    lost = player.api("act", {"do": "stand"}, {"scene": "gone"})
    assert lost["status"] == "failed"
    assert lost["text"].startswith("Estoc a besoin d’une scène")
    assert player.api("act", {"do": "stand", "label": "x" * 300_000})["text"].startswith("La demande est trop volum")


def test_check_installation_passes_and_leaves_nothing(play, generation):
    game = play(Skirmish())
    gm, before = game.gm, game.server.snapshot()
    gm.indicator.click()
    gm.button("connection", "check").click()
    report = gm.page.locator(".estoc-report")
    expect(report).to_contain_text("Every check passed.")
    report.get_by_role("button", name="Copy the report").click()
    assert f"Foundry {generation}." in gm.page.wait_for_function("standIn.clipboard").json_value()
    after = game.server.snapshot()
    assert (after.documents, after.settings) == (before.documents, before.settings)

    gm.page.evaluate("document.querySelector('#estoc-indicator').remove()")
    gm.button("connection", "check").click()
    expect(report).to_contain_text("FAILED renderPlayers")


def test_check_installation_makes_no_scene_while_none_is_active(play):
    gm = play(Skirmish()).gm
    gm.page.evaluate("async () => void await canvas.scene.update({ active: false })")
    gm.indicator.click()
    gm.button("connection", "check").click()
    gm.expect_notice("Activate a scene first")
    expect(gm.page.locator(".estoc-report")).to_have_count(0)


def test_the_manuals_macros_work_and_its_hooks_fire(play):
    game = play(field := Skirmish())
    gm = game.gm
    manual = (MODULE.parent / "docs/macros.md").read_text("utf-8")
    attack, grab, orders = re.findall(r"```js\n(.*?)```", manual, re.DOTALL)
    grab, hazard = grab.rsplit("\n\n", 1)  # the hazard comes last, since it may stun Odo
    gm.page.evaluate("globalThis.heard = []; Hooks.on('estoc.card', card => heard.push(card.speaker.token))")
    gm.target(field.wulf)
    gm.select(field.odo)
    gm.page.evaluate(f"async () => {{ {grab} }}")
    gm.page.evaluate(f"async () => {{ {attack} }}")
    expect(gm.cards).to_contain_text(["Odo → Wulf"])
    assert gm.page.evaluate("heard") == [id_of(field.odo)]
    expect(gm.open_panel(field.odo).locator("input[name=parry]")).to_have_value("30")
    assert gm.api("act", {"do": "attack"})["rule"] == "RND-3"
    assert gm.api("act", {"do": "atack"}, None)["status"] == "failed"
    gm.page.evaluate(f"async () => {{ const {{ api }} = game.modules.get('estoc'); {hazard} }}")
    expect(gm.cards.last).to_contain_text("heat")
    game.begin()
    gm.page.evaluate(f"async () => {{ {orders} }}")
    gm.expect_notice(re.compile("It is .*’s turn"))

"""Windows used carelessly: they stay on their fighter, keep what was typed, and can be read."""

import pytest
from playwright.sync_api import expect

from testkit.browser.field import Skirmish
from testkit.standin import PLAYER1
from testkit.standin.world import id_of

# WCAG's contrast of each text with what lies behind it. A canvas lays the colours over one another.
FAINT = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function lay(colour, opacity = 1) {
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
      .map(byte => byte / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }
  const texts = [...document.querySelectorAll(":is(.estoc-view, .estoc-card) *, .estoc-band, #estoc-indicator")]
    .filter(node => node.checkVisibility() && [...node.childNodes].some(child => child.nodeValue?.trim()));
  const faint = texts.flatMap((node) => {
    const styles = [];
    for (let part = node; part; part = part.parentElement) styles.unshift(getComputedStyle(part));
    let behind = lay("grey");
    for (const style of styles) behind = lay(style.backgroundColor);
    const ink = lay(styles.at(-1).color, styles.reduce((all, style) => all * style.opacity, 1));
    const ratio = Math.max(ink / behind, behind / ink);
    return ratio < 4.5 ? `${ratio.toFixed(2)} ${node.className} ${node.dataset.tone} ${node.textContent}` : [];
  });
  return { count: texts.length, faint: [...new Set(faint)] };
}"""
EVERY_TONE = """view => view.insertAdjacentHTML("beforeend", ["ev-stack", "ev-card"].map(box => `<div class=${box}>${
  ["plain", "quiet", "strong", "good", "warning", "bad"].map(tone => (
    `<span class=ev-tag data-tone=${tone}>Tag</span><p class=ev-text data-tone=${tone}>Text</p>`
  )).join("")}</div>`).join(""))"""


def field_of(seat, window, name):
    return seat.window(window).locator(f'[name="{name}"]')


def open_sheet(seat, token):
    seat.open_hud(token).locator("[data-estoc=sheet]").click()


def test_the_gms_windows_stay_on_their_subject_and_show_what_is_in_force(play):
    field = Skirmish()
    game = play(field)
    game.begin()
    gm, odo = game.gm, id_of(field.odo)
    gm.select(field.edda)
    gm.tool("estoc-gm")
    gm.button("gm", "tab/group").click()
    field_of(gm, "gm", f"joins.{odo}").uncheck()
    gm.select(field.wulf)
    gm.settle()
    expect(field_of(gm, "gm", f"joins.{odo}")).not_to_be_checked()

    gm.button("gm", "tab/fighters").click()
    gm.button("gm", f"act-{odo}").click()
    gm.target(field.edda)
    expect(gm.panel).to_contain_text("Edda")
    expect(gm.panel.locator(".window-title")).to_contain_text("Odo")
    gm.close("panel")

    gm.do("adjust", field.odo, hits=-60)
    gm.button("gm", f"edit-{odo}").click()
    expect(field_of(gm, "state", "dies_in")).to_have_value("6")
    expect(field_of(gm, "state", "is.unconscious")).to_be_checked()
    field_of(gm, "state", "hits").fill("30")
    field_of(gm, "state", "hits").press("ArrowUp")
    expect(field_of(gm, "state", "hits")).to_have_value("31")
    gm.button("state", "heal").click()
    expect(field_of(gm, "state", "hits")).to_have_value("200")
    gm.button("state", "apply").click()
    gm.settle()
    assert game.health(field.odo) == 200


def test_a_sheet_refuses_by_name_keeps_what_was_typed_and_saves_only_changes(play):
    field = Skirmish()
    mare = field.horse("Mare", (17, 11), "courser")
    gm = play(field).gm
    sheet, question = gm.window("sheet"), gm.page.locator(".estoc-unsaved")
    alert = sheet.get_by_role("alert")
    open_sheet(gm, field.odo)
    for typed, problem in (("", "cannot be left empty"), ("1,000", "whole number"), ("0", "the least is 1")):
        field_of(gm, "sheet", "hits").fill(typed)
        gm.button("sheet", "save").click()
        expect(alert).to_contain_text("Hits: ")
        expect(alert).to_contain_text(problem)
    field_of(gm, "sheet", "hits").fill("200")
    expect(alert).to_be_hidden()
    field_of(gm, "sheet", "height").fill("")
    gm.page.keyboard.type("1,8")

    open_sheet(gm, field.wulf)
    question.locator("[data-action=keep]").click()
    expect(sheet.locator(".window-title")).to_contain_text("Odo")
    expect(field_of(gm, "sheet", "height")).to_have_value("1,8")

    gm.button("sheet", "tab/gear").click()
    field_of(gm, "sheet", "weapon").select_option(label="Dane axe")
    field_of(gm, "sheet", "off_hand").select_option(label="Dagger")
    gm.button("sheet", "save").click()
    expect(alert).to_contain_text("Dagger and Dane axe")
    field_of(gm, "sheet", "off_hand").select_option(index=0)
    expect(alert).to_be_hidden()
    field_of(gm, "sheet", "shield").select_option(index=0)
    gm.button("sheet", "save").click()
    expect(sheet).to_have_count(0)

    gm.select(field.odo, mare)
    open_sheet(gm, field.odo)
    expect(field_of(gm, "sheet", "hits")).to_have_attribute("placeholder", "Differs")
    field_of(gm, "sheet", "side").select_option(label="Neutral")
    gm.button("sheet", "save").click()
    expect(sheet).to_have_count(0)
    gm.select(field.wulf)
    open_sheet(gm, mare)
    expect(field_of(gm, "sheet", "horse")).to_be_checked()
    expect(field_of(gm, "sheet", "side")).to_have_value('"neutral"')
    field_of(gm, "sheet", "db").fill("7")
    sheet.locator("[data-action=close]").click()
    question.locator("[data-action=drop]").click()
    expect(sheet).to_have_count(0)
    open_sheet(gm, field.odo)
    expect(field_of(gm, "sheet", "height")).to_have_value("1.8")


def test_notices_and_the_hud_are_in_the_readers_language_and_a_wrong_hits_path_is_said(play):
    field = Skirmish(language="en")
    game = play(field)
    player = game.seat(PLAYER1, lang="fr")
    expect(player.open_hud(field.wulf).locator(".estoc-band")).to_contain_text("Indemne")
    game.begin()
    game.gm.do("adjust", field.wulf, add=["paralysed"])
    player.drag(field.wulf, 0, 3)
    player.expect_notice("Wulf est hors d’état d’agir.")

    game.gm.set("hitsPath", "system.helth.value")
    game.gm.expect_notice("try: system.health.value")
    expect(player.notifications.filter(has_text="helth")).to_have_count(0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_text_has_enough_contrast(play, theme):
    field = Skirmish(playerOdds=True)
    game = play(field, theme=theme)
    game.begin()
    gm = game.gm
    gm.do("attack", field.odo, field.wulf, force=True)
    gm.api("undo")
    gm.do("attack", field.odo, field.wulf, force=True, modifier=150, label="Luck")
    gm.open_panel(field.wulf, field.odo)
    gm.tool("estoc-gm")
    gm.button("gm", f"edit-{id_of(field.odo)}").click()
    gm.settle()
    gm.page.mouse.move(0, 0)
    gm.window("state").locator(".estoc-view").evaluate(EVERY_TONE)
    for tone in ("miss", "hit", "critical", "fumble"):
        gm.cards.last.evaluate("(card, tone) => card.className = `estoc-card estoc-tone-${tone}`", tone)
        found = gm.page.evaluate(FAINT)
        assert found["count"] > 100
        assert not found["faint"], "\n".join(found["faint"])


def test_a_half_written_sheet_outlasts_a_reload(play):
    gm = play(field := Skirmish()).gm
    open_sheet(gm, field.odo)
    field_of(gm, "sheet", "height").fill("1,9")
    gm.load()
    expect(gm.window("sheet").locator(".window-title")).to_contain_text("Odo")
    expect(field_of(gm, "sheet", "height")).to_have_value("1,9")
    gm.button("sheet", "save").click()
    expect(gm.window("sheet")).to_have_count(0)
    gm.load()
    gm.expect_state("ready")
    gm.settle()
    expect(gm.window("sheet")).to_have_count(0)
    open_sheet(gm, field.odo)
    expect(field_of(gm, "sheet", "height")).to_have_value("1.9")

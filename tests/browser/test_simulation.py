from playwright.sync_api import expect

from testkit.browser.field import Battlefield
from testkit.standin import PLAYER1


def test_the_gm_simulates_the_encounter_and_the_result_comes_by_itself(play):
    field = Battlefield()
    field.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER1, facing="north")
    field.fighter("Odo", (15, 8), "peasant_levy")
    field.fighter("Anselm", (17, 8), "peasant_levy", disposition=0)
    gm = play(field).gm
    gm.tool("estoc-gm")
    gm.button("gm", "simulate").click()
    window = gm.window("simulation")
    expect(window.get_by_label("Anselm")).not_to_be_checked()
    window.get_by_label("Tactic").first.select_option(label="Hold its ground")
    gm.button("simulation", "simulate").click()
    expect(gm.button("simulation", "simulate")).to_contain_text("Fighting it out")
    expect(window).to_contain_text("over in a median of", timeout=90_000)
    expect(window.locator("table").first.locator("tbody tr")).to_contain_text(["Friendly", "Hostile", "Draw"])


def test_the_dial_streams_and_keeps_what_is_typed_and_can_be_stopped(play):
    field = Battlefield()
    field.fighter("Wulf", (15, 9), "huscarl", owner=PLAYER1, facing="north")
    field.fighter("Odo", (15, 8), "peasant_levy")
    gm = play(field).gm
    gm.tool("estoc-gm")
    gm.button("gm", "dial").click()
    window = gm.window("dial")
    risk = window.get_by_label("Risk of a death")
    risk.fill("0,05")
    risk.press("Enter")
    expect(window.get_by_role("alert")).to_contain_text("did you mean 5?")
    risk.fill("1 %")
    risk.press("Enter")
    expect(gm.button("dial", "turn")).to_be_disabled()
    expect(risk).to_have_value("1")
    risk.fill("33")
    expect(window.locator(".ev-plot > svg .ev-marker").first).to_be_visible(timeout=60_000)
    expect(risk).to_be_focused()
    gm.button("dial", "stop").click()
    expect(window).to_contain_text("Stopped")
    expect(window.locator(".ev-plot")).to_have_count(2)
    expect(risk).to_have_value("33")

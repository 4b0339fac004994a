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

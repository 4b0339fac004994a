"""An evening's end at the table."""

from playwright.sync_api import expect

from testkit.standin import PLAYER1
from tests.browser.test_rmss import Cave


def test_from_the_last_blow_to_the_next_morning(play):
    game = play(field := Cave())
    gm, player = game.gm, game.seat(PLAYER1)
    window = gm.window("aftermath")

    def attributes():
        gm.settle()
        return game.server.database.actor_of(field.aldric)["system"]["attributes"]

    game.begin()
    gm.do("adjust", field.aldric, hits=50, useless=["leg"], dies_in=4)
    gm.end_combat()
    expect(window).to_contain_text("dies in 4 rounds")
    window.get_by_role("button", name="Spare").click()
    expect(window).to_contain_text("Nobody is bleeding or dying.")

    window.locator("[data-page=experience]").click()
    window.get_by_role("spinbutton").fill("-5")
    gm.button("aftermath", "award").click()
    expect(window.locator(".ev-problem")).to_be_visible()
    window.get_by_role("spinbutton").fill("250")
    gm.button("aftermath", "award").dblclick()
    expect(gm.button("aftermath", "award")).to_be_disabled()
    assert attributes()["experience_points"]["value"] == 250
    gm.button("aftermath", "undo").click()
    expect(gm.button("aftermath", "award")).to_be_enabled()
    assert attributes()["experience_points"]["value"] == 0

    window.locator("[data-page=rest]").click()
    gm.button("aftermath", "night").click()
    assert attributes()["hits"]["current"] == 58
    player.close("report")
    player.open_hud(field.aldric).locator("[data-estoc=sheet]").click()
    expect(player.window("sheet").locator(".ev-diagram circle")).to_have_count(1)
    expect(player.window("sheet")).to_contain_text("Heals in 90 days")

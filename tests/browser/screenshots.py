"""Takes the pictures of docs/images/ on the stand-in: python -m tests.browser.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.demo import Ford
from testkit.browser.game import Game
from testkit.standin import PLAYER2, launch

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def shoot(seat, name):
    expect(seat.notifications).to_have_count(0, timeout=10_000)
    seat.page.mouse.move(0, 0)
    seat.page.screenshot(path=IMAGES / f"{name}.png")


def main():
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        FixedPortDaemon(Path(folder), "--seed", 1) as daemon,
        Game(launch(playwright), ford := Ford(realDice=True, playerOdds=True), daemon, 13) as game,
    ):
        gm, player = game.open().gm, game.seat(PLAYER2)
        game.begin()
        player.roll("attack", ford.wulf, ford.odo, 88, 30)
        gm.roll("attack", ford.levy, ford.wulf, 45)
        gm.next_round()
        gm.settle()
        player.close("reminder")
        gm.roll("shoot", ford.bayan, ford.hugh, 74, 52)
        player.target(ford.odo)
        player.select(ford.wulf)
        player.page.keyboard.press("k")
        player.panel.locator("input[name=parry]").fill("20")
        expect(player.cards.last).to_contain_text("20")
        player.cards.nth(-2).locator("summary").click()
        player.cards.last.scroll_into_view_if_needed()
        shoot(player, "action-panel")

        gm.tool("estoc-gm")
        expect(gm.window("gm")).to_contain_text("Odo")
        shoot(gm, "gm-window")


if __name__ == "__main__":
    main()

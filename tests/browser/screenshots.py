"""Takes the pictures of docs/images/ on the stand-in: python -m tests.browser.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.demo import Ford
from testkit.browser.field import Battlefield
from testkit.browser.game import Game
from testkit.standin import PLAYER1, PLAYER2, launch
from testkit.standin.world import id_of
from tests.bridge.play.test_importing import TABLES
from tests.browser.test_npcs import Ambush, begin_in_order
from tests.browser.test_setup import choose

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def shoot(seat, name):
    expect(seat.notifications).to_have_count(0, timeout=10_000)
    seat.page.mouse.move(0, 0)
    seat.page.screenshot(path=IMAGES / f"{name}.png")


def shoot_map(seat, name):
    """The middle of the map, with the mouse left where it is."""
    expect(seat.notifications).to_have_count(0, timeout=10_000)
    board = seat.page.locator("#board").bounding_box()
    space = board["width"] / 20
    clip = {"x": board["x"] + 2 * space, "y": board["y"] + 2 * space, "width": 14 * space, "height": 12.7 * space}
    seat.page.screenshot(path=IMAGES / f"{name}.png", clip=clip)


class ShieldWall(Battlefield):
    """An archer and a raider before three locked shields, with a captain behind them."""

    def __init__(self):
        super().__init__()
        self.id = "shield-wall"
        self.archer = self.fighter("Edda", (4, 12), "english_longbowman", owner=PLAYER1, facing="north")
        self.wulf = self.fighter("Wulf", (13, 10), "viking_raider", owner=PLAYER1, facing="east")
        self.fighter("Levy", (14, 10), "peasant_levy", facing="west")
        self.rank = [
            self.fighter(name, (column, 6), "frankish_warrior")
            for column, name in enumerate(("Odo", "Bero", "Drogo", "Milo"), 6)
        ]
        self.captain = self.fighter("Hugh", (8, 3), "frankish_warrior")
        self.wall(self.map, (13, 2), (13, 7))


def overlay(browser, daemon):
    with Game(browser, field := ShieldWall(), daemon, 13) as game:
        gm, player = game.open().gm, game.seat(PLAYER1)
        for member in field.rank:
            gm.do("form_wall", member)
        game.begin()
        player.close("reminder")
        player.target(field.captain)
        player.select(field.archer)
        expect(player.drawings).to_contain_text("Can move")
        shoot_map(player, "overlay-shot")
        player.select(field.wulf)
        expect(player.drawings).not_to_contain_text("up to")
        expect(player.drawings).to_contain_text("Can move")
        player.start_drag(field.wulf, -7, -6)
        expect(player.drawings).to_contain_text("activity")
        shoot_map(player, "overlay-drag")


def windows(browser, daemon):
    with Game(browser, ford := Ford(), daemon, 13) as game:
        gm, player = game.open().gm, game.seat(PLAYER2)
        for setting in ("realDice", "playerOdds"):
            gm.set(setting, True)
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
        expect(player.panel).to_contain_text("OB moved to parry −20")
        player.cards.last.locator("summary").click()
        player.cards.last.scroll_into_view_if_needed()
        shoot(player, "action-panel")

        gm.tool("estoc-gm")
        expect(gm.window("gm")).to_contain_text("Odo")
        shoot(gm, "gm-window")


def npcs(browser, daemon):
    with Game(browser, field := Ambush(), daemon, 13) as game:
        gm = game.open().gm
        begin_in_order(game, *field.band, field.wulf, field.edda)
        gm.page.locator(".estoc-play-npcs").click()
        expect(gm.drawings).to_contain_text("1.")
        shoot(gm, "npcs-preview")


def after_a_fight(game, ford):
    """Play the ford's fight to an end that leaves something on each page of the GM's window."""
    gm = game.gm
    game.begin()
    gm.do("shoot", ford.bayan, ford.hugh, modifier=-200)
    wulf, odo, levy = ford.wulf, ford.odo, ford.levy
    for by, target, critical in ((wulf, levy, 70), (wulf, odo, 25), (odo, wulf, 50), (levy, wulf, 25)):
        gm.roll("attack", by, target, 60, critical, modifier=200, force=True)
    gm.do("surrender", ford.odo, force=True)
    gm.do("adjust", wulf, hits=20, remove=["unconscious"])
    gm.api("equip", {"tokens": [id_of(ford.bayan)], "sheet": {"skills": {"first_aid": [8, 55]}}})
    gm.end_combat()


def aftermath(browser, daemon):
    with Game(browser, ford := Ford(), daemon, 13) as game:
        gm = game.open().gm
        after_a_fight(game, ford)
        expect(gm.window("aftermath")).to_contain_text("Wulf")
        expect(gm.notifications).to_have_count(0, timeout=10_000)
        gm.window("aftermath").screenshot(path=IMAGES / "aftermath.png")
        gm.close("aftermath")
        player = game.seat(PLAYER2)
        player.open_hud(ford.wulf).locator("[data-estoc=sheet]").click()
        expect(player.window("sheet")).to_contain_text("Heals in")
        player.window("sheet").screenshot(path=IMAGES / "wound-chart.png")


def setup(browser, daemon):
    with Game(browser, Ford(), daemon, 13) as game:
        gm = game.open().gm
        gm.tool("estoc-gm")
        gm.button("gm", "setup").click()
        gm.window("gm").locator("[data-action=close]").dispatch_event("click")  # it lies under the other
        choose(gm, "folder", TABLES)
        gm.button("setup", "fold/doubts_found").click()
        expect(gm.notifications).to_have_count(0, timeout=10_000)
        gm.window("setup").screenshot(path=IMAGES / "setup-tables.png")


def main():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for pictures in (overlay, npcs, aftermath, setup, windows):
            with tempfile.TemporaryDirectory() as folder, FixedPortDaemon(Path(folder), "--seed", 1) as daemon:
                pictures(browser, daemon)


if __name__ == "__main__":
    main()

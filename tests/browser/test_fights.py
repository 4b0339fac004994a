"""Whole fights, played by clicking. scripts/record keeps their conversations in fixtures/conversations/.

Dice that decide a fight's course are typed, so that it does not hang on the seed.
"""

import os
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import Battlefield
from testkit.standin import PLAYER1
from testkit.standin.world import id_of


@pytest.fixture
def recorded(daemon, tmp_path):
    """Gives the daemon for the fight of that name: one that records it, if ESTOC_RECORD names a folder."""

    def recorded(name):
        if not (folder := os.environ.get("ESTOC_RECORD")):
            return daemon
        recording = Path(folder, f"{name}.jsonl")
        recording.parent.mkdir(parents=True, exist_ok=True)
        recording.unlink(missing_ok=True)
        return stack.enter_context(FixedPortDaemon(tmp_path, "--seed", 1, "--record", recording))

    with ExitStack() as stack:
        yield recorded


def line(card, rule):
    """The values of a card's ledger lines under that rule."""
    return card.locator(f'.estoc-line:has(.estoc-rule:text-is("{rule}")) .estoc-value')


def hits_told(card):
    return sum(map(int, re.findall(r"(\d+) (?:more )?hits?\b", card.inner_text())))


def test_a_mounted_fight(recorded, lay, generation):
    field = Battlefield(hitsPath="system.health.value", realDice=True)
    hugh = field.fighter("Hugh", (12.5, 13.5), "norman_knight", owner=PLAYER1, facing="north", hits=100)
    horse = field.horse("Destrier", (12, 13), "destrier", rider=hugh, owner=PLAYER1, facing="north", hits=165)
    odo = field.fighter("Odo", (12.5, 4), "frankish_warrior", sheet={"hits": 200}, hits=200)
    ragnar = field.fighter("Ragnar", (14, 5), "wrestler", facing="west", hits=100)
    game = lay(field, recorded("mounted")).open()
    gm, player = game.gm, game.seat(PLAYER1)
    gm.do("adjust", horse, gait="gallop")
    game.begin()
    expect(player.icon(hugh, "mounted")).to_be_visible()
    assert None not in (game.initiatives()[id_of(each)] for each in (hugh, odo, ragnar))

    player.drag(horse, 0, -8)
    player.settle()
    assert [game.read(hugh)[axis] for axis in "xy"] == [1250, 550]

    player.set("typeDice", True)
    player.act(hugh, "attack", odo)
    player.type_dice(90, 30)
    charge = player.cards.last
    expect(charge).to_contain_text("Hugh → Odo")
    expect(line(charge, "MNT-2")).to_have_text("+20")
    assert 200 - game.health(odo) == hits_told(charge) > 0

    gm.next_round()
    gm.do("adjust", horse, gait="halt")
    gm.do("adjust", ragnar, initiative=40)
    gm.act(ragnar, "unhorse", hugh)
    player.type_dice(6)
    expect(player.icon(hugh, "prone")).to_be_visible()
    expect(player.icon(hugh, "mounted")).to_have_count(0)
    assert (game.badge(hugh)["mount"], game.badge(horse)["rider"]) == (None, None)


def test_a_missile_fight(recorded, lay, generation):
    field = Battlefield(distance=5, units="ft", hitsPath="system.health.value", realDice=True)
    bayan = field.fighter("Bayan", (12, 14), owner=PLAYER1, facing="north", hits=75)
    odo = field.fighter("Odo", (12, 2), hits=85)
    field.wall(field.map, (15, 5), (20, 5))
    game = lay(field, recorded("missile")).open()
    gm, player = game.gm, game.seat(PLAYER1)
    gm.give_preset(bayan, "avar_horse_archer")
    gm.give_preset(odo, "frankish_warrior")
    game.begin()

    player.close("reminder")  # it opens over Odo
    expect(player.open_panel(bayan, odo)).to_contain_text("60 ft")
    player.set("typeDice", True)
    player.act(bayan, "shoot", odo)
    player.type_dice(80, 20)
    shot = player.cards.last
    expect(line(shot, "SKL-1")).to_have_text("+80")
    assert 85 - game.health(odo) == hits_told(shot) > 0
    expect(player.button("panel", "shoot")).to_be_disabled()

    gm.next_round()
    player.act(bayan, "reload")
    expect(player.button("panel", "shoot")).to_be_enabled()
    gm.drag(odo, 7, 0)
    expect(player.button("panel", "shoot")).to_be_disabled()
    expect(player.panel).to_contain_text("wall")


def test_a_grappling_fight(recorded, lay, generation):
    field = Battlefield(realDice=True)
    ragnar = field.fighter("Ragnar", (15, 9), "wrestler", owner=PLAYER1, facing="north")
    levy = field.fighter("Levy", (15, 8), "peasant_levy")
    game = lay(field, recorded("grappling")).open()
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()
    gm.do("adjust", ragnar, initiative=20)
    gm.do("adjust", levy, initiative=10)

    player.act(ragnar, "close", levy)
    expect(player.button("panel", "grab")).to_be_disabled()
    expect(player.panel).to_contain_text("need 15")
    gm.do("adjust", levy, initiative=5)
    player.act(ragnar, "grab", levy, part="Leg")
    expect(gm.icon(levy, "gripped")).to_be_visible()

    grab = player.cards.nth(player.cards.count() - 1)
    player.set("typeDice", True)
    grab.get_by_role("button", name="Hold").click()
    player.type_dice(50)
    expect(gm.icon(levy, "immobilised")).to_be_visible()
    expect(grab.get_by_role("button", name="Throw down")).to_be_disabled()

    gm.next_round()
    gm.open_panel(levy, ragnar)
    expect(gm.button("panel", "strike")).to_be_disabled()
    gm.act(levy, "escape", ragnar)
    player.type_dice(50)
    expect(gm.icon(levy, "immobilised")).to_be_visible()
    player.act(ragnar, "release", levy)
    expect(gm.icon(levy, "gripped")).to_have_count(0)

"""A fighter that cannot harm anyone is named, with the cause."""

import pytest
from msgspec.structs import replace

from bridge.scenario import parse_scenario
from bridge.simulator import report, scenarios
from bridge.simulator.hindered import find_hindered
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Rulebook
from rules_core.book.tables import MISS, AttackTable, Cell, Tables
from rules_core.state.encounter import Scene
from rules_core.state.walls import Wall

STANDARD = Rulebook.standard()
CELL = [(-2, -2), (2, -2), (2, 2), (-2, 2)]


def hindered(odo, orm="", rulebook=STANDARD, walls=()):
    text = f'[fighters.odo]\nside = "a"\n{odo}\n[fighters.orm]\nside = "b"\nat = [0, 10]\narmour = 20\n{orm}'
    setup = scenarios.rehearse(parse_scenario(text, STANDARD)).setup
    encounter = replace(setup.encounter, scene=Scene(walls=tuple(walls)))
    found = find_hindered(encounter, setup.orders, rulebook)
    return report.hindered_json(found, Speaker("en", rulebook).to(Viewer.as_gm(encounter))).get("odo")


@pytest.mark.parametrize("preset", [key for key, each in STANDARD.presets.items() if not each.mere_mount])
def test_no_preset_is_hindered(preset):
    assert hindered(f'preset = "{preset}"') is None


@pytest.mark.parametrize(
    ("odo", "orm", "cause"),
    [
        ('weapon = "long_bow"\nammunition = 0', "", "no_ammunition"),
        ('weapon = "dagger"\nskills.knives = [1, -500]', "", "outclassed"),
        ('weapon = "dagger"\ntactic = "hold"', 'tactic = "hold"', "nobody_moves"),
        ('weapon = "dagger"', "elevation = 8", "no_way"),
    ],
)
def test_the_cause_is_named(odo, orm, cause):
    found = hindered(odo, orm)
    assert (found["harmless"], found["causes"]) == (True, [cause])


def test_a_missing_table_is_named():
    rulebook = Rulebook.draft({"weapons": {"dagger": {"table": "main_gauche"}}})
    text = hindered('weapon = "dagger"', rulebook=rulebook)["text"]
    assert text == "Odo cannot harm anyone. Dagger: There is no attack table “main_gauche”."


def test_armour_that_no_result_pierces_is_named():
    columns = ((Cell(hits=1),) * 151,) * 19 + ((MISS,) * 151,)
    tables = Tables({"pin": AttackTable("pin", columns, "pin.csv")}, {}, {}, None)
    rulebook = Rulebook.build({"weapons": {"dagger": {"table": "pin"}}}, tables)
    assert hindered('weapon = "dagger"', rulebook=rulebook)["causes"] == ["armour"]


def test_walls_hinder_only_if_there_is_no_way_round():
    walls = [Wall(a=a, b=b) for a, b in zip(CELL, CELL[1:] + CELL[:1], strict=True)]
    assert hindered('weapon = "dagger"', walls=walls)["causes"] == ["no_way"]
    assert hindered('weapon = "dagger"', walls=walls[2:3]) is None


def test_a_bow_reaches_a_height_and_one_with_a_second_weapon_is_not_harmless():
    assert hindered('weapon = "long_bow"', "elevation = 8") is None
    assert hindered('weapon = "long_bow"\nammunition = 0\ncarried = ["dagger"]')["harmless"] is False

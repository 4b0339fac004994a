"""What the manual promises of the built-in tables and gear, however their numbers are tuned."""

from itertools import pairwise

import pytest

from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import band

BOOK = Rulebook.standard()
ATTACK = BOOK.tables.attack
NONE, MAIL, PLATE = range(1, 5), range(13, 17), range(17, 21)


def first(table, armour, effect):
    return next(total for total in range(151) if getattr(ATTACK[table].read(total, armour), effect))


@pytest.mark.parametrize("name", ATTACK)
def test_harm_never_falls_as_the_total_rises_and_30_misses(name):
    for armour in range(1, 21):
        cells = [ATTACK[name].read(total, armour) for total in range(-5, 200)]
        assert not any(cell.harms for cell in cells[:36])
        assert cells[-1].harms
        assert all(low.hits <= high.hits and low.severity <= high.severity for low, high in pairwise(cells))


@pytest.mark.parametrize("name", ["dagger", "broadsword", "battle_axe", "spear", "mace", "lance", "composite_bow"])
def test_heavy_armour_is_touched_sooner_for_few_hits_and_yields_criticals_later(name):
    assert first(name, 20, "hits") < first(name, 1, "hits")
    assert ATTACK[name].read(first(name, 1, "hits"), 20).hits <= 5
    assert first(name, 20, "severity") > first(name, 1, "severity")


def test_a_sword_scores_criticals_from_about_80_and_115_with_an_e_by_150():
    assert all(75 <= first("broadsword", armour, "severity") <= 85 for armour in NONE)
    assert all(110 <= first("broadsword", armour, "severity") <= 120 for armour in PLATE)
    assert {ATTACK["broadsword"].read(150, armour).severity for armour in range(1, 21)} == {"E"}


def test_the_top_row_runs_from_about_15_hits_to_50():
    assert 13 <= ATTACK["dagger"].read(150, 1).hits <= 17
    assert 46 <= ATTACK["lance"].read(150, 1).hits <= 54
    assert max(table.read(150, 1).hits for table in ATTACK.values()) == ATTACK["lance"].read(150, 1).hits


@pytest.mark.parametrize(
    ("armours", "better", "worse"),
    [
        (NONE, "broadsword", "mace"),
        (NONE, "scimitar", "war_hammer"),
        (MAIL, "mace", "broadsword"),
        (MAIL, "mace", "war_hammer"),
        (PLATE, "war_hammer", "mace"),
        (PLATE, "war_hammer", "broadsword"),
        (PLATE, "long_bow", "composite_bow"),
    ],
)
def test_each_kind_of_weapon_has_its_armour(armours, better, worse):
    assert all(first(better, armour, "severity") < first(worse, armour, "severity") for armour in armours)


@pytest.mark.parametrize(
    "lengthening", [("dagger", "langseax", "arming_sword", "greatsword"), ("francisca", "dane_axe"), ("mace", "maul")]
)
def test_longer_weapons_hit_harder(lengthening):
    hits = [ATTACK[BOOK.weapons[weapon].table].read(150, 1).hits for weapon in lengthening]
    assert hits == sorted(set(hits))


def test_the_set_is_whole():
    assert {"strikes", "sweeps", "brawling", "bash", "fall", "kick", "trample"} <= set(ATTACK)
    assert len(BOOK.weapons) >= 40
    assert len(BOOK.shields) >= 7
    men = [preset for preset in BOOK.presets.values() if not preset.beast]
    assert len(men) >= 12
    assert len(BOOK.presets) - len(men) >= 3
    assert all({"awareness", "wrestling"} <= preset.skills.keys() for preset in men)


def test_no_roll_lands_on_a_missing_entry():
    types = ["slash", "puncture", "krush", "unbalance", "grapple", "strike", "sweep", "subdual", "brawl", "heat"]
    kinds = ["one_handed", "two_handed", "polearm", "mounted", "thrown", "missile", "unarmed"]
    columns = [BOOK.tables.critical[name].columns[severity] for name in types for severity in "ABCDE"]
    columns += [BOOK.tables.fumble[kind].bands for kind in kinds]
    assert all(band(column, roll).text.keys() == {"en", "fr"} for column in columns for roll in range(-300, 400, 7))


@pytest.mark.parametrize(
    ("weapon", "family", "length", "hands", "fumble", "table", "has"),
    [
        ("dagger", "knives", 0.35, 1, 1, "dagger", "thrust precise holds"),
        ("langseax", "short_blades", 0.65, 1, 2, "short_sword", "thrust holds"),
        ("arming_sword", "long_blades", 0.95, 1, 3, "broadsword", "thrust hook holds"),
        ("francisca", "axes", 0.45, 1, 3, "handaxe", "hook hooks_shields wooden"),
        ("dane_axe", "axes", 1.5, 2, 5, "battle_axe", "hook hooks_shields breaks_shields cuts_hafts wooden"),
        ("spear", "spears", 2.4, 1, 5, "spear", "thrust wooden"),
        ("lance", "spears", 3.2, 1, 7, "lance", "couched wooden"),
        ("halberd", "halberds", 2.2, 2, 7, "polearm", "thrust hook breaks_shields wooden"),
        ("composite_bow", "bows", 1.2, 2, 4, "composite_bow", ""),
    ],
)
def test_the_fixed_weapons(weapon, family, length, hands, fumble, table, has):
    it = BOOK.weapons[weapon]
    assert (it.family, it.length, it.hands, it.fumble, it.table) == (family, length, hands, fumble, table)
    assert it.has == set(has.split())
    assert (it.initiative, it.disarm, it.close_disarm, it.grab, it.throw, it.hook) == (0, 0, 0, 0, 0, 0)


def test_the_fixed_weapons_particulars():
    assert BOOK.weapons["dagger"].silent_kill == 20
    assert BOOK.weapons["francisca"].thrown == "thrown_axes"
    bands = [(each.upto, each.modifier) for each in BOOK.weapons["composite_bow"].ranges]
    assert bands == [(3, 20), (40, 0), (80, -35), (120, -60)]


@pytest.mark.parametrize(
    ("shield", "family", "db", "uses"),
    [
        ("buckler", "bucklers", (15, 40, 5, 10), (True, True, False, False, "none")),
        ("round_shield", "round_shields", (20, 35, 20, 50), (True, False, False, False, "small")),
        ("kite_shield", "long_shields", (25, 35, 25, 70), (False, False, True, True, "great")),
    ],
)
def test_the_fixed_shields(shield, family, db, uses):
    it = BOOK.shields[shield]
    assert (it.family, (it.melee_db, it.most_db, it.missile_db, it.shelter)) == (family, db)
    assert (it.two_weapon == 0, it.free_hand, it.guige, it.slung is not None, it.wall) == uses
    assert (it.initiative, it.disarm) == (0, 0)


@pytest.mark.parametrize(("weapon", "armour", "most"), [("dagger", 15, 30), ("dagger", 20, 10), ("halberd", 20, 35)])
def test_atk_8_armour_keeps_criticals_rare_at_a_net_50(weapon, armour, most):
    faces_that_do = 101 - (first(BOOK.weapons[weapon].table, armour, "severity") - 50)
    assert 5 < faces_that_do <= most


@pytest.mark.parametrize("table", ["battle_axe", "two_handed_sword"])
def test_atk_8_no_other_great_blade_beats_the_halberd_against_plate(table):
    assert first(table, 20, "severity") >= first("polearm", 20, "severity")

"""Shooting past others, and under a foe's nose."""

import pytest

from rules_core.actions.shoot import Shoot
from rules_core.menu import consider
from rules_core.odds import odds
from tests.rules_core.fray import BOW, SWORD, Fray, post, rulebook

ARCHER = BOW | post(0, 20)
CROSSBOW = {"weapon": "light_crossbow", "crossbows": (10, 60)}
FRANK = {"side": "franks"}


def lined_up(*men, archer=ARCHER, **setting):
    """Each is where one of Odo's friends stands, or a whole entry."""
    entries = {f"man{n}": man if isinstance(man, dict) else FRANK | {"at": man} for n, man in enumerate(men)}
    return Fray(archer, **entries, **setting)


@pytest.mark.parametrize(
    ("men", "penalty"),
    [
        ([(0, 5), (0, 10)], -40),
        ([(0, 4), (0, 6), (0, 8), (0, 10)], -60),
        ([(0.75, 5), (0.76, 10)], -20),
        ([(0, -0.5), (0, 20.5)], 0),
        ([{"at": (0, 5), "conditions": ["prone"]}], 0),
        ([FRANK | {"at": (0, 5), "conditions": ["hidden"]}], 0),
        ([{"at": (0, 18.5)}], 0),
        ([{"at": (0.5, 18.5)}, {"at": (-0.5, 18.5)}], -20),
        ([{"at": (0, 17)}], -20),
    ],
)
def test_mis_7_each_man_in_the_way_costs_20(men, penalty):
    assert lined_up(*men).do("shoot").rule("MIS-7") == penalty


def test_mis_7_it_replaces_the_penalty_for_a_melee_if_worse():
    friend = SWORD | {"at": (0, 1.5)}
    assert [lined_up(friend, *more).do("shoot").modifier for more in ([], [(0, 9)])] == [80 - 20, 80 - 40]


def test_mis_7_neither_horse_counts_nor_anyone_far_below():
    assert Fray(ARCHER | {"gait": "halt"}, {"gait": "halt"}).do("shoot").rule("MIS-7", "attack") == 0
    fray = lined_up((0, 10))
    fray.do("survey", places={"wulf": {"y": 20, "facing": 180, "elevation": 3}})
    assert fray.do("shoot").rule("MIS-7") == 0


@pytest.mark.parametrize(("weapon", "metres", "penalty"), [(BOW, 40, -40), (BOW, 41, -20), (CROSSBOW, 41, -40)])
def test_mis_7_a_long_shot_from_a_bow_flies_over_all_but_the_last(weapon, metres, penalty):
    assert lined_up((0, 3), (0, 20), archer=weapon | post(0, metres)).do("shoot").rule("MIS-7") == penalty


def test_mis_7_one_who_has_crept_into_the_melee_changes_nothing():
    fray = lined_up({"at": (0, -1.5)}, scene={"light": "dim"})
    fray.do("sneak", "man0", target="wulf", dice={"perception": 6})
    assert fray.do("shoot").modifier == 80 - 20


WEAK = ARCHER | {"bows": (14, 20)}  # past one man, the bare die must reach 70; with nobody in the way, 50


@pytest.mark.parametrize(("die", "rolls"), [(49, 1), (50, 2), (69, 2), (70, 1)])
def test_mis_8_only_a_shot_spoilt_by_others_strays(die, rolls):
    assert lined_up((0, 10), archer=WEAK).do("shoot", dice={"attack": die}).rolls == ["attack"] * rolls


@pytest.mark.parametrize("place", [(0, 10), (1.5, 0)])
def test_mis_8_it_attacks_with_a_fresh_die_and_no_ob(place):
    fray = lined_up({"at": place, "db": 10, "facing": 0}, archer=WEAK)
    report = fray.do("shoot", dice={"attack": [60, 80]})
    assert (report.done.rolls[1].total, report["man0"].wounds.lost, report["odo"].wounds.lost) == (70, 5, 0)
    assert report["wulf"].kit.shots == 1


@pytest.mark.parametrize(("switch", "chance", "rolls"), [(True, 0.2, 2), (False, None, 1)])
def test_mis_8_is_in_the_odds_and_can_be_switched_off(switch, chance, rolls):
    fray = lined_up((0, 10), archer=WEAK, book=rulebook({"optional": {"stray_shots": switch}}))
    entry = consider(fray.encounter, Shoot(by="wulf", target="odo"), fray.book)
    assert odds(fray.encounter, entry, fray.book).outcomes.get("stray") == pytest.approx(chance)
    assert len(fray.do("shoot", dice={"attack": 60}).rolls) == rolls


@pytest.mark.parametrize(
    ("odo", "pressed"),
    [(SWORD, True), (BOW, False), (SWORD | {"facing": 180}, False), (SWORD | {"conditions": ["stunned"]}, False)],
)
def test_mis_9_a_bow_in_reach_of_a_ready_foe(odo, pressed):
    report = Fray(BOW, odo).do("shoot", modifier=-200)
    range_bonus = next((line.value for line in report.roll().lines if line.key == "range"), 0)
    assert (range_bonus, report.rule("MIS-9"), report.offers) == (
        (0, -30, [("odo", "attack")]) if pressed else (20, 0, [])
    )


def test_mis_9_reloading_there_offers_a_free_attack_and_throwing_does_not():
    fray = Fray(BOW, SWORD)
    fray.do("shoot", modifier=-200)
    fray.next_round()
    assert fray.do("reload").offers == [("odo", "attack")]
    throw = Fray({"weapon": "francisca"}, SWORD).do("shoot")
    assert (throw.rule("MIS-9"), throw.offers) == (0, [])


def test_mis_9_a_hidden_foe_changes_no_number_and_has_its_free_attack():
    report = lined_up(SWORD | FRANK | {"at": (1.5, 20), "facing": 270, "conditions": ["hidden"]}).do("shoot")
    assert (report.modifier, report.offers) == (80, [("man0", "attack")])


def test_mis_9_only_a_crossbow_is_shot_prone_and_it_is_not_reloaded_so():
    lying = post(0, 20) | {"conditions": ["prone"]}
    fray = Fray(CROSSBOW | lying)
    assert fray.do("shoot").rule("POS-3") == 0
    assert (fray.refusal("reload"), Fray(BOW | lying).refusal("shoot")) == ("POS-3", "POS-3")

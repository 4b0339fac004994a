"""OPT: what some weapons can do."""

import pytest

from rules_core.book.tables import Critical
from tests.rules_core.fray import DAGGER, DANE_AXE, SPEAR, SWORD, Fray, arm, attack, rulebook

ROUND_SHIELD = {"shield": "round_shield", "round_shields": (6, 30), "strength": 2}
KITE_SHIELD = {"shield": "kite_shield", "long_shields": (6, 30), "strength": 2}


def sword_that_has(*traits):
    return arm(arming_sword={"has": traits})


@pytest.mark.parametrize(("die", "weapon"), [(46, None), (47, "spear")])
def test_opt_1_a_haft_breaks_at_100_or_less(die, weapon):
    report = Fray(DANE_AXE, SPEAR | {"spears": (4, 20)}).do("cut_haft", dice={"durability": die})
    assert (report.modifier, report["odo"].kit.weapon, report["odo"].hits) == (60 + 4 - 10, weapon, 100)


def test_opt_1_it_takes_such_a_weapon_and_a_wooden_haft():
    assert Fray(SWORD, SPEAR).refusal("cut_haft") == Fray(DANE_AXE, SWORD).refusal("cut_haft") == "OPT-1"


@pytest.mark.parametrize("verb", ["cut_haft", "break_shield"])
def test_opt_1_and_opt_3_take_the_attack_are_open_ended_and_gain_the_attackers_parry(verb):
    fray = Fray(DANE_AXE, SPEAR | ROUND_SHIELD).parry(25, "wulf", "odo")
    report = fray.do(verb, dice={"durability": [4, 30]})
    assert (report.roll().dice, report.rule("ATK-3"), fray.refusal("attack")) == ((4, -30), 25, "RND-3")


@pytest.mark.parametrize(("die", "shield"), [(59, None), (60, "round_shield")])
def test_opt_2_a_hook_sets_ranks_and_strength_against_each_other(die, shield):
    report = Fray(DANE_AXE | {"strength": 2}, ROUND_SHIELD).lead(10).do("hook_shield", dice={"resistance": die})
    assert (report.roll().needed, report["odo"].kit.shield, report.rolls) == (60, shield, ["resistance"])


def test_opt_2_a_guige_halves_the_ranks_and_snaps_with_an_a_unbalance():
    fray = Fray(DANE_AXE | {"axes": (21, 90), "strength": 2}, KITE_SHIELD).lead(10)
    report = fray.do("hook_shield", dice={"critical": 70})
    assert (report.roll().needed, report["odo"].kit.shield, report["odo"].hits) == (60, None, 98)
    assert report.criticals == ["A unbalance"]
    fray.do("pick_up", "odo")
    fray.next_round()
    report = fray.lead(10).do("hook_shield")
    assert (report.roll().needed, report.rolls) == (50 + 58 - 34, ["resistance"])


@pytest.mark.parametrize(("verb", "rule"), [("hook_shield", "OPT-2"), ("break_shield", "OPT-3")])
def test_opt_2_and_opt_3_take_such_a_weapon_and_a_shield(verb, rule):
    assert Fray(SWORD, ROUND_SHIELD).lead(10).refusal(verb) == Fray(DANE_AXE).lead(10).refusal(verb) == rule


@pytest.mark.parametrize(("weapon", "strength"), [("arming_sword", 5), ("dane_axe", 7), ("halberd", 10)])
def test_opt_3_strength_counts_for_more_with_two_hands_or_a_polearm(weapon, strength):
    wulf = SWORD | DANE_AXE | {"weapon": weapon, "halberds": (10, 60), "strength": 5}
    report = Fray(wulf, ROUND_SHIELD, book=sword_that_has("breaks_shields")).do("break_shield")
    assert report.modifier == 80 + 6 - 10 - strength


@pytest.mark.parametrize(("die", "shield"), [(24, None), (25, "round_shield")])
def test_opt_3_a_shield_breaks_at_100_or_less(die, shield):
    assert Fray(DANE_AXE, ROUND_SHIELD).do("break_shield", dice={"durability": die})["odo"].kit.shield == shield


@pytest.mark.parametrize(("wulf", "hits"), [(DAGGER, 81), (SWORD, 89)])
def test_opt_4_a_precise_weapon_ignores_the_armoured_outcome(wulf, hits):
    book = rulebook(criticals=Critical(hits=9, piece="helmet", armoured=Critical(hits=1)))
    assert attack(wulf, {"helmet": "closed"}, book=book)["odo"].hits == hits


@pytest.mark.parametrize(("subdue", "die", "total"), [(True, 30, 40), (False, 30, 30), (True, 56, 67), (True, 95, 99)])
def test_opt_5_a_bonus_to_subdual_criticals(subdue, die, total):
    fray = Fray(SWORD | {"long_blades": (0, 60)}, book=sword_that_has("subdues"))
    assert fray.do("attack", subdue=subdue, dice={"critical": die}).roll("critical").total == total


@pytest.mark.parametrize(("wulf", "points", "db"), [(SWORD, 40, 25), (DAGGER, 40, 40), (SWORD, 10, 0)])
def test_opt_5_a_short_weapon_parries_a_longer_one_badly(wulf, points, db):
    assert Fray(wulf, DAGGER).parry(points).do("attack").modifier == 60 - db


def test_opt_5_a_flexible_weapon_always_parries_badly_and_is_hard_to_disarm():
    fray = Fray(DAGGER | {"knives": (15, 60)}, SWORD, book=sword_that_has("flexible")).parry(40).lead(10)
    assert (fray.trial("attack").modifier, fray.trial("disarm").roll().needed) == (60 - 25, 50)


@pytest.mark.parametrize(("points", "db"), [(40, 30), (6, 0)])
def test_opt_5_a_handy_weapon_ignores_part_of_a_parry(points, db):
    assert Fray(SWORD, SWORD, book=sword_that_has("handy")).parry(points).do("attack").modifier == 60 - db


@pytest.mark.parametrize(("odo", "points", "db"), [(SWORD, 60, 65), (SWORD, 59, 59), (DANE_AXE, 30, 35)])
def test_opt_5_an_all_out_parry_is_the_most_allowed(odo, points, db):
    book = arm(arming_sword={"has": ["all_out_parry"]}, dane_axe={"has": ["all_out_parry"]})
    assert Fray(SWORD, odo, book=book).parry(points).do("attack").modifier == 60 - db

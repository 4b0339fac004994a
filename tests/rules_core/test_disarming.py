"""DIS: disarming."""

import pytest

from tests.rules_core.fray import SWORD, Fray, arm, post

SKILLED = {"long_blades": (12, 60), "armed_wrestling": (5, 25), "wrestling": (3, 15)}
ODO = SWORD | {"long_blades": (8, 40), "db": 30}


def disarmed(die, wulf=SWORD, **fields):
    """Odo needs 50."""
    fray = Fray(wulf, SWORD).lead(10)
    fray.do("disarm", dice={"resistance": die}, **fields)
    return fray


@pytest.mark.parametrize(
    ("weapon", "close", "needed"), [("arming_sword", False, 60), ("arming_sword", True, 41), (None, True, 31)]
)
def test_dis_1_the_skill_follows_range_and_arms_and_only_ranks_count(weapon, close, needed):
    report = Fray(SKILLED | {"weapon": weapon}, ODO, close=close).lead(10).do("disarm")
    assert (report.roll().needed, report.modifier) == (needed, 0)


def test_dis_1_it_is_impossible_unarmed_at_melee_range_or_against_the_unarmed():
    assert Fray(SKILLED, ODO).lead(10).refusal("disarm") == "DIS-1"
    assert Fray(SWORD).lead(10).refusal("disarm") == "DIS-1"
    assert Fray(SWORD | post(0, 3), ODO).lead(10).refusal("disarm") == "POS-1"


def test_dis_1_the_weapons_modifier_adds_ranks():
    assert Fray(SWORD, ODO, book=arm(arming_sword={"disarm": 2})).lead(10).do("disarm").roll().needed == 60


@pytest.mark.parametrize(("die", "weapon"), [(50, "arming_sword"), (49, None)])
def test_dis_1_failing_loses_the_weapon(die, weapon):
    assert disarmed(die)["odo"].kit.weapon == weapon


@pytest.mark.parametrize(("total", "metres"), [(25, 0), (24, 3), (0, 3), (-1, 6)])
def test_dis_2_where_the_weapon_lands(total, metres):
    fray = disarmed(50, SWORD | {"shield": "round_shield"}, modifier=50 - total)
    (lying,) = fray.encounter.ground
    assert (lying.item, fray["odo"].place.distance_to(lying.at)) == ("arming_sword", metres)


def test_dis_2_a_free_hand_takes_it():
    fray = disarmed([5, 6])
    assert (fray["wulf"].kit.off_hand, fray.encounter.ground) == ("arming_sword", ())


@pytest.mark.parametrize(("dice", "openings"), [([96, 3], ()), ([96, 4], ("clean_parry",))])
def test_dis_2_resisting_by_50_gains_an_opening(dice, openings):
    assert disarmed(dice).openings("odo", "wulf") == openings


def test_dis_1_and_shd_2_with_nothing_but_a_shield_it_is_the_shield_that_disarms():
    fray = Fray({"shield": "round_shield", "round_shields": (12, 60)}, ODO).lead(10)
    assert fray.do("disarm").roll().needed == 60

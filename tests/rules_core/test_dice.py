"""DIE: dice and base procedures."""

import pytest

from rules_core.book.tables import Feat, ManoeuvreTable
from tests.rules_core.fray import SWORD, Fray, rulebook

CLIMBER = {"climbing": (1, 0)}


def climb(dice, wulf=CLIMBER, book=None, **fields):
    fray = Fray(wulf, **({"book": book} if book else {}))
    return fray.do("manoeuvre", skill="climbing", dice={"manoeuvre": dice}, **fields)


@pytest.mark.parametrize(
    ("dice", "total"),
    [
        ([97, 98, 12], 207),
        ([3, 96, 10], -103),
        ([95], 95),
        ([96, 1], 97),
        ([100, 3], 103),
        ([6], 6),
        ([5, 4], 1),
    ],
)
def test_die_1_a_roll_is_open_at_both_ends_and_goes_on_only_upward(dice, total):
    assert climb(dice).total == total


def test_die_1_a_subtracted_die_is_negative():
    assert climb([3, 96, 10]).roll().dice == (3, -96, -10)


def test_die_1_an_attack_is_open_upward_only():
    fray = Fray(SWORD | {"long_blades": (10, 0)})
    assert fray.trial("attack", dice={"attack": [97, 20]}).total == 117
    assert fray.trial("attack", dice={"attack": 4}).total == 4


@pytest.mark.parametrize("die", [3, 98])
def test_die_1_a_critical_is_a_plain_d100(die):
    assert Fray(SWORD).do("attack", dice={"critical": die}).roll("critical").dice == (die,)


@pytest.mark.parametrize(("attacker", "defender", "needed"), [(12, 8, 60), (1, 15, 5), (0, 0, 50), (30, 5, 90)])
def test_die_2_levels_set_the_number_to_reach(attacker, defender, needed):
    fray = Fray({"wrestling": (attacker, 0)}, {"wrestling": (defender, 0)}, close=True).lead(15)
    assert fray.do("grab").roll().needed == needed


def test_die_2_reaching_the_number_resists():
    fray = Fray({"wrestling": (12, 0)}, {"wrestling": (8, 0)}, close=True).lead(15)
    assert "gripped" not in fray.trial("grab", dice={"resistance": 60}).conditions()
    assert "gripped" in fray.trial("grab", dice={"resistance": 59}).conditions()
    assert fray.trial("grab", dice={"resistance": [2, 40]}).total == -38


def test_die_2_a_negative_level_counts_as_0():
    weakling = {"weapon": "francisca", "axes": (1, 20), "strength": -6}
    assert Fray(weakling, {"shield": "round_shield"}).lead(10).do("hook_shield").roll().needed == 50


@pytest.mark.parametrize(
    ("difficulty", "total"),
    [
        ("routine", 105),
        ("easy", 95),
        ("light", 85),
        ("medium", 75),
        ("hard", 65),
        ("very_hard", 55),
        ("extremely_hard", 45),
        ("sheer_folly", 25),
        ("absurd", 5),
    ],
)
def test_die_3_a_static_manoeuvre_adds_bonus_and_difficulty(difficulty, total):
    assert climb(50, {"climbing": (5, 25), "armour": 15}, difficulty=difficulty).total == total


@pytest.mark.parametrize(
    ("totals", "result"),
    [
        ((-100, -26), "spectacular_failure"),
        ((-25, 4), "absolute_failure"),
        ((5, 75), "failure"),
        ((76, 90), "partial_success"),
        ((91, 110), "near_success"),
        ((111, 175), "success"),
        ((176, 300), "absolute_success"),
    ],
)
def test_die_3_the_bands(totals, result):
    for total in totals:
        assert climb(50, modifier=total - 50).done.events[-1].args["result"] == result


@pytest.mark.parametrize(("total", "percent"), [(67, 60), (70, 70), (9, 0), (-25, 0), (159, 150), (220, 150)])
def test_die_4_a_moving_manoeuvre_gives_a_percentage(total, percent):
    report = climb(50, moving=True, modifier=total - 50)
    assert report.done.events[-1].args["percent"] == percent
    assert not report["wulf"].prone


def test_die_4_minus_26_is_a_fall():
    assert climb(50, moving=True, modifier=-76)["wulf"].prone


def test_die_4_difficulty_and_armour_apply():
    assert climb(50, {"climbing": (9, 90), "armour": 15}, moving=True, difficulty="hard").total == 50 + 90 - 10 - 100


def test_die_4_an_imported_table_takes_over_with_its_own_difficulties():
    book = rulebook(manoeuvre={"moving": ManoeuvreTable({"hard": (Feat(49, 10), Feat(999, 35))})})
    report = climb(50, book=book, moving=True, difficulty="hard")
    assert (report.total, report.done.events[-1].args["percent"]) == (50, 35)

"""What a sheet's own gear, toughness and lost hits do in a fight."""

import pytest

from rules_core import consider, read_action
from rules_core.book.tables import Cell, Critical
from rules_core.odds import odds
from tests.rules_core.fray import BOW, SWORD, Fray, attack, post, rulebook


def dealing(severity, criticals):
    return rulebook(criticals=criticals, column=(Cell(1, severity),) * 151)


def test_eff_1_a_weapons_own_bonus_counts_in_its_attacks_alone():
    own = {"own": {"arming_sword": {"bonus": 10}, "composite_bow": {"bonus": 5}, "mace": {"bonus": 25}}}
    assert attack(SWORD | own).modifier == attack().modifier + 10
    assert Fray(BOW | own | post(0, 20)).do("shoot").rule("EFF-1") == 5


def test_eff_1_a_shields_own_bonus_counts_where_the_shield_does():
    odo = {"shield": "round_shield", "own": {"round_shield": {"bonus": 5}}}
    assert attack(SWORD, odo).rule("EFF-1") == -5
    assert attack(SWORD | post(180), odo).rule("EFF-1") == 0


@pytest.mark.parametrize(
    ("odo", "severity", "read", "roll", "told"),
    [
        ({"critical_reduction": 1}, "C", "B", 50, "critical_lowered"),
        ({"critical_reduction": 2}, "C", "A", 50, "critical_lowered"),
        ({"critical_reduction": 1}, "A", "A", 30, "critical_lowered"),
        ({"critical_reduction": 2}, "B", "A", 30, "critical_lowered"),
        ({"critical_reduction": 2}, "A", "A", 10, "critical_lowered"),
        ({"size": "large"}, "E", "D", 50, "lowered_by_size"),
        ({"size": "super_large", "critical_reduction": 1}, "E", "C", 50, "lowered_by_size"),
    ],
)
def test_cre_2_criticals_are_lowered(odo, severity, read, roll, told):
    report = Fray(SWORD, odo, book=dealing(severity, Critical(100))).do("attack", dice={"critical": [50]})
    assert (report.criticals, report.roll("critical").total) == ([f"{read} slash"], roll)
    assert told in report.told


@pytest.mark.parametrize(("die", "roll"), [(100, 80), (86, 65), (7, 1)])
def test_cre_2_a_lowered_roll_is_never_a_natural_result(die, roll):
    fray = Fray(SWORD, {"critical_reduction": 1}, book=dealing("A", Critical(100)))
    critical = fray.do("attack", dice={"critical": [die]}).roll("critical")
    assert critical.total == roll == die + sum(line.value for line in critical.lines)


@pytest.mark.parametrize(
    ("immune", "left"), [([], {"stunned", "bleeding"}), (["stun"], {"bleeding"}), (["stun", "bleeding"], set())]
)
def test_cre_2_immunities(immune, left):
    report = attack(SWORD, {"immune": immune}, book=dealing("A", Critical(100, hits=4, stun=2, bleeding=3)))
    assert (report.conditions(), report["odo"].hits) == (left, 95)
    assert [key for key in report.told if key.startswith("ignores")] == [f"ignores_{each}" for each in immune]


@pytest.mark.parametrize(("odo", "share"), [({}, 0.5), ({"critical_reduction": 1}, 0.3), ({"immune": ["stun"]}, 0)])
def test_cre_2_the_odds_know(odo, share):
    book = dealing("A", (Critical(50), Critical(100, stun=1)))
    outcomes = {}
    for victim in ({}, odo):  # the first must not be remembered for the second
        fray = Fray(SWORD | {"long_blades": (1, 60)}, victim, book=book)
        entry = consider(fray.encounter, read_action({"do": "attack", "by": "wulf", "target": "odo"}), book)
        outcomes = odds(fray.encounter, entry, book).outcomes
    assert outcomes["stun"] == pytest.approx(share * outcomes["critical"])


def test_hits_lost_before_the_fight_are_wounds():
    odo = Fray(SWORD, {"hits": 72, "hits_lost": 12})["odo"]
    assert (odo.hits, odo.sheet.hits, odo.sheet.hits_lost) == (60, 72, 0)

"""EFF-3: attacks by nobody, bare criticals and areas."""

import pytest

from rules_core import BadData, consider, read_action
from rules_core.odds import odds
from tests.rules_core.fray import BOOK, SWORD, Fray

STONE = {"table": "mace", "ob": 60}
OIL = STONE | {"critical": "heat", "at": (0, 0), "radius": 3}
SHIELD = {"shield": "round_shield"}


def totals(report):
    return {roll.by: roll.total for roll in report.done.rolls if roll.name == "attack"}


def chances(fray, **fields):
    action = read_action({"do": "hazard", "target": "odo", **fields})
    return odds(fray.encounter, consider(fray.encounter, action, BOOK), BOOK)


def test_eff_3_a_hazard_meets_db_cover_and_shield_but_no_parry():
    fray = Fray(odo=SWORD | SHIELD | {"db": 10, "awareness": (10, 50)}).parry(40)
    fray.do("adjust", "odo", cover="partial_soft")
    assert fray.do("hazard", "odo", **STONE).total == 50 + 60 - 10 - 20 - BOOK.shields["round_shield"].missile_db


def test_eff_3_an_effect_on_db_counts_against_an_area():
    fray = Fray()
    fray.do("effect", "odo", name="Ward", db=15)
    assert totals(fray.do("hazard", "", **OIL)) == {"odo": 95, "wulf": 110}


def test_eff_3_an_area_has_one_die_each_victims_own_db_and_no_shield():
    fray = Fray({"db": 25}, SHIELD | {"db": 5}, edge={"at": (3, 0)}, beyond={"at": (3.01, 0)})
    burn = fray.do("hazard", "", dice={"attack": 65}, **OIL)
    assert totals(burn) == {"odo": 120, "wulf": 100, "edge": 125}
    assert burn.criticals == ["C heat", "A heat", "C heat"]
    assert [burn[key].hits for key in ("odo", "wulf", "edge", "beyond")] == [85, 90, 85, 100]


def test_eff_3_walls_full_cover_and_height_shelter_and_the_dead_are_left():
    others = {"aloft": {"at": (1, 0), "elevation": 6}, "dug_in": {"at": (-1, 0)}, "corpse": {"at": (0, -1)}}
    fray = Fray(scene={"walls": [{"a": (-10, 1), "b": (10, 1)}]}, **others)
    fray.do("adjust", "dug_in", cover="full")
    fray.do("adjust", "corpse", add=["dead"])
    assert set(totals(fray.trial("hazard", "", **OIL))) == {"odo"}
    assert set(totals(fray.trial("hazard", "", target="aloft", radius=3, **STONE))) == {"aloft"}


def test_eff_3_a_point_is_on_the_storey_of_those_around_it():
    upstairs = {"elevation": 4, "level": "loft"}
    assert set(totals(Fray(upstairs, upstairs).do("hazard", "", **OIL))) == {"odo", "wulf"}


def test_eff_3_an_area_that_names_victims_touches_no_others():
    assert set(totals(Fray(far={"at": (9, 0)}).do("hazard", "", victims=["wulf", "far"], **OIL))) == {"wulf"}


def test_eff_3_a_horse_and_its_rider_in_an_area_fall_once_each():
    fall = Fray(odo={"gait": "halt"}).do("hazard", "", fall=1, at=(0, 0), radius=1)
    assert sorted(roll.by for roll in fall.done.rolls) == ["odo", "odo_horse"]


def test_eff_3_a_bare_critical_rolls_no_attack_and_wakes_a_sleeper():
    burn = Fray(odo={"conditions": ["asleep"]}).do(
        "hazard", "odo", severity="C", critical="heat", dice={"critical": 66}
    )
    assert (burn.rolls, burn.criticals, burn["odo"].hits) == (["critical"], ["C heat"], 94)
    assert "asleep" not in burn.conditions()


def test_eff_3_odds_of_an_attack_and_of_a_bare_critical():
    attack = chances(Fray(), **STONE).outcomes
    assert (attack["hit"], attack["critical"], attack["fumble"]) == pytest.approx((0.91, 0.61, 0))
    bare = chances(Fray(), severity="B", critical="heat")
    assert (bare.outcomes["severity_b"], bare.outcomes["kill"]) == pytest.approx((1, 0.01))
    assert bare.hits == pytest.approx((15 * 1 + 6 + 24 * 2 + 9 * 3) / 100)


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        (STONE | {"fall": 3}, "no_hazard"),
        ({"fall": 3, "ob": 20}, "mixed_hazard"),
        ({"severity": "A"}, "untyped_critical"),
        ({"table": "meteor"}, "no_table"),
        (STONE | {"critical": "acid"}, "no_critical_table"),
        (STONE | {"at": (0, 0)}, "half_an_area"),
        (OIL | {"at": (50, 50)}, "nobody_caught"),
    ],
)
def test_eff_3_a_hazard_that_means_nothing_is_refused(fields, key):
    assert Fray().outcome("hazard", "odo", **fields).key == key


@pytest.mark.parametrize("radius", [-1, 1e9, float("nan"), float("inf")])
def test_eff_3_a_negative_or_absurd_radius_is_refused_by_name(radius):
    with pytest.raises(BadData, match=r"^radius: "):
        Fray().outcome("hazard", **OIL | {"radius": radius})

"""EXP-1: what a fight is worth."""

from collections import Counter

import pytest
from msgspec.structs import replace

from rules_core import BadData, read_action
from rules_core.experience import earnings, shared
from rules_core.tally import Merit
from tests.rules_core.test_tally import BOOK, KILLS, Scored


def at_levels(wulf, odo):
    fray = Scored()
    pair = ((fray.encounter.fighters[key], level) for key, level in (("wulf", wulf), ("odo", odo)))
    raised = {each.id: replace(each, sheet=replace(each.sheet, level=level)) for each, level in pair}
    fray.encounter = fray.encounter.with_fighters(raised)
    return fray


def earned(fray, key):
    fighters = fray.encounter.fighters
    return earnings(fighters[key], fray.tally(key).merit, fighters, BOOK.rulings.experience)


def test_exp_1_a_point_a_hit_and_a_critical_by_the_foes_level():
    fray = at_levels(1, 4)
    fray.hit("wulf", 5)
    assert (earned(fray, "wulf"), earned(fray, "odo")) == ((10, 5 * 4 * 1, 0), (10, 0, 0))


def test_a_critical_counts_by_its_severity():
    fighters = at_levels(1, 4).encounter.fighters
    merit = Merit(criticals_on=Counter([("odo", "C"), ("odo", "E")]))
    assert earnings(fighters["wulf"], merit, fighters, BOOK.rulings.experience).criticals == 5 * 4 * (3 + 5)


@pytest.mark.parametrize(("victor", "foe", "points"), [(3, 3, 200), (3, 6, 350), (3, 2, 150), (5, 1, 0), (30, 1, 0)])
def test_a_foe_put_out_is_worth_more_the_higher_it_stands(victor, foe, points):
    fray = at_levels(victor, foe)
    fray.hit("wulf", KILLS)
    assert earned(fray, "wulf").foes == points


def test_a_surrender_goes_to_the_last_attacker_and_killing_the_prisoner_adds_no_foe():
    fray = Scored()
    fray.hit("guy")
    fray.hit("wulf")
    fray.do("surrender", "odo")
    fray.hit("guy", KILLS)
    assert [earned(fray, key).foes for key in ("wulf", "guy")] == [200, 0]


def test_harming_a_friend_earns_nothing():
    fray = Scored()
    fray.hit("wulf", KILLS, target="guy")
    assert earned(fray, "wulf").total == 0


def test_what_is_awarded_is_not_due_again():
    fray = Scored()
    fray.hit("wulf", 5)
    fray.do("award", points={"wulf": 40})
    fray.hit("wulf")
    assert (fray.encounter.fighters["wulf"].experience, earned(fray, "wulf").total) == (40, 5)


def test_equal_shares_lose_no_point():
    assert shared({"a": 0, "b": 301, "c": 100}) == {"a": 133, "b": 134, "c": 134}


@pytest.mark.parametrize("points", [-1, 10**9, 2.5])
def test_absurd_points_are_refused_by_name(points):
    with pytest.raises(BadData, match="points"):
        read_action({"do": "award", "points": {"wulf": points}})

"""GRP-13: dragging, binding and waking."""

import pytest

from tests.rules_core.fray import SWORD, WRESTLER, Fray, post


def captured(fate="surrendered", **setting):
    fray = Fray(WRESTLER, SWORD, **setting)
    fray.do("adjust", "odo", add=[fate])
    return fray


def test_grp_13_a_held_foe_is_dragged_at_three_times_the_cost_and_stays_held():
    fray = Fray(WRESTLER, SWORD).grip("body", "held")
    dragged = fray.do("drag", to=(0, 12.5))  # 10.5 m, which costs 30% alone
    assert (fray["wulf"].activity, fray["odo"].place.point) == (10, (0, 11))
    assert ("held" in fray.conditions(), dragged.offers) == (True, [])


def test_grp_13_a_mere_grip_drags_nobody_and_a_plain_move_breaks_none():
    fray = Fray(WRESTLER, SWORD).grip()
    assert (fray.refusal("drag", to=(0, 6)), fray.refusal("move", to=(0, 6))) == ("GRP-13", "GRP-7")


def test_grp_13_a_drag_ends_with_the_activity_and_the_gm_can_let_it_all_stand():
    fray = captured("unconscious")
    (rest,) = fray.do("drag", target="odo", to=(0, 30)).done.offers
    assert (fray["wulf"].place.y, fray["odo"].place.y) == (13.5, 12)
    assert (rest.verb, rest.target, rest.force, fray["wulf"].grip) == ("drag", "odo", True, None)


def test_grp_13_only_the_ground_covered_in_tow_costs_more():
    fray = captured("unconscious")
    fray.do("move", path=[(4.5, 2)], to=(0, 2))  # 9 m: 25%
    fray.do("drag", target="odo", to=(0, 5))  # 3 m more: 10%, three times
    assert fray["wulf"].activity == 45


def test_grp_13_a_corpse_is_taken_in_tow_and_put_down():
    fray = captured("dead")
    fray.do("drag", target="odo")
    fray.do("drag", to=(0, 6))
    fray.do("release")
    assert (fray["odo"].place.y, fray["wulf"].grip, fray["wulf"].close) == (4.5, None, frozenset())


def test_grp_13_a_prisoner_follows_round_a_corner():
    fray = Fray(WRESTLER, SWORD, scene={"walls": [{"a": (0.2, -5), "b": (0.2, 5)}]}).grip("body", "held")
    fray.do("drag", path=[(0, 5.2), (0.4, 5.2)], to=(0.4, 4.5))
    assert (fray["odo"].place.x > 0.2, "held" in fray.conditions()) == (True, True)


@pytest.mark.parametrize("insists", [True, False])
def test_grp_13_binding_takes_three_rounds(insists):
    fray = captured("unconscious")
    fray.do("bind")
    for _ in range(2):
        assert "bound" not in fray.conditions()
        fray.next_round()
        if insists:
            fray.do("bind")
    if not insists:
        assert "bound" not in fray.conditions()
        fray.next_round()
    assert ("bound" in fray.conditions(), fray["odo"].kit.weapon) == (True, None)


def test_grp_13_a_binder_who_does_something_else_loses_its_work():
    fray = captured()
    fray.do("bind")
    fray.next_round()
    fray.do("manoeuvre", activity=20)
    assert "stops_binding" in fray.next_round().told
    assert fray.do("bind").done.events[0].args["rounds"] == 2


def test_grp_13_only_the_helpless_and_the_surrendered_are_bound_and_at_once_out_of_a_fight():
    assert Fray(WRESTLER).grip("arm", "locked").refusal("bind") == "GRP-13"
    fray = Fray(WRESTLER, started=False).grip("arm", "immobilised")
    assert fray.do("bind").conditions() == {"bound"}


@pytest.mark.parametrize(("fate", "rule"), [("bound", "GRP-13"), ("surrendered", "RND-6")])
def test_grp_13_a_prisoner_walks_and_does_nothing_else(fate, rule):
    fray = captured(fate)
    assert [fray.refusal(verb, "odo") for verb in ("attack", "flee", "pick_up")] == [rule] * 3
    assert fray.do("move", "odo", to=(0, -30))["odo"].place.y == -16.5


def test_grp_13_release_unties_from_arms_length():
    fray = captured("bound", ulf=post(90, 6))
    assert fray.refusal("release", "ulf") == "POS-1"
    fray.do("release")
    assert fray.refusal("attack", "odo") is None


@pytest.mark.parametrize(("total", "wakes"), [(75, False), (76, True)])
def test_grp_13_first_aid_wakes_the_senseless_who_have_hits_left(total, wakes):
    fray = Fray({"first_aid": (1, 0)})
    fray.do("adjust", "odo", add=["unconscious"])
    assert fray.trial("first_aid", target="odo", dice={"manoeuvre": total})["odo"].senseless != wakes
    fray.do("adjust", "odo", hits=0)
    assert fray.refusal("first_aid", target="odo") == "WND-4"

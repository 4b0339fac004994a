"""GRP-11, GRP-12 and DIS-3: wrestling with a bigger foe, several to one, or hurt."""

import pytest

from tests.rules_core.fray import SWORD, WRESTLER, Fray, post

HORSE = {"horse": True}


def clinch(odo, wulf=WRESTLER, **others):
    return Fray(wulf, odo, close=True, **others).lead(20)


@pytest.mark.parametrize(("gait", "bonus"), [("halt", 25), ("full_gallop", 125)])
def test_grp_11_a_horse_resists_a_grab_by_its_size_and_speed(gait, bonus):
    grab = clinch(HORSE | {"gait": gait}).trial("grab")
    assert grab.rule("GRP-11") + grab.rule("MNT-3") == bonus


def test_grp_11_a_rider_is_not_large():
    assert clinch({"gait": "halt"}).trial("grab").rule("GRP-11") == 0


@pytest.mark.parametrize(("size", "bonus"), [("tiny", -50), ("small", -25), ("normal", 0), ("large", 25)])
def test_grp_11_each_step_counts_for_the_defender(size, bonus):
    fray = clinch(SWORD | {"size": size})
    assert [fray.trial(verb).rule("GRP-11") for verb in ("grab", "disarm", "shove")] == [bonus, bonus, -bonus]
    fray.grip("body", "held")
    assert [fray.trial(verb).rule("GRP-11") for verb in ("hold", "throw")] == [-bonus, -bonus]
    assert fray.trial("escape", "odo").rule("GRP-11") == -bonus  # the holder rolls


def test_grp_11_a_bigger_foe_is_held_before_it_is_brought_down_and_is_never_choked():
    fray = clinch({"size": "large"}).grip("neck")
    assert [fray.refusal(verb) for verb in ("throw", "take_down")] == ["GRP-11", "GRP-11"]
    fray.grip("neck", "immobilised")
    assert [fray.refusal(verb) for verb in ("throw", "take_down", "choke")] == [None, None, "GRP-11"]


@pytest.mark.parametrize("verb", ["grab", "shove", "silent_kill"])
def test_grp_11_two_steps_are_too_many(verb):
    assert clinch({"size": "super_large"}).refusal(verb) == "GRP-11"
    assert clinch(HORSE, WRESTLER | {"size": "small"}).refusal(verb) == "GRP-11"


def test_grp_11_a_tiny_foe_cannot_reverse_a_grip():
    bungle = clinch({"size": "tiny"}).grip().trial("hold", dice={"hold": [1, 99, 90]})
    assert bungle.told == ["grip_lost"]


def test_grp_12_holders_help_each_other_and_an_escape_must_beat_the_best():
    fray = clinch({}, {"wrestling": (1, 5)}, ulf=post(90) | WRESTLER, orm=post(180)).grip()
    for holder in ("ulf", "orm"):
        fray.do("adjust", holder, target="odo", grip="leg")
    assert fray.trial("hold").rule("GRP-12") == 40
    escape = fray.trial("escape", "odo", target="wulf", dice={"resistance": [1, 99, 90]})
    assert (escape.roll().by, escape.rule("GRP-12"), escape["odo"].gripped_by) == ("ulf", 40, {})


def test_dis_3_a_disarmers_wounds_help_the_defender():
    fray = Fray(SWORD, SWORD).lead(20)
    fray.do("adjust", penalty=-30)
    assert fray.trial("disarm").modifier == 30

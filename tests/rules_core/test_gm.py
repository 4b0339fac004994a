"""GM: the GM's last word."""

from rules_core import read_action
from tests.rules_core.fray import SWORD, WRESTLER, Fray, post


def test_gm_1_a_labelled_modifier_favours_the_actor_whoever_rolls():
    line = Fray(SWORD).do("attack", modifier=15, label="High ground").roll().lines[-1]
    assert (line.rule, line.value, line.detail) == ("GM-1", 15, "High ground")
    assert Fray(WRESTLER, close=True).lead(15).do("grab", modifier=15).rule("GM-1") == -15


def test_gm_1_a_forced_action_tells_which_rules_it_passed_over():
    events = Fray(WRESTLER | post(0, 9), SWORD).do("disarm", force=True).done.events
    assert [event.rule for event in events if event.key == "forced"] == ["DIS-1"]


def test_gm_1_only_the_gm_forces_modifies_or_sets_a_state():
    plain = {"do": "attack", "by": "wulf", "target": "odo"}
    assert not read_action(plain).needs_gm
    for more in ({"force": True}, {"modifier": 5}, {"cover": "none"}, {"do": "adjust"}, {"do": "round"}):
        assert read_action(plain | more).needs_gm


def test_gm_1_healing_wipes_every_wound():
    fray = Fray()
    fray.do("adjust", "odo", hits=20, bleeding=3, stun=2, penalty=-30, useless=["leg"], dies_in=4)
    assert fray.conditions() == {"bleeding", "stunned", "dying"}
    assert (fray.do("adjust", "odo", heal=True).conditions(), fray["odo"].hits) == (set(), 100)


def test_gm_1_unknown_gear_is_refused():
    assert Fray().refusal("adjust", weapon="musket") == "GM-1"


def test_gm_1_the_fights_end_lifts_stuns_and_keeps_wounds():
    fray = Fray(close=True)
    fray.do("adjust", "odo", hits=20, bleeding=3, stun=2, add=["frenzied"])
    assert (fray.do("end_fight").conditions(), fray["odo"].hits, fray.encounter.round) == ({"bleeding"}, 20, 0)


def test_gm_1_whoever_leaves_frees_its_grips_and_its_rider():
    fray = Fray(odo={"gait": "gallop"}).grip()
    fray.do("leave")
    assert (fray.do("leave", "odo_horse").conditions(), fray["odo"].hits) == (set(), 100)


def test_gm_1_a_forced_action_names_only_the_rule_that_it_breaks():
    fray = Fray({"conditions": ["asleep"]})
    events = fray.do("manoeuvre", force=True).done.events
    assert [event.rule for event in events if event.key == "forced"] == ["WND-2"]

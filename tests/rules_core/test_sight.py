"""Light, plain view, noise and a fighter's one front."""

import pytest

from rules_core.actions.sneak import Sneak
from rules_core.menu import consider
from rules_core.odds import odds
from tests.rules_core.fray import BOW, DAGGER, SWORD, WRESTLER, Fray, post

DARK, DIM = {"light": "dark"}, {"light": "dim"}
MISS = {"attack": 6}
BLIND, ASLEEP, LIT = ({"conditions": [name]} for name in ("blinded", "asleep", "lit"))
FRANK = {"side": "franks"}


@pytest.mark.parametrize(
    ("scene", "wulf", "odo", "melee", "missile"),
    [
        ({}, {}, {}, 0, 0),
        (DIM, {}, {}, 0, -20),
        (DARK, {}, {}, -30, -70),
        (DARK, BLIND, {}, -70, -100),
        (DARK, {}, LIT, 0, 0),
        (DARK, LIT, {}, -30, -70),
        (DARK, BLIND, LIT, -70, -100),
        (DARK, {}, ASLEEP, 0, -70),
    ],
)
def test_sgt_1_the_worst_hindrance_to_sight_counts(scene, wulf, odo, melee, missile):
    assert Fray(SWORD | wulf, odo, scene=scene).do("attack").rule("SGT-1") == melee
    assert Fray(BOW | post(0, 20) | wulf, odo, scene=scene).do("shoot").rule("SGT-1") == missile


def test_sgt_1_a_bowman_at_58_by_day_is_at_minus_12_in_the_dark():
    bowman = BOW | {"bows": (14, 58)} | post(0, 20)
    assert [Fray(bowman, scene=scene).do("shoot").modifier for scene in ({}, DARK)] == [58, -12]


def test_sgt_1_a_grab_needs_sight_and_a_grip_does_not():
    assert Fray(WRESTLER, scene=DARK, close=True).lead(15).do("grab").rule("SGT-1") == 30
    assert Fray(WRESTLER | BLIND, scene=DARK).grip().do("throw").rule("SGT-1") == 0


@pytest.mark.parametrize(
    ("scene", "wulf", "odo", "shift"),
    [
        (DARK, {}, ASLEEP, 12),
        (DARK, {"conditions": ["hidden"]}, {}, 37),
        ({}, BLIND, ASLEEP, 12),
        (DARK, {}, {}, 0),
        (DIM, {}, {}, 6),
        (DARK, {}, LIT, 6),
    ],
)
def test_sgt_2_darkness_takes_expertise_and_leaves_surprise(scene, wulf, odo, shift):
    assert Fray(DAGGER | wulf, odo, scene=scene).do("attack", dice={"attack": 90}).shift == shift


def test_awr_5_running_round_a_man_is_no_surprise_in_that_round():
    fray = Fray(SWORD | post(0, 6))
    fray.do("move", path=[(4, 0), (0, -5)], to=(0, -4), facing=0)
    assert fray.perceived() == {"wulf"}
    fray.next_round()
    assert fray.perceived() == set()


@pytest.mark.parametrize(("by_way_of", "perceived"), [([(-6, 6), (6, 6)], {"wulf"}), ([(0, -8)], set())])
def test_awr_5_any_point_of_the_move_will_do(by_way_of, perceived):
    fray = Fray(SWORD | {"at": (-6, -2)})
    fray.do("move", path=by_way_of, to=(6, -2))
    assert fray.perceived() == perceived


def test_awr_5_a_glimpse_through_a_doorway_is_enough():
    walls = [{"a": (-20, 3), "b": (1, 3)}, {"a": (2, 3), "b": (20, 3)}]
    fray = Fray(SWORD | {"at": (-6, 6)}, scene={"walls": walls})
    assert fray.perceived() == set()
    fray.do("move", to=(8, 6))
    assert fray.perceived() == {"wulf"}


def test_awr_5_a_rider_from_behind_is_seen_too_late():
    fray = Fray(SWORD | {"at": (1.5, -20), "facing": 0, "gait": "canter"})
    fray.do("move", to=(1.5, 10))
    assert fray.perceived() == {"wulf"}
    assert fray.do("attack").rule("POS-2") > 0


def hidden(wulf, odo=None, **setting):
    fray = Fray(DAGGER | wulf, odo, **setting)
    fray.do("sneak", dice={"perception": 6})
    return fray


def is_hidden(fray):
    return "odo" in fray["wulf"].hidden_from


@pytest.mark.parametrize(("scene", "wulf", "metres"), [({}, {}, 15), (DIM, {}, 6), (DARK, {}, 1.5), (DARK, LIT, 15)])
def test_awr_6_hiding_ends_in_plain_view(scene, wulf, metres):
    def hides_at(distance):
        return is_hidden(hidden(post(0, distance) | wulf, scene=scene, started=False))

    assert [hides_at(metres), hides_at(metres + 0.1)] == [False, True]


def test_awr_6_a_sneak_in_plain_view_has_no_chance():
    fray = Fray(post(0, 10) | {"stealth": (20, 120)})
    entry = consider(fray.encounter, Sneak(by="wulf", target="odo"), fray.book)
    assert odds(fray.encounter, entry, fray.book).outcomes == {"success": 0}


@pytest.mark.parametrize(
    ("verb", "by", "fields"),
    [("face", "odo", {"facing": 180}), ("move", "wulf", {"path": [(5, 0), (0, 5), (-5, 0)], "to": (-1, -2)})],
)
def test_awr_6_the_watcher_turns_or_the_sneaker_crosses_its_view(verb, by, fields):
    fray = hidden(post(180, 4))
    assert is_hidden(fray)
    assert "in_plain_view" in fray.do(verb, by, **fields).told
    assert not is_hidden(fray)


def test_awr_6_dawn_ends_it_unless_there_is_cover_or_the_watcher_cannot_see():
    for odo, cover, stays in (({}, "none", False), ({}, "half_soft", True), (BLIND, "none", True)):
        fray = hidden(post(0, 10), odo, scene=DARK)
        fray.do("adjust", cover=cover)
        fray.do("scene", light="day")
        assert is_hidden(fray) == stays


@pytest.mark.parametrize(("die", "stays"), [(6, True), (95, False)])
def test_awr_6_a_roll_from_afar_is_made_again_once_within_15_metres(die, stays):
    fray = hidden(post(180, 20))
    assert fray.do("move", to=(0, -16)).rolls == []
    assert fray.do("move", to=(0, -15), dice={"perception": die}).roll().secret
    assert is_hidden(fray) == stays
    assert fray.do("move", to=(0, -10)).rolls == []


def camp(wulf, **setting):
    return Fray(wulf, near=post(90, 15) | FRANK | ASLEEP, far=post(90, 15.1) | FRANK | ASLEEP, **setting)


def sleepers(fray):
    return {key for key in ("near", "far") if "asleep" in fray.conditions(key)}


@pytest.mark.parametrize("started", [True, False])
def test_awr_7_a_fight_wakes_those_within_15_metres_at_the_rounds_end(started):
    fray = camp(SWORD, started=started)
    fray.do("attack", dice=MISS)
    assert sleepers(fray) == {"near", "far"}
    assert "woken" in fray.next_round().told
    assert sleepers(fray) == {"far"}


@pytest.mark.parametrize(("modifier", "left"), [(200, {"near", "far"}), (-300, {"far"})])
def test_awr_7_a_silent_kill_wakes_nobody_and_a_cry_does(modifier, left):
    fray = camp(DAGGER | post(180))
    fray.do("silent_kill", modifier=modifier)
    fray.next_round()
    assert sleepers(fray) == left


def between_two():
    fray = Fray(SWORD, SWORD, eric=SWORD | post(180))
    fray.do("adjust", "odo", initiative=10)
    return fray


def test_pos_7_struck_from_the_front_it_turns_to_the_foe_behind_too_late():
    fray = between_two()
    fray.do("attack", dice=MISS)
    assert "turns_too_late" in fray.do("face", "odo", target="eric").told
    assert [
        fray.trial("attack", "eric").rule("POS-2"),
        fray.trial("attack", "odo", target="eric").rule("SKL-6") < 0,
    ] == [50, True]
    fray.next_round()
    assert [fray.trial("attack", each).rule("POS-2") for each in ("eric", "wulf")] == [0, 50]


def test_pos_7_turning_to_another_foe_leaves_the_first_behind_and_unparried():
    fray = between_two().parry(40)
    fray.do("face", "odo", target="eric")
    for _ in range(2):
        blow = fray.trial("attack")
        assert (blow.rule("POS-2"), blow.rule("ATK-3"), fray.trial("attack", "eric").rule("POS-2")) == (50, 0, 0)
        fray.next_round()
    fray.do("face", "odo", target="wulf")
    assert fray.trial("attack").rule("ATK-3") == -40


def test_pos_7_naming_the_foe_behind_is_turning_ones_back_on_the_other():
    fray = between_two()
    fray.do("face", "odo", target="eric")
    fray.parry(40)
    assert [fray.trial("attack", each).rule("POS-2") for each in ("wulf", "eric")] == [0, 50]


@pytest.mark.parametrize("strikes_first", [True, False])
def test_pos_7_a_lone_foe_gains_nothing_by_going_round(strikes_first):
    fray = Fray(SWORD, SWORD)
    if strikes_first:
        fray.do("attack", "odo", dice=MISS)
    fray.do("move", path=[(2, 0)], to=(0, -2), facing=0)
    assert fray.do("attack").rule("POS-2") == 0


def test_pos_7_one_stabbed_in_the_back_can_turn_on_a_lone_foe():
    fray = Fray(SWORD | post(180), SWORD)
    assert fray.do("attack", dice=MISS).rule("POS-2") == 50
    assert fray.do("attack", "odo").rule("SKL-6") == 0


def test_pos_7_the_lock_ends_once_no_foe_has_it_in_reach():
    fray = Fray(SWORD, SWORD, eric=SWORD | post(180, 6))
    fray.do("attack", dice=MISS, activity=60)
    fray.do("move", to=(0, 6))
    assert "turns_too_late" not in fray.do("face", "odo", facing=180).told
    fray.do("move", "eric", to=(0, -2))
    assert fray["odo"].turn.front is None
    assert fray.do("attack", "eric").rule("POS-2") == 0


def test_pos_7_one_who_has_crept_up_does_not_hold_the_lock():
    fray = Fray(SWORD, SWORD, eric=SWORD | post(180))
    fray.do("sneak", "eric", dice={"perception": 6})
    fray.do("attack", dice=MISS, activity=60)
    fray.do("move", to=(0, 6))
    assert "turns_too_late" not in fray.do("face", "odo", facing=45).told

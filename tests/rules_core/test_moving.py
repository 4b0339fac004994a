"""MOV-1 to MOV-3 and RND-8: moving takes time, makes speed, and meets walls and bodies."""

import math
import random
from itertools import pairwise

import pytest

from rules_core import read_action
from rules_core.actions.move import free_attackers
from rules_core.chapters.speed import run_up_needed
from rules_core.menu import at_rest
from tests.rules_core.fray import BOW, DAGGER, SPEAR, SWORD, WRESTLER, Fray, post

FAR = {"at": (500, 500)}
LANCE = {"weapon": "lance", "spears": (10, 70), "mounted_combat": (10, 70), "gait": "halt"}
HORSE_ARCHER = BOW | {"mounted_archery": (10, 80), "gait": "halt"}
MISS = {"attack": 6}
SQUARES = {"grid": {"shape": "square", "size": 1.5}}


def alone(wulf=None, **setting):
    """Wulf at the origin, facing north, with Odo far away."""
    return Fray({"at": (0, 0), "facing": 0} | (wulf or {}), FAR, **setting)


def coming(wulf, metres, odo=None, **setting):
    """Wulf so far south of Odo, each facing the other."""
    return Fray(wulf | post(180, metres), {"facing": 180} | (odo or {}), **setting)


def north(fray, y, by="wulf", **fields):
    return fray.do("move", by, to=(0, y), **fields)


def reached(fray, y=1000, **fields):
    return north(fray, y, **fields)["wulf"].place.y


def wall(y):
    return {"walls": [{"a": (-50, y), "b": (50, y)}]}


@pytest.mark.parametrize(("metres", "cost"), [(2.25, 0), (2.4, 3), (10.5, 30), (31.5, 100)])
def test_mov_1_a_move_costs_its_share_of_a_run(metres, cost):
    report = north(alone(), metres)
    assert (report["wulf"].activity, report.told) == (100 - cost, [])


def test_mov_1_the_rounds_whole_distance_is_paid_for_however_it_is_split():
    fray = alone()
    for step in range(1, 8):
        north(fray, 1.5 * step)
    assert fray["wulf"].activity == 70


def test_mov_1_the_move_ends_where_the_activity_gives_out_and_the_gm_can_let_it_stand():
    fray = alone()
    report = north(fray, 50)
    assert (report["wulf"].place.y, report["wulf"].activity, report.told) == (31.5, 0, ["stopped_by_activity"])
    (rest,) = report.done.offers
    assert (rest.needs_gm, rest.start, rest.to) == (True, (0, 31.5), (0, 50))
    assert reached(fray, 50, force=True, start=rest.start) == 50
    assert fray.refusal("move", to=(0, 50), force=True, start=rest.start) == "MOV-1"


def test_mov_1_nothing_costs_or_blocks_before_round_1():
    report = north(alone(scene=wall(5), started=False), 200)
    assert (report["wulf"].place.y, report["wulf"].activity, report["wulf"].stance.pace) == (200, 100, "still")


def test_mov_1_a_sheets_move_and_what_slows_it():
    assert reached(alone({"move": 20})) == 41.5
    assert reached(alone({"move": 0})) == 2.25
    assert reached(alone(scene={"footing": "poor"})) == 21
    assert reached(alone({"conditions": ["prone"]})) == 3.15
    weaving, lame = alone(), alone()
    weaving.do("stance", zigzag=True)
    lame.do("adjust", useless=["leg"])
    assert (reached(weaving), reached(lame)) == (21, 3.15)


def test_mov_1_terrain_counts_where_it_lies_and_elevation_is_distance():
    assert reached(alone(), path=[(0, 10)], terrain=[1, 2]) == 10 + 21.5 / 2
    report = north(alone(), 8.4, elevation=6.3)
    assert (report["wulf"].place.elevation, report["wulf"].activity, report.told) == (6.3, 70, ["goes_up"])


def test_mov_1_a_sprint_goes_farther_excludes_shots_and_parries_and_lapses():
    fray = alone(BOW)
    fray.do("stance", pace="sprint")
    assert (fray.refusal("shoot"), reached(fray)) == ("MOV-1", 46.5)
    fray.next_round()
    assert reached(fray) == 46.5 + 31.5

    fray = Fray(SWORD, SWORD).parry(30)
    fray.do("stance", "odo", pace="sprint")
    assert fray.do("attack", dice=MISS).rule("ATK-3") == 0

    fray = Fray(BOW | post(0, 20))
    fray.do("shoot", dice=MISS)
    assert fray.refusal("stance", pace="sprint") == "MOV-1"


def test_mov_1_after_moving_a_whole_rounds_action_is_hurried():
    def medic(metres):
        fray = alone()
        fray.do("adjust", bleeding=3)
        north(fray, metres)
        return fray

    assert medic(13.5).do("first_aid").rule("MOV-1") == -40
    assert medic(13.8).refusal("first_aid") == "RND-3"
    fray = coming(DAGGER | WRESTLER, 12, {"facing": 0})
    north(fray, -1.5)
    report = fray.do("silent_kill", dice={"resistance": 6})
    assert (report.rule("MOV-1"), report.rule("MOV-1", "attack")) == (30, -30)


def test_mov_1_a_grabs_follow_up_bears_what_the_move_took():
    fray = coming(WRESTLER, 12).lead(15)
    north(fray, -1.5)
    fray.do("close")
    fray.do("grab", dice={"resistance": 6})
    assert fray.do("hold").rule("MOV-1") == -30
    assert fray.refusal("throw") == "RND-3"


def test_mov_2_100_m_from_the_halt_is_a_gallop_and_the_shot_is_at_minus_25():
    fray = coming(HORSE_ARCHER, 120)
    report = north(fray, -20)
    assert (report["wulf_horse"].gait, report["wulf"].activity) == ("gallop", 100)
    assert fray.refusal("stance", gait="halt") == "MNT-10"
    assert fray.do("shoot").rule("MIS-4") == -25


def test_mov_2_a_horse_covers_150_m_and_after_a_shot_only_its_gaits_ground():
    assert reached(alone(LANCE)) == 150
    fray = Fray(HORSE_ARCHER | {"at": (0, 0), "facing": 0}, {"at": (20, 30)})
    north(fray, 30)
    fray.do("shoot", dice=MISS)
    assert reached(fray) == 45


def test_mov_2_a_lance_whose_horse_stood_still_all_last_round_is_a_spear():
    fray = coming(LANCE | {"gait": "full_gallop"}, 3)
    assert fray.do("attack", dice=MISS).rule("MNT-2") == 30
    fray.next_round()
    assert fray["wulf_horse"].gait == "halt"
    fray.do("stance", gait="full_gallop")
    assert fray.do("attack", dice=MISS).rule("MNT-2") == 0


@pytest.mark.parametrize(("run_up", "bonus"), [(9.9, 0), (10, 10), (19.9, 10), (20, 20), (40, 30)])
def test_mov_2_a_declared_gait_counts_after_its_run_up(run_up, bonus):
    fray = coming(LANCE, run_up + 3)
    fray.do("stance", gait="full_gallop")
    north(fray, -3)
    assert run_up_needed(at_rest(fray.encounter, fray.book), fray["wulf"], "full_gallop") == pytest.approx(40 - run_up)
    assert fray.do("attack", dice=MISS).rule("MNT-2") == bonus


def test_mov_2_a_blow_in_passing_has_only_the_run_up_before_it():
    fray = Fray(LANCE | {"at": (2, -8), "facing": 0})
    fray.do("move", to=(2, 100))
    assert fray.do("attack", dice=MISS).rule("MNT-2") == 0


@pytest.mark.parametrize(("aside", "bonus"), [(40, 20), (41, 0)])
def test_mov_2_a_charges_last_10_m_are_straight_to_within_45_degrees(aside, bonus):
    fray = Fray(LANCE | {"at": (aside, -48)})
    fray.do("stance", gait="gallop")
    fray.do("move", path=[(0, -8)], to=(0, -3))
    assert fray.do("attack", dice=MISS).rule("MNT-2") == bonus


def test_mov_2_the_run_up_spans_two_rounds_and_a_blow_spends_it_for_charges_only():
    fray = coming(LANCE | {"conditions": ["hasted"]}, 83, SPEAR)
    north(fray, -8)
    fray.next_round()
    fray.do("stance", "odo", braced=True)
    north(fray, -3, dice={"riding": [96, 50]})
    assert [fray.do("attack", dice=MISS).rule("MNT-2") for _ in range(2)] == [20, 0]
    assert sum(line.value for line in fray.do("attack", "odo", dice=MISS).roll().lines if line.key == "braced") == 20


def test_mov_2_a_rounds_end_slows_by_two_gaits_and_a_clash_halts():
    fray = alone(LANCE | {"gait": "full_gallop"})
    north(fray, 10)
    assert fray.next_round()["wulf_horse"].gait == "canter"
    for clash, gait in ((False, "gallop"), (True, "halt")):
        fray = coming(LANCE, 80)
        north(fray, 0)
        if clash:
            fray.do("attack", dice=MISS)
        assert fray.next_round()["wulf_horse"].gait == gait


def test_mov_2_the_pace_that_a_rider_had_on_foot_is_no_gait_of_its_horse():
    fray = alone(LANCE)
    fray.do("adjust", mount="")
    fray.do("adjust", pace="walk")
    fray.do("adjust", mount="wulf_horse")
    report = fray.next_round()
    assert (report["wulf_horse"].gait, report["wulf"].stance.pace) == ("halt", "still")


def test_mov_2_a_target_is_as_fast_as_the_ground_of_this_round_or_the_last():
    fray = Fray(BOW | post(0, 30), {"facing": 90})
    fray.do("stance", "odo", pace="run", zigzag=True)
    assert fray.trial("shoot").rule("MIS-5") == 0
    fray.do("stance", "odo", zigzag=False)
    fray.do("move", "odo", to=(16, 0))
    fray.do("stance", "odo", zigzag=True)  # too late
    fray.next_round()
    assert fray.trial("shoot").rule("MIS-5") == -20
    fray.next_round()
    assert fray.trial("shoot").rule("MIS-5") == 0


def test_mov_2_what_the_gm_sets_is_earned_through_the_round():
    fray = coming(LANCE, 3)
    fray.do("adjust", gait="gallop")
    assert fray.do("attack", dice=MISS).rule("MNT-2") == 20


def test_mov_3_a_move_ends_before_a_solid_wall():
    report = north(alone(scene=wall(10)), 20)
    assert (report["wulf"].place.y, report.told) == (9.25, ["stopped_by_wall"])
    assert reached(alone(scene=wall(10)), 20, activity=0) == 9.25


@pytest.mark.parametrize(
    ("odo", "end"),
    [
        ({}, -1.5),
        ({"at": (0.75, 0)}, -math.sqrt(1.5**2 - 0.75**2)),
        ({"at": (0.76, 0)}, 10),
        ({"side": "saxons"}, 10),
        ({"conditions": ["prone"]}, 10),
        ({"conditions": ["hidden"]}, 10),
        ({"elevation": 3}, 10),
    ],
)
def test_mov_3_a_move_ends_next_to_a_standing_foe_in_its_way(odo, end):
    assert reached(coming({}, 10, odo), 10) == pytest.approx(end, abs=1e-3)


def test_mov_3_the_gap_in_a_shield_wall_blocks():
    shield = {"side": "franks", "shield": "round_shield", "facing": 180}
    fray = coming({}, 10, shield | {"at": (-1, 0)}, eric=shield | {"at": (1, 0)})
    assert fray.trial("move", to=(0, 10))["wulf"].place.y == 10
    for key in ("odo", "eric"):
        fray.do("form_wall", key, formation="wall")
    report = north(fray, 10)
    assert (report["wulf"].place.y, report.told[0]) == (-1.5, "stopped_by_shield_wall")


def test_mov_3_a_cantering_horse_rides_through_one_foe_and_may_trample_him():
    report = north(coming(LANCE, 50, eric={"side": "franks", "at": (0, 10)}), 20)
    assert (report["wulf"].place.y, ("wulf_horse", "trample") in report.offers) == (8.5, True)
    assert reached(coming(LANCE, 8), 100) == -1.5  # no run-up yet
    assert reached(coming(LANCE, 50, {"size": "large"}), 20) == -1.5
    braced = coming(LANCE, 50, SPEAR)
    braced.do("stance", "odo", braced=True)
    assert reached(braced, 20) <= -1.5


def test_mov_3_on_a_grid_a_move_cut_short_ends_on_the_last_free_space():
    assert reached(alone(scene=SQUARES | wall(9.75)), 30) == 9
    assert reached(alone(scene=SQUARES | wall(9.75), eric={"at": (0, 9)}), 30) == 7.5
    assert reached(alone({"move": 14}, scene=SQUARES), 60) == 28.5  # of 29.5 m
    place = alone(scene=SQUARES).do("move", to=(60, 60))["wulf"].place
    assert place.point == (21, 21)  # 29.7 m: one more diagonal would make 31.8
    assert reached(alone(scene={"grid": {"shape": "hex_columns", "size": 2}}), 60) == 30
    assert alone(scene={"grid": {"shape": "hex_rows", "size": 2}}).do("move", to=(60, 0))["wulf"].place.point == (30, 0)


def test_mov_3_the_course_foretells_the_move_but_not_a_hidden_foes_blow():
    fray = Fray(SWORD, SWORD, eric=SWORD | {"side": "franks", "at": (2, 2), "facing": 270, "conditions": ["hidden"]})
    view, move = at_rest(fray.encounter, fray.book), read_action({"do": "move", "by": "wulf", "to": (0, 12.5)})
    course = move.course(view, fray["wulf"])
    assert (course.end.y, course.metres, course.activity, course.speed, course.stop) == (12.5, 10.5, 30, "walk", None)
    assert [foe.id for foe in free_attackers(view, fray["wulf"], course)] == ["odo"]
    assert sorted(north(fray, 12.5).offers) == [("eric", "attack"), ("odo", "attack")]


@pytest.mark.parametrize(("metres", "parry"), [(16.5, -30), (16.8, 0)])
def test_rnd_8_over_half_a_round_of_moving_leaves_no_parry(metres, parry):
    fray = coming(SWORD, metres + 2, SWORD).parry(30, "wulf", "odo")
    north(fray, -2)
    report = fray.do("attack", "odo", dice=MISS)
    assert (report.rule("ATK-3"), "no_time_to_parry" in report.told) == (parry, not parry)


def test_rnd_8_after_a_parry_half_the_round_is_left_for_the_rest():
    fray = Fray(SWORD, SWORD).parry(30, "wulf", "odo")
    fray.do("attack", "odo", dice=MISS)
    assert (fray.refusal("manoeuvre", activity=51), fray.refusal("stance", pace="sprint")) == ("RND-8", "MOV-1")
    assert fray.refusal("disengage") is None
    report = north(fray, 100)
    assert (report["wulf"].place.y, report.told[0]) == (2 + 16.5, "stopped_by_parried")


def side_of(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def wander(seed, place=lambda point: point, grid=None):
    """Yield the walls, and Wulf before and after each of some random moves among them and foes."""
    chance = random.Random(seed)

    def point():
        return place((chance.uniform(-15, 15), chance.uniform(-15, 15)))

    walls = [(point(), point()) for _ in range(3)]
    foes = {f"foe{number}": {"side": "franks", "at": point()} for number in range(5)}
    scene = {"walls": [{"a": a, "b": b} for a, b in walls], "grid": grid}
    fray = Fray({"at": point()} | ({"gait": "halt"} if seed % 3 == 0 else {}), {"at": point()}, scene=scene, **foes)
    legs = fray["wulf"].mount or "wulf"
    for _ in range(6):
        before = fray[legs]
        report = fray.do("move", path=[point()], to=point(), terrain=[chance.choice([1, 2]), 1])
        yield walls, before, report[legs]


@pytest.mark.parametrize("shape", [None, "square", "hex_rows", "hex_columns"])
def test_no_move_crosses_a_solid_wall_or_covers_more_than_its_activity_buys(shape):
    for seed in range(25):
        for walls, _, after in wander(seed, grid=shape and {"shape": shape, "size": 1.5}):
            way = [place.point for place in (*after.turn.path, after.place)]
            for (start, end), (a, b) in ((leg, each) for leg in pairwise(way) for each in walls):
                straddles = side_of(a, b, start) * side_of(a, b, end) < 0
                assert not (straddles and side_of(start, end, a) * side_of(start, end, b) < 0), seed
            most = 150 if after.sheet.horse else max(2.25, 1.5 + 0.3 * (after.turn.spent + 1))
            assert after.turn.spent <= 100
            assert sum(math.dist(*leg) for leg in pairwise(way)) <= most + 0.05, seed


def test_turning_and_shifting_the_scene_changes_no_move():
    def turned(point):
        return 0.6 * point[0] + 0.8 * point[1] + 700, 0.6 * point[1] - 0.8 * point[0] - 300

    for seed in range(25):
        for (_, _, plain), (_, _, other) in zip(wander(seed), wander(seed, turned), strict=True):
            assert other.place.point == pytest.approx(turned(plain.place.point), abs=0.01), seed
            assert (other.activity, other.gait, other.stance.pace) == (plain.activity, plain.gait, plain.stance.pace)


@pytest.mark.parametrize(("was", "asked"), [(0, 180), (180, 180), (90, None)])
def test_mov_3_a_runner_faces_the_foe_who_stopped_him(was, asked):
    fray = Fray({"at": (0, -10), "facing": was})
    assert north(fray, 1.5, facing=asked)["wulf"].place.facing == 0


@pytest.mark.parametrize(("asked", "faces"), [(90, 0), (180, 180), (None, 180)])
def test_mov_1_short_of_its_destination_it_faces_its_way_unless_it_was_backing_off(asked, faces):
    assert north(alone({"facing": 180}), 100, facing=asked)["wulf"].place.facing == faces


def test_pos_6_a_rider_who_draws_off_gives_each_foe_one_button():
    report = north(Fray(LANCE, SPEAR), 30)
    assert report.offers.count(("odo", "attack")) == 1

"""MNT: riders and horses."""

import pytest

from rules_core.book.tables import Critical
from tests.rules_core.fray import SPEAR, SWORD, WRESTLER, Fray, arm, attack, post, rulebook

SEATED = {"gait": "halt", "mounted_combat": (20, 100)}
LANCER = SEATED | {"weapon": "lance", "spears": (10, 70), "gait": "gallop"}
HALBERD = {"weapon": "halberd", "halberds": (10, 70)}
HORSE = {"horse": True, "kick": (5, 40), "trample": (5, 30)}


def unhorsing(wulf, odo=SEATED, **setting):
    return Fray(wulf, odo, **setting).lead(15)


def ridden_past(wulf, odo):
    """Wulf rides south, 2 m from Odo, and ends far beyond him."""
    fray = Fray(wulf | {"at": (2, 30)}, odo)
    return fray, fray.do("move", to=(2, -30))


@pytest.mark.parametrize(("seat", "ob"), [((5, 35), 35), ((20, 100), 60), (None, -30)])
def test_mnt_1_a_riders_ob_is_capped_by_mounted_combat(seat, ob):
    assert attack(SWORD | {"gait": "halt"} | ({"mounted_combat": seat} if seat else {})).modifier == ob


@pytest.mark.parametrize(("target", "hits"), [("odo", (90, 100)), ("odo_horse", (100, 90))])
def test_mnt_1_rider_or_mount_can_be_attacked(target, hits):
    report = Fray(SWORD, SEATED).do("attack", target=target)
    assert (report["odo"].hits, report["odo_horse"].hits) == hits


@pytest.mark.parametrize(
    ("gait", "table", "bonus"),
    [
        ("halt", "spear", 0),
        ("trot", "spear", 0),
        ("canter", "lance", 10),
        ("gallop", "lance", 20),
        ("full_gallop", "lance", 30),
    ],
)
def test_mnt_2_a_lance_is_couched_from_the_canter(gait, table, bonus):
    report = attack(LANCER | {"gait": gait})
    assert (report.roll().table, report.modifier) == (table, 70 + bonus)


def test_mnt_2_on_foot_it_is_a_spear_and_a_spear_is_never_couched():
    assert attack(SPEAR | {"weapon": "lance"}).roll().table == "spear"
    assert attack(LANCER | SPEAR).rule("MNT-2") == 0


@pytest.mark.parametrize(
    ("cantle", "stirrups", "table", "total"),
    [
        (True, True, "lance", 140),
        (False, True, "lance", 135),
        (True, False, "spear", 140),
        (False, False, "spear", 135),
    ],
)
def test_mnt_2_the_saddle(cantle, stirrups, table, total):
    report = attack(LANCER | {"saddle": {"cantle": cantle, "stirrups": stirrups}})
    assert (report.roll().table, report.total) == (table, total)


@pytest.mark.parametrize(
    ("gait", "penalty"),
    [("halt", 0), ("walk", -20), ("trot", -40), ("canter", -60), ("gallop", -80), ("full_gallop", -100)],
)
def test_mnt_3_the_mounts_speed_hinders_hook_and_hand(gait, penalty):
    rider = SEATED | {"gait": gait}
    assert unhorsing(HALBERD, rider).do("unhorse").rule("MNT-3") == penalty
    assert unhorsing(WRESTLER, rider).do("unhorse").rule("MNT-3") == -penalty


def test_mnt_3_only_a_rider_can_be_unhorsed():
    assert unhorsing(HALBERD, {}).refusal("unhorse") == "MNT-3"


def test_mnt_4_a_hook_attacks_at_minus_20_with_unbalance_criticals():
    report = unhorsing(HALBERD, book=arm(halberd={"hook": 5})).do("unhorse")
    assert (report.modifier, report.roll().table, report.roll("critical").table) == (55, "polearm", "unbalance")
    assert unhorsing(SPEAR).refusal("unhorse", hand="main") == "MNT-4"


@pytest.mark.parametrize(
    ("die", "entry", "falls"), [(69, Critical(), False), (70, Critical(), True), (50, Critical(falls="prone"), True)]
)
def test_mnt_4_a_c_or_a_knock_down_unhorses_and_the_gm_can_reverse_it(die, entry, falls):
    fray = unhorsing(HALBERD, book=rulebook(criticals=entry))
    report = fray.trial("unhorse", dice={"attack": die})
    (choice,) = report.done.choices
    assert (report.conditions(), choice.by) == ({"prone"} if falls else {"mounted"}, None)
    amended = fray.trial("unhorse", dice={"attack": die}, answers={choice.name: not falls})
    assert amended.conditions() == ({"mounted"} if falls else {"prone"})


@pytest.mark.parametrize(("seat", "wrestling"), [(5, 9), (9, 5)])
@pytest.mark.parametrize(("die", "conditions"), [(84, {"prone"}), (85, {"mounted"})])
def test_mnt_5_bare_hands_against_the_lower_of_the_riders_ranks(seat, wrestling, die, conditions):
    rider = SEATED | {"mounted_combat": (seat, 0), "wrestling": (wrestling, 0), "db": 40}
    report = unhorsing(WRESTLER, rider).do("unhorse", dice={"resistance": die})
    assert (report.roll().needed, report.modifier, report["wulf"].activity) == (65, -20, 0)
    assert report.conditions() == conditions


def test_mnt_5_it_takes_an_adjacent_place_and_a_free_hand():
    assert unhorsing(WRESTLER | post(0, 3.1)).refusal("unhorse") == "POS-1"
    assert unhorsing(SPEAR | {"shield": "round_shield"}).refusal("unhorse") == "MNT-5"


@pytest.mark.parametrize(("seat", "wrestling"), [((10, 90), (20, 60)), ((20, 60), (10, 90))])
def test_mnt_6_two_riders_wrestle_with_the_lower_ranks_and_the_lower_bonus(seat, wrestling):
    wulf = SEATED | {"mounted_combat": seat, "wrestling": wrestling}
    fray = unhorsing(wulf, SEATED | {"mounted_combat": (5, 0), "wrestling": (9, 0)}, close=True)
    report = fray.do("grab")
    assert (report.roll().needed, report.modifier) == (65, -60)
    assert fray.trial("hold").modifier == fray.trial("throw").modifier == 60


@pytest.mark.parametrize(
    ("target", "entry"),
    [("odo_horse", Critical(dies_in=0)), ("odo_horse", Critical(falls="prone")), ("odo", Critical(falls="prone"))],
)
def test_mnt_7_a_rider_falls_with_its_mount_or_on_a_knock_down(target, entry):
    report = Fray(SWORD, SEATED, book=rulebook(criticals=entry)).do("attack", target=target)
    assert (report.rolls[-1], report.conditions(), report["odo_horse"].rider) == ("fall", {"prone"}, None)


def test_mnt_7_and_on_a_fumble_that_fells():
    fray = Fray(SWORD | SEATED, book=rulebook(fumbles=(Critical(falls="prone"),)))
    assert fray.do("attack", dice={"attack": 1}).conditions("wulf") == {"prone"}


@pytest.mark.parametrize(("gait", "total", "hits"), [("halt", 60, 100), ("walk", 70, 95), ("full_gallop", 110, 90)])
def test_mnt_7_a_fall_is_an_attack_by_gait_against_no_db(gait, total, hits):
    report = Fray(odo=SEATED | {"gait": gait, "db": 30}).do("adjust", "odo_horse", hits=0)
    assert (report.roll().table, report.total, report["odo"].hits) == ("fall", total, hits)


def test_mnt_8_a_rider_strikes_at_any_point_of_this_rounds_path():
    fray, _ = ridden_past(LANCER, SWORD)
    report = fray.trial("attack")
    assert (report.roll().table, report.modifier) == ("lance", 90)
    fray.next_round()
    assert fray.refusal("attack") == "POS-1"


@pytest.mark.parametrize(("wulf", "order"), [(LANCER, ["wulf", "odo"]), (LANCER | SWORD, ["odo", "wulf"])])
def test_mnt_8_a_foe_on_the_path_strikes_too_the_longer_weapon_first(wulf, order):
    fray, report = ridden_past(wulf, SPEAR)
    assert [by for by, verb in report.offers if verb == "attack"] == order
    assert fray.do("attack", "odo").modifier == 70


def test_mnt_8_but_not_one_who_does_not_perceive_the_charge():
    fray, _ = ridden_past(LANCER, SPEAR | {"facing": 180})
    assert fray.refusal("attack", "odo") == "POS-1"


@pytest.mark.parametrize(("odo", "bonus"), [(SPEAR, 20), (SWORD, 0)])
def test_mnt_8_a_braced_polearm_gains_the_gaits_bonus(odo, bonus):
    fray, _ = ridden_past(LANCER, odo)
    fray.do("stance", "odo", braced=True)
    assert fray.do("attack", "odo").rule("MNT-8") == bonus


@pytest.mark.parametrize("facing", [180, 0])
def test_mnt_9_a_horse_kicks_in_any_direction(facing):
    report = Fray(HORSE | {"facing": facing}).do("kick")
    assert (report.roll().table, report.modifier) == ("kick", 40)


@pytest.mark.parametrize(("gait", "conditions", "ob"), [("halt", ["prone"], 80), ("trot", [], 30), ("gallop", [], 50)])
def test_mnt_9_it_tramples_the_fallen_or_at_speed(gait, conditions, ob):
    report = Fray(HORSE | {"gait": gait}, {"conditions": conditions}).do("trample")
    assert (report.roll().table, report.modifier) == ("trample", ob)


def test_mnt_9_what_horses_and_men_cannot_do():
    assert Fray(HORSE | {"gait": "walk"}).refusal("trample") == "MNT-9"
    assert Fray(HORSE | {"gait": "gallop"}, SEATED).refusal("trample") == "MNT-9"
    assert Fray(HORSE).refusal("grab") == Fray(SWORD).refusal("kick") == "MNT-9"


@pytest.mark.parametrize("by", ["wulf", "wulf_horse"])
def test_mnt_10_rider_and_mount_move_as_one_and_distance_makes_the_gait(by):
    report = Fray(SEATED | post(0, 10)).do("move", by, to=(50, 10))
    assert report["wulf"].place == report["wulf_horse"].place
    assert (report["wulf"].place.point, report["wulf"].place.facing) == ((50, 10), pytest.approx(90))
    assert (report["wulf_horse"].gait, report.offers) == ("canter", [])


def test_mnt_10_a_gait_slows_by_two_steps_a_round_once_the_fight_is_on():
    fray = Fray(SEATED)
    assert fray.refusal("stance", gait="full_gallop") is None
    fray.do("adjust", gait="gallop")
    assert [fray.refusal("stance", gait=gait) for gait in ("trot", "walk")] == [None, "MNT-10"]
    assert Fray(SEATED | {"gait": "gallop"}, started=False).refusal("stance", gait="halt") is None


def test_mnt_10_a_rider_dodges_with_half_its_ranks():
    assert attack(SWORD, SEATED | {"awareness": (25, 0)}).rule("AWR-2") == -12


@pytest.mark.parametrize(("metres", "rule"), [(3, None), (3.1, "POS-1")])
def test_mnt_10_a_rider_reaches_and_is_reached_from_the_mounts_edge(metres, rule):
    fray = Fray(SWORD | post(0, metres), SWORD | SEATED)
    assert fray.refusal("attack") == fray.refusal("attack", "odo") == rule


def test_mnt_10_its_own_mount_does_not_crowd_it():
    assert attack(SEATED | {"weapon": "dane_axe"}).rule("POS-4") == 0


@pytest.mark.parametrize(("gait", "rule"), [("walk", None), ("trot", "MNT-10")])
def test_mnt_10_mounting_and_dismounting_take_a_slow_horse(gait, rule):
    assert Fray(SEATED | {"gait": gait}).refusal("dismount") == rule
    assert Fray(odo=HORSE | {"gait": gait}).refusal("mount") == rule


@pytest.mark.parametrize(("gait", "penalty"), [("gallop", 0), ("trot", -5)])
def test_pos_4_and_mnt_2_lancers_charge_knee_to_knee(gait, penalty):
    comrade = LANCER | {"at": (-2, 2), "facing": 180}
    assert attack(LANCER | {"gait": gait}, gui=comrade).rule("POS-4") == penalty


@pytest.mark.parametrize("attacked", ["wulf", "wulf_horse"])
@pytest.mark.parametrize("by", ["wulf", "wulf_horse"])
def test_rnd_2_the_gait_locks_for_horse_and_rider_together(attacked, by):
    fray = Fray(LANCER, SWORD)
    assert fray.refusal("stance", by, gait="trot") is None
    fray.do("attack", "odo", target=attacked, dice={"attack": 6})
    assert fray.refusal("stance", by, gait="trot") == "RND-2"


def test_mnt_5_a_plain_grab_from_the_ground_is_no_way_round_the_saddle_or_the_speed():
    rider = {"gait": "trot", "mounted_combat": (5, 30), "wrestling": (10, 60)}
    report = Fray(WRESTLER, rider, close=True).lead(15).do("grab")
    assert (report.roll().needed, report.rule("MNT-3"), report.modifier) == (65, 40, -20)

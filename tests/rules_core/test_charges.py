"""MNT-11 to MNT-14: hurt horses, charges, a horse's nerve, and what happens in passing."""

import pytest

from rules_core import GivenDice, consider, read_action, resolve
from rules_core.book.tables import Critical
from rules_core.dice import RealDice
from rules_core.odds import odds
from rules_core.state.grid import Grid
from tests.rules_core.fray import BOW, DANE_AXE, SPEAR, SWORD, Fray, MiddlingDice, post, rulebook

SEATED = {"gait": "halt", "mounted_combat": (20, 100), "riding": (10, 40)}
LANCER = SEATED | {"weapon": "lance", "spears": (10, 70)}
ARCHER = SEATED | BOW | {"mounted_archery": (10, 80)}
PIKE = SPEAR | {"weapon": "pike"}


def afar(wulf, odo=None, metres=30, **setting):
    return Fray(wulf | {"at": (0, metres)}, odo, **setting)


def braced(wulf=LANCER, odo=SPEAR, **setting):
    fray = afar(wulf, odo, **setting)
    fray.do("stance", "odo", braced=True)
    return fray


def blows(report):
    return [
        (roll.by, sum(line.value for line in roll.lines if line.key in ("charge", "impetus", "braced")))
        for roll in report.done.rolls
        if roll.name == "attack"
    ]


@pytest.mark.parametrize(
    ("harm", "gait"),
    [
        ({"hits": 50}, "gallop"),
        ({"hits": 49}, "canter"),
        ({"hits": 25}, "canter"),
        ({"hits": 24}, "trot"),
        ({"add": ["stunned"]}, "walk"),
    ],
)
def test_mnt_11_a_hurt_horse_slows_at_once(harm, gait):
    assert Fray(LANCER | {"gait": "gallop"}).do("adjust", "wulf_horse", **harm)["wulf_horse"].gait == gait


def test_mnt_11_it_can_be_neither_told_nor_ridden_faster():
    fray = afar(LANCER)
    fray.do("adjust", "wulf_horse", hits=24)
    assert fray.refusal("stance", gait="canter") == "MNT-11"
    assert fray.refusal("charge") == "MNT-12"
    horse = fray.do("move", to=(100, 30))["wulf_horse"]
    assert (horse.place.x, horse.gait) == (45, "trot")


@pytest.mark.parametrize(("metres", "lance", "sword"), [(12, 10, 5), (30, 20, 10), (50, 30, 15)])
def test_mnt_12_a_charge_takes_the_gait_that_its_line_earns(metres, lance, sword):
    assert blows(afar(LANCER, metres=metres).do("charge")) == [("wulf", lance)]
    assert blows(afar(SEATED | SWORD, metres=metres).do("charge")) == [("wulf", sword)]


def test_mnt_12_a_charge_on_foot_is_a_sprint_and_leaves_the_rest_for_the_blow():
    report = afar(SWORD, metres=12.05).do("charge")  # 10.5 m: 9 of a sprint's 45
    assert (report.rule("MNT-12"), report.rule("RND-3"), report["wulf"].activity) == (10, -20, 0)
    assert afar(SWORD, metres=11).refusal("charge") == "MOV-2"
    assert afar(SWORD, metres=25).refusal("charge") == "RND-3"


def test_mnt_12_a_sprint_past_a_foe_is_no_charge_at_him():
    fray = Fray(SWORD | {"at": (12, 2)})
    fray.do("stance", pace="sprint")
    fray.do("move", to=(0, 2), facing=180)
    assert fray.do("attack").rule("MNT-12") == 0


def test_mnt_12_a_charge_ends_before_the_foe_or_rides_on():
    assert afar(LANCER).do("charge")["wulf"].place.y == pytest.approx(1.55)
    report = afar(LANCER).do("charge", ride_on=True)
    assert (blows(report), round(report["wulf"].place.y)) == ([("wulf", 20)], -15)


def test_mnt_12_no_charge_from_a_melee_or_through_a_wall():
    assert not Fray(SWORD).outcome("charge").forcible
    assert afar(LANCER, scene={"walls": [{"a": (-5, 9), "b": (5, 9)}]}).refusal("charge") == "MOV-3"


@pytest.mark.parametrize(
    ("wulf", "odo", "order"),
    [
        (LANCER, SPEAR, [("wulf", 20), ("odo", 20)]),
        (LANCER, PIKE, [("odo", 20), ("wulf", 20)]),
        (SEATED | SPEAR, SPEAR, [("odo", 10), ("wulf", 10)]),
    ],
)
def test_mnt_12_a_braced_polearm_meets_the_same_bonus_and_yields_only_to_a_longer_weapon(wulf, odo, order):
    assert blows(braced(wulf, odo).do("charge", dice={"attack": [10, 10]})) == order


def test_mnt_12_a_braced_polearm_meets_a_sprint():
    assert blows(braced(SWORD, metres=13).do("charge", dice={"attack": [10, 10]})) == [("odo", 10), ("wulf", 10)]


def test_mnt_12_a_charger_killed_on_the_pike_does_not_strike():
    report = braced(odo=PIKE).do("charge", dice={"critical": 100})
    assert (blows(report), report["wulf"].mount, "charge_broken" in report.told) == ([("odo", 20)], None, True)


def test_mnt_12_each_player_is_asked_for_its_own_dice():
    fray, charge = braced(odo=PIKE), read_action({"do": "charge", "by": "wulf", "target": "odo"})
    real = RealDice(frozenset({"wulf", "odo"}), MiddlingDice())
    given = ({}, {"riding": [50]}, {"riding": [50], "attack": [6]})
    asked = [resolve(fray.encounter, charge, GivenDice(dice, real), fray.book) for dice in given]
    assert [(each.args["who"], each.name) for each in asked[:2]] == [("wulf", "riding"), ("odo", "attack")]


def test_mnt_13_the_odds_of_a_charge_count_the_horses_nerve():
    fray = braced()
    entry = consider(fray.encounter, read_action({"do": "charge", "by": "wulf", "target": "odo"}), fray.book)
    assert odds(fray.encounter, entry, fray.book).outcomes["success"] == pytest.approx(0.65)  # 36 or more


@pytest.mark.parametrize(
    ("dice", "told", "north"),
    [
        ([36], "horse_steady", 1.55), ([35], "horse_halts", 3.05), ([5, 40], "horse_halts", 3.05),
        ([5, 41], "horse_bolts", 23.05), ([5, 70], "horse_bolts", 23.05), ([5, 71], "horse_throws", 3.05),
    ],
)  # fmt: skip
def test_mnt_13_a_horse_driven_at_a_braced_spear(dice, told, north):
    report = braced().do("charge", dice={"riding": dice})
    assert (told in report.told, report["wulf_horse"].place.y) == (True, pytest.approx(north))
    assert bool(blows(report)) == (told == "horse_steady")
    assert (report["wulf"].mount is None) == (told == "horse_throws")


@pytest.mark.parametrize("to", [(0, -20), (0, 4)])
def test_mnt_13_a_drag_is_no_way_round_the_roll(to):
    fray = braced()
    fray.do("stance", gait="gallop")
    halted = fray.do("move", to=to, dice={"riding": 35})["wulf_horse"]
    assert halted.gait == "halt"
    assert fray.do("move", to=(0, 20))["wulf_horse"].place.y == halted.place.y


def test_mnt_13_a_hidden_spear_frightens_no_horse():
    fray = braced()
    fray.do("adjust", "odo", add=["hidden"])
    assert fray.do("move", to=(0, -20)).rolls == []


@pytest.mark.parametrize(("warhorse", "flees"), [(False, True), (True, False)])
def test_mnt_13_a_riderless_horse_that_takes_a_critical_flees_unless_its_training_holds(warhorse, flees):
    report = Fray(SWORD, {"horse": True, "warhorse": warhorse}).do("attack", dice={"riding": 46})
    assert ("fled" in report.conditions()) == flees


def ridden_past(wulf, odo, **setting):
    fray = Fray(wulf | {"at": (1, 40), "gait": "gallop"}, odo, **setting)
    fray.do("move", to=(1, -40))
    return fray


def test_mnt_14_a_horse_killed_in_passing_falls_there_with_its_rider():
    fray = ridden_past(LANCER, DANE_AXE)
    report = fray.do("attack", "odo", target="wulf_horse", dice={"attack": 95, "critical": 100})
    assert (report["wulf_horse"].place.point, report["wulf"].place.point) == ((1, 0), pytest.approx((1.75, 0)))
    fray.next_round()
    assert fray.refusal("attack", "odo") is None


def test_mnt_14_the_horse_of_a_rider_felled_in_passing_runs_on():
    report = ridden_past(LANCER, DANE_AXE).do("attack", "odo", dice={"attack": 95, "critical": 100})
    assert (report["wulf_horse"].place.y, report["wulf"].place.y) == (-40, pytest.approx(0))


def test_mnt_14_a_rider_shoots_and_is_shot_from_the_best_point_of_its_ride():
    point_blank = Fray(BOW | {"at": (0, 2.5)}).do("shoot").rule("MIS-1")
    fray = ridden_past(ARCHER, BOW)
    shot = fray.trial("shoot")
    assert (shot.rule("MIS-1"), shot.rule("MIS-3"), shot.rule("MIS-4")) == (point_blank, 0, -25)
    assert fray.trial("shoot", "odo").rule("MIS-5") == -15  # as it came straight at him


def test_mnt_14_a_joust_is_two_couched_lances_head_on():
    galloping = LANCER | {"gait": "gallop"}
    fray = Fray(galloping | {"at": (0, 40)}, galloping | {"at": (1.5, -40)})
    fray.do("move", to=(0, -40))
    assert sorted(fray.do("move", "odo", to=(1.5, 40)).offers) == [("odo", "attack"), ("wulf", "attack")]
    assert not fray["wulf"].turn.free_attacks
    for by in ("wulf", "odo"):
        report = fray.do("attack", by, dice={"attack": 10})
        assert (report.roll().table, report.rule("MNT-2"), report.rule("POS-2")) == ("lance", 20, 0)


def test_mnt_14_following_a_trail_is_not_catching_up():
    fray = Fray(LANCER | {"at": (0, -20), "facing": 0}, LANCER)
    fray.do("move", "odo", to=(0, 60))
    fray.do("move", to=(0, -8))
    assert fray.refusal("attack") == "POS-1"


def test_mnt_14_horse_and_rider_come_out_of_hiding_together():
    fray = Fray(LANCER, SWORD)
    for key in ("wulf", "wulf_horse"):
        fray.do("adjust", key, add=["hidden"])
    fray.do("attack", dice={"attack": 10})
    assert fray.refusal("attack", "odo", target="wulf_horse") is None


@pytest.mark.parametrize("shape", ["square", "hex_rows", "hex_columns"])
@pytest.mark.parametrize("bearing", range(0, 180, 25))
def test_mnt_12_on_a_grid_a_charge_ends_in_a_space_from_any_side(shape, bearing):
    grid = Grid(shape, 1.5)
    start = grid.space_at(post(bearing, 30)["at"], (0, 0))
    report = Fray(LANCER | {"at": start}, scene={"grid": {"shape": shape, "size": 1.5}}).do("charge")
    end = report["wulf"].place.point
    assert (blows(report), end) == ([("wulf", 20)], pytest.approx(grid.space_at(end, (0, 0)), abs=1e-4))


def test_mov_2_a_rider_who_has_been_shot_at_still_charges_at_the_gait_that_the_line_earns():
    fray = afar(LANCER, BOW)
    fray.do("shoot", "odo", dice={"attack": 6}, modifier=-100)
    assert blows(fray.do("charge")) == [("wulf", 20)]


@pytest.mark.parametrize(("bonus", "arrives"), [(-200, 1), (500, 0)])
def test_mnt_12_the_odds_of_a_charge_count_a_pike_that_strikes_first(bonus, arrives):
    book = rulebook({"weapons": {"pike": {"fumble": 1}}}, criticals=Critical(100, stun=1))
    fray = braced(odo=PIKE | {"spears": (10, bonus)}, book=book)
    entry = consider(fray.encounter, read_action({"do": "charge", "by": "wulf", "target": "odo"}), fray.book)
    success = odds(fray.encounter, entry, fray.book).outcomes["success"]
    assert success == pytest.approx(0.65 * arrives, abs=0.01)  # but for a fumble, or two open ends

"""MIS: shots and throws."""

import pytest

from tests.rules_core.fray import BOW, SWORD, Fray, post, rulebook

ARCHER = BOW | post(0, 30)
RIDER = ARCHER | {"gait": "halt", "riding": (10, 45)}
HORSE_ARCHER = RIDER | {"mounted_archery": (2, 50)}
FRANK = {"weapon": "francisca", "thrown_axes": (10, 60)}


@pytest.mark.parametrize(("metres", "modifier"), [(3, 20), (3.1, 0), (40, 0), (40.1, -35), (80, -35), (120, -60)])
def test_mis_1_range_bands(metres, modifier):
    assert Fray(BOW | post(0, metres)).do("shoot").modifier == 80 + modifier


def test_mis_1_no_shot_beyond_the_last_band_from_close_range_or_with_a_sword():
    for fray in (Fray(BOW | post(0, 120.1)), Fray(BOW, close=True), Fray(SWORD)):
        assert fray.refusal("shoot") == "MIS-1"


def test_mis_1_armour_and_a_melee_hinder():
    assert Fray(ARCHER | {"armour": 15}).do("shoot").modifier == 65
    assert Fray(ARCHER, eric=SWORD | post(90)).do("shoot").modifier == 60
    assert Fray(ARCHER, gui=SWORD | post(90) | {"side": "franks"}).do("shoot").modifier == 80


def test_mis_1_ammunition_is_counted():
    fray = Fray(ARCHER | {"ammunition": 1})
    fray.do("shoot")
    fray.next_round()
    assert fray.refusal("reload") == fray.refusal("shoot") == "MIS-1"


def test_mis_1_a_thrown_weapon_leaves_the_hand():
    fray = Fray(FRANK | post(0, 6))
    assert fray.do("shoot")["wulf"].kit.weapon is None
    assert [(lying.item, lying.at) for lying in fray.encounter.ground] == [("francisca", (0, 0))]


@pytest.mark.parametrize(
    ("weapon", "spent"),
    [
        ("sling", [50]),
        ("short_bow", [50]),
        ("composite_bow", [60]),
        ("long_bow", [70]),
        ("light_crossbow", [100, 60]),
        ("heavy_crossbow", [100, 100, 20]),
    ],
)
def test_mis_2_a_weapon_starts_loaded_and_reloads_over_rounds(weapon, spent):
    fray = Fray(ARCHER | {"weapon": weapon})
    fray.do("shoot")
    for activity in spent:
        fray.next_round()
        assert fray.refusal("shoot") == "MIS-2"
        assert fray.do("reload")["wulf"].activity == 100 - activity
    assert fray.refusal("shoot") is None


def test_mis_2_what_is_left_after_a_shot_goes_to_the_reload():
    fray = Fray(ARCHER)
    fray.do("shoot")
    fray.do("reload")
    fray.next_round()
    assert fray.do("reload")["wulf"].activity == 80


@pytest.mark.parametrize(("die", "penalty"), [(45, -10), (20, -40), (55, 0), (95, 0)])
def test_mis_3_from_a_halted_mount_the_riding_shortfall_is_the_penalty(die, penalty):
    report = Fray(RIDER).do("shoot", dice={"riding": die})
    assert (report.total, report.roll("attack").total) == (die + 45, 130 + penalty)


def test_mis_3_a_fall_loses_the_shot_and_the_saddle():
    report = Fray(RIDER).do("shoot", dice={"riding": [1, 72]})
    assert (report.rolls, report.conditions("wulf"), report["odo"].hits) == (["riding", "fall"], {"prone"}, 100)


@pytest.mark.parametrize(
    ("archery", "skill", "first_roll", "ob"),
    [
        ((2, 50), None, "attack", 50),
        ((2, 49), None, "riding", 80),
        ((0, 80), None, "riding", 80),
        ((2, 49), "mounted_archery", "attack", 49),
        ((2, 50), "bows", "riding", 80),
    ],
)
def test_mis_3_mounted_archery_spares_the_roll(archery, skill, first_roll, ob):
    report = Fray(RIDER | {"mounted_archery": archery}).do("shoot", skill=skill)
    assert (report.rolls[0], report.rule("SKL-1", "attack")) == (first_roll, ob)


def test_mis_3_it_serves_thrown_weapons_too():
    assert Fray(HORSE_ARCHER | FRANK | post(0, 6)).do("shoot").modifier == 50


def test_mis_3_fumble_and_expertise_use_the_weapons_ranks():
    fray = Fray(HORSE_ARCHER)
    assert fray.trial("shoot").shift == 7
    assert ["fumble" in fray.trial("shoot", dice={"attack": die}).rolls for die in (3, 4)] == [True, False]


@pytest.mark.parametrize(("facing", "ob"), [(90, 50), (0, 30)])
def test_mis_3_a_rider_shoots_all_round(facing, ob):
    assert Fray(HORSE_ARCHER | {"facing": facing}).do("shoot").modifier == ob


@pytest.mark.parametrize(
    ("gait", "jolts"), [("walk", -10), ("trot", -40), ("canter", -20), ("gallop", -25), ("full_gallop", -30)]
)
def test_mis_4_from_a_moving_mount_only_mounted_archery_less_the_jolts(gait, jolts):
    fray = Fray(HORSE_ARCHER | {"gait": gait, "mounted_archery": (2, 10)})
    assert fray.trial("shoot").modifier == 10 + jolts
    assert fray.refusal("shoot", skill="bows") == Fray(RIDER | {"gait": gait}).refusal("shoot") == "MIS-4"


def test_mis_4_switched_off_any_gait_is_as_a_halt():
    report = Fray(RIDER | {"gait": "trot"}, book=rulebook({"optional": {"moving_mount": False}})).do("shoot")
    assert (report.rolls[0], report.roll("attack").total) == ("riding", 120)


@pytest.mark.parametrize(
    ("speed", "row"),
    [
        ({"pace": "still"}, [0, 0, 0]),
        ({"pace": "walk"}, [0, -10, -20]),
        ({"gait": "walk"}, [0, -10, -20]),
        ({"pace": "run"}, [-5, -20, -40]),
        ({"gait": "trot"}, [-5, -20, -40]),
        ({"pace": "sprint"}, [-10, -35, -60]),
        ({"gait": "canter"}, [-10, -35, -60]),
        ({"gait": "gallop"}, [-15, -50, -75]),
        ({"gait": "full_gallop"}, [-15, -50, -75]),
    ],
)
def test_mis_5_a_moving_target(speed, row):
    def penalty(facing, zigzag=False):
        fray = Fray(ARCHER, {"facing": facing} | (speed if "gait" in speed else {}), started=False)
        fray.do("stance", "odo", zigzag=zigzag, **speed)
        fray.next_round()
        return fray.do("shoot").rule("MIS-5")

    assert [penalty(30), penalty(31), penalty(0, zigzag=True)] == row
    assert penalty(180) == row[0]


def test_mis_5_the_way_it_last_went_beats_the_way_it_faces():
    fray = Fray(ARCHER, {"at": (-20, 0)})
    fray.do("move", "odo", to=(0, 0))
    assert fray.do("shoot").rule("MIS-5") == -20


@pytest.mark.parametrize(
    ("metres", "table", "modifier"),
    [
        (5.2, "bash", 0),
        (5.25, "handaxe", 0),
        (6.75, "handaxe", 0),
        (7, "bash", 0),
        (9, "bash", 0),
        (9.1, "bash", -15),
        (12, "handaxe", -15),
        (15, "bash", -15),
        (15.1, "bash", -30),
        (18.75, "handaxe", -30),
    ],
)
def test_mis_6_a_thrown_axe_bites_only_in_its_zones(metres, table, modifier):
    report = Fray(FRANK | post(0, metres)).do("shoot")
    assert (report.roll().table, report.modifier) == (table, 60 + modifier)


def test_mis_6_the_bash_is_a_medium_one_and_the_axe_flies_no_farther_than_its_last_zone():
    assert Fray(FRANK | post(0, 7)).do("shoot", dice={"attack": 90}).total == 120
    assert Fray(FRANK | post(0, 18.8)).refusal("shoot") == "MIS-1"


def test_mis_6_switched_off_the_blade_always_bites():
    book = rulebook({"optional": {"axe_zones": False}})
    assert Fray(FRANK | post(0, 7), book=book).do("shoot").roll().table == "handaxe"

"""SKL: skills, fumbles, the off hand, the reverse stroke and armour."""

import pytest

from tests.rules_core.fray import BOOK, DANE_AXE, SPEAR, SWORD, Fray, attack, post

SAXON = {"weapon": "langseax", "short_blades": (12, 60)}
LEFT_AXE = {"off_hand": "francisca", "axes": (20, 80)}


def fumble_range(wulf, verb="attack"):
    fray = Fray(wulf)
    return max(die for die in range(1, 20) if "fumble" in fray.trial(verb, dice={"attack": die}).rolls)


@pytest.mark.parametrize(
    ("skills", "bonus"),
    [({"long_blades": (10, 60)}, 60), ({"blades": (4, 25)}, 10), ({"short_blades": (10, 60)}, -30), ({}, -30)],
)
def test_skl_1_a_missing_skill_falls_back_on_its_category(skills, bonus):
    assert attack({"weapon": "arming_sword"} | skills).rule("SKL-1") == bonus


def test_skl_1_a_category_lends_no_ranks():
    assert attack({"weapon": "arming_sword", "blades": (20, 85)}).shift == 0


def test_skl_1_the_list_of_skills():
    kept = "armour awareness riding mounted_combat mounted_archery strike wrestling brawling armed_wrestling"
    gone = "reverse_stroke swashbuckling disarm feint jousting adrenal_defence adrenal_toughness ambush silent_attack"
    assert all(BOOK.knows_skill(name) for name in [*kept.split(), "stealth", "perception", "long_blades_and_knives"])
    assert not any(BOOK.knows_skill(name) for name in gone.split())


@pytest.mark.parametrize(
    ("category", "weapons"),
    [
        ("blades", "dagger langseax arming_sword greatsword"),
        ("polearms", "spear quarterstaff halberd"),
        ("hafted", "francisca mace war_hammer"),
        ("articulated", "flail whip"),
    ],
)
def test_skl_2_melee_categories(category, weapons):
    assert {attack({"weapon": weapon, category: (1, 20)}).rule("SKL-1") for weapon in weapons.split()} == {5}


@pytest.mark.parametrize(
    ("category", "weapons"), [("thrown", "francisca dagger javelin"), ("missile", "composite_bow light_crossbow sling")]
)
def test_skl_2_missile_categories(category, weapons):
    assert {Fray({"weapon": each, category: (1, 20)}).do("shoot").rule("SKL-1") for each in weapons.split()} == {5}


def test_skl_2_shields_are_a_category():
    for shield in ("buckler", "round_shield", "kite_shield"):
        assert attack({"shield": shield, "shields": (1, 20)}).rule("SKL-1") == 5


def test_skl_2_a_family_covers_one_hand_and_two_but_not_throwing():
    assert attack(DANE_AXE).rule("SKL-1") == 60
    fray = Fray(DANE_AXE | {"weapon": "francisca", "thrown_axes": (3, 20)})
    assert (fray.trial("attack").rule("SKL-1"), fray.trial("shoot").rule("SKL-1")) == (60, 20)


@pytest.mark.parametrize(
    ("wulf", "top"),
    [
        (SAXON, 1),
        (SAXON | {"weapon": "francisca"}, 8),
        (SAXON | {"short_blades": (9, 45)}, 2),
        (SAXON | {"short_blades": (40, 120)}, 1),
        (SAXON | {"weapon": "francisca", "maces": (1, 5)}, 3),
        (SAXON | {"weapon": "francisca", "hafted": (1, 5)}, 3),
        (SPEAR | {"spears": (29, 100)}, 3),
    ],
)
def test_skl_3_the_fumble_range(wulf, top):
    assert fumble_range(wulf) == top


def test_skl_3_only_the_first_die_fumbles_and_a_fumble_never_hits():
    fray = Fray(SWORD | {"long_blades": (10, 130)})
    assert "fumble" not in fray.trial("attack", dice={"attack": [96, 1]}).rolls
    assert fray.trial("attack", dice={"attack": 1})["odo"].hits == 100


@pytest.mark.parametrize(
    ("dice", "total", "weapon"),
    [([62], 50, "langseax"), ([63], 51, None), ([99, 20], 107, None), ([2, 30], -40, "langseax")],
)
def test_skl_4_a_fumble_is_read_less_the_ranks(dice, total, weapon):
    report = Fray(SAXON).do("attack", dice={"attack": 1, "fumble": dice})
    assert (report.roll("fumble").total, report["wulf"].kit.weapon) == (total, weapon)


@pytest.mark.parametrize(
    ("wulf", "verb", "column"),
    [
        (SWORD, "attack", "one_handed"),
        (DANE_AXE, "attack", "two_handed"),
        (SPEAR, "attack", "polearm"),
        (SWORD | {"gait": "halt"}, "attack", "mounted"),
        ({"weapon": "francisca"}, "shoot", "thrown"),
        ({"weapon": "composite_bow"}, "shoot", "missile"),
        ({}, "strike", "unarmed"),
    ],
)
def test_skl_4_each_kind_of_attack_has_its_column(wulf, verb, column):
    assert Fray(wulf, close=verb == "strike").do(verb, dice={"attack": 1}).roll("fumble").table == column


@pytest.mark.parametrize("training", [{}, {"axes_off_hand": (5, 25)}])
def test_skl_5_the_off_hand_is_at_minus_20_with_no_expertise_even_trained(training):
    report = attack(LEFT_AXE | training)
    assert (report.rule("SKL-5"), report.total, report.shift) == (-20, 110, 0)


def test_skl_5_the_off_hand_parries_at_minus_20():
    assert Fray(SWORD, LEFT_AXE).parry(50).do("attack").modifier == 60 - 30


@pytest.mark.parametrize("verb", ["disarm", "hook_shield"])
def test_skl_5_options_and_disarming_need_a_trained_off_hand(verb):
    odo = SWORD | {"shield": "round_shield"}
    assert Fray(LEFT_AXE, odo).lead(10).refusal(verb) == "SKL-5"
    assert Fray(LEFT_AXE | {"axes_off_hand": (1, 5)}, odo).lead(10).refusal(verb) is None


@pytest.mark.parametrize(
    ("facing", "more", "ob"),
    [
        (0, {}, 10),
        (90, {}, 45),
        (270, {}, 40),
        (270, {"left_handed": True}, 45),
        (90, {"awareness": (20, 100)}, 75),
        (110, {}, 90),
    ],
)
def test_skl_6_a_reverse_stroke_is_capped_by_awareness(facing, more, ob):
    wulf = SWORD | {"long_blades": (20, 90), "awareness": (10, 60), "facing": facing} | more
    assert attack(wulf).modifier == ob


def test_skl_6_its_critical_cannot_be_shifted_even_by_surprise():
    wulf = SWORD | post(180) | {"awareness": (10, 60), "facing": 90}
    assert attack(wulf).shift == 0


@pytest.mark.parametrize(("bonus", "penalty"), [(None, -100), (0, -100), (45, -55), (80, -20), (120, -20)])
def test_skl_7_the_armour_skill_buys_the_penalty_down_to_the_least(bonus, penalty):
    wulf = {"armour": 15, "skills": {} if bonus is None else {"armour": (5, bonus)}}
    assert Fray(wulf).do("manoeuvre", moving=True).rule("SKL-7") == penalty


def test_skl_7_armour_does_not_hinder_melee():
    assert attack(SWORD | {"armour": 15}).modifier == 60

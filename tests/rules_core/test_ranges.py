"""RNG: melee range and close range."""

import pytest

from tests.rules_core.fray import BOW, DAGGER, SPEAR, SWORD, Fray, post

FRENZIED, HASTED = {"conditions": ["frenzied"]}, {"conditions": ["hasted"]}


def initiative_bonus(fray):
    return fray.trial("round").rule("RNG-1", "wulf.initiative")


@pytest.mark.parametrize(
    ("wulf", "odo", "bonus"),
    [(SPEAR, SWORD, 2), (SWORD, SPEAR, 0), (SWORD, SWORD, 0), (DAGGER, {}, 2), (DAGGER, BOW, 2), (BOW, {}, 0)],
)
def test_rng_1_the_longer_weapon_gives_2_initiative(wulf, odo, bonus):
    assert initiative_bonus(Fray(wulf, odo)) == bonus


def test_rng_1_it_is_judged_against_the_declared_foe_else_the_nearest_in_reach():
    fray = Fray(SWORD, DAGGER, gui=SPEAR | {"at": (2.2, 2), "side": "franks"})
    assert initiative_bonus(fray) == 2
    fray.do("stance", target="gui")
    assert initiative_bonus(fray) == 0
    assert initiative_bonus(Fray(SWORD | post(0, 10), DAGGER)) == 0


@pytest.mark.parametrize(("lead", "close", "db"), [(1, False, -10), (-1, False, 0), (1, True, 0)])
def test_rng_1_and_10_db_with_the_initiative_at_melee_range(lead, close, db):
    assert Fray(DAGGER, SPEAR, close=close).lead(lead, "odo").do("attack").rule("RNG-1") == db


@pytest.mark.parametrize("odo", [{"conditions": ["prone"]}, {"facing": 180}])
def test_rng_1_nobody_is_kept_off_by_the_prone_or_the_unaware(odo):
    assert Fray(DAGGER, SPEAR | odo).lead(1, "odo").do("attack").rule("RNG-1") == 0


def test_rng_1_nothing_at_close_range():
    assert initiative_bonus(Fray(SPEAR, SWORD, close=True)) == 0


def test_rng_2_foes_start_at_melee_range_and_change_it_for_free_once_a_round():
    fray = Fray(SWORD, SWORD).lead(10)
    assert fray.conditions() == set()
    report = fray.do("close")
    assert (report["wulf"].close, report["odo"].close, report["wulf"].activity) == ({"odo"}, {"wulf"}, 100)
    assert fray.refusal("open") == "RNG-2"
    fray.next_round()
    assert fray.lead(10).do("open").conditions() == set()


def test_rng_2_closing_on_the_unarmed_needs_no_opening_but_needs_reach():
    assert Fray().refusal("close") is None
    assert Fray(post(0, 5)).refusal("close") == "POS-1"


@pytest.mark.parametrize("by", ["wulf", "odo"])
def test_rng_2_nobody_in_a_grip_opens(by):
    assert Fray().grip().lead(20, by).refusal("open", by) == "RNG-2"


def test_rng_2_moving_out_of_reach_ends_close_range_at_the_price_of_a_blow():
    report = Fray(SWORD, close=True).do("move", "odo", to=(0, -6))
    assert (report.conditions(), report.offers) == (set(), [("wulf", "attack")])


@pytest.mark.parametrize("verb", ["close", "open"])
def test_rng_3_frenzy_needs_no_opening(verb):
    assert Fray(FRENZIED, SWORD, close=verb == "open").do(verb)["wulf"].activity == 100


@pytest.mark.parametrize("steps", [("close", "attack"), ("attack", "close")])
def test_rng_3_a_wound_in_that_round_gives_a_free_attack_at_minus_25(steps):
    fray = Fray(FRENZIED, DAGGER)
    reports = [fray.do(verb, "odo" if verb == "attack" else "wulf") for verb in steps]
    assert [report.offers for report in reports] == [[], [("odo", "attack")]]
    assert fray.do("attack", "odo").modifier == 60 - 25
    assert fray.refusal("attack", "odo") == "RND-3"


def test_rng_3_a_miss_or_a_later_wound_gives_none():
    fray = Fray(FRENZIED, DAGGER)
    fray.do("close")
    assert fray.do("attack", "odo", dice={"attack": 6}).offers == []
    fray.next_round()
    assert fray.do("attack", "odo").offers == []


def test_rng_4_adrenal_speed_closes_for_50_activity_unless_the_foe_has_it_too():
    assert Fray(HASTED, SWORD).do("close")["wulf"].activity == 150
    assert Fray(HASTED, SWORD).lead(10).do("close")["wulf"].activity == 200
    assert Fray(HASTED, SWORD, close=True).do("open")["wulf"].activity == 200
    assert Fray(HASTED, SWORD | HASTED).refusal("close") == "RNG-2"


@pytest.mark.parametrize(
    ("weapon", "height", "ob"),
    [("spear", 1.75, 20), ("spear", 1.9, 45), ("spear", 1.89, 20), ("lance", 1.75, -5), ("lance", 1, -30)],
)
def test_rng_5_a_weapon_longer_than_its_bearer_keeps_its_skill_at_a_penalty(weapon, height, ob):
    assert Fray(SPEAR | {"weapon": weapon, "height": height}, close=True).do("attack").modifier == ob


def test_rng_5_any_other_takes_armed_wrestling_with_the_weapons_table_fumble_and_expertise():
    fray = Fray(SWORD | {"long_blades": (20, 90), "armed_wrestling": (4, 55)}, close=True)
    report = fray.trial("attack")
    assert (report.modifier, report.roll().table, report.shift) == (55, "broadsword", 10)
    assert "fumble" not in fray.trial("attack", dice={"attack": 2}).rolls
    assert fray.refusal("attack", skill="long_blades") == "RNG-5"


@pytest.mark.parametrize(
    ("skills", "ob", "table"),
    [({}, 60, "dagger"), ({"armed_wrestling": (5, 65)}, 65, "dagger"), ({"strike": (5, 70)}, 70, "strikes")],
)
def test_rng_5_a_short_weapon_takes_the_best_of_three_skills(skills, ob, table):
    fray = Fray(DAGGER | skills, close=True)
    assert (fray.trial("attack").modifier, fray.trial("attack").roll().table) == (ob, table)
    assert fray.trial("attack", skill="knives").modifier == 60


def test_rng_2_close_range_outlasts_the_weapon_from_whose_tip_it_was_reached():
    fray = Fray(DAGGER | post(0, 3.5), SPEAR).lead(10)
    fray.do("close")
    fray.do("drop", "odo")
    assert fray.refusal("disengage", "odo") is None
    assert fray.trial("pick_up", "odo").offers == [("wulf", "attack")]
    report = fray.do("move", "odo", to=(0, -6))
    assert (report.offers, report.conditions()) == ([("wulf", "attack")], set())

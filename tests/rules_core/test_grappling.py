"""GRP: strikes, grabs, throws, holds and silent kills."""

import pytest

from rules_core.book.tables import Critical
from tests.rules_core.fray import DAGGER, DANE_AXE, SWORD, WRESTLER, Fray, arm, post, rulebook

BOXER = {"strike": (10, 60)}
SWORD_WRESTLER = SWORD | {"armed_wrestling": (10, 60)}
ASSASSIN = DAGGER | {"armed_wrestling": (10, 40)} | post(180)


def clinch(wulf=WRESTLER, odo=None, **setting):
    """At close range, with an opening for Wulf."""
    return Fray(wulf, odo, close=True, **setting).lead(15)


def hold(fray, total):
    return fray.do("hold", modifier=total - 110)


@pytest.mark.parametrize(("verb", "rule"), [("strike", "GRP-1"), ("shove", "GRP-1"), ("grab", "GRP-3")])
def test_grp_1_and_grp_3_need_close_range(verb, rule):
    assert Fray(WRESTLER).lead(15).refusal(verb) == rule


@pytest.mark.parametrize(("verb", "critical"), [("strike", "strike"), ("shove", "unbalance")])
def test_grp_1_a_strike_hurts_or_shoves(verb, critical):
    report = clinch(BOXER).do(verb)
    assert (report.total, report.roll().table, report.roll("critical").table) == (110, "strikes", critical)


@pytest.mark.parametrize(("die", "y", "conditions"), [(39, 0, {"close"}), (40, -1.5, set())])
def test_grp_1_a_shoves_critical_drives_the_foe_back(die, y, conditions):
    report = clinch(BOXER).do("shove", dice={"attack": die})
    assert (report["odo"].place.point, report.conditions()) == (pytest.approx((0, y)), conditions)


@pytest.mark.parametrize(("weapon", "critical"), [("dagger", "puncture"), ("knife", "puncture"), ("cosh", "subdual")])
def test_grp_1_a_short_weapon_lends_its_critical(weapon, critical):
    report = clinch(BOXER | {"weapon": weapon}).do("strike")
    assert (report.roll().table, report.roll("critical").table) == ("strikes", critical)


def test_grp_1_a_buckler_is_short_and_a_sword_is_not():
    fray = clinch(BOXER | SWORD | {"shield": "buckler"})
    assert fray.trial("strike", hand="shield", dice={"attack": 70}).roll("critical").table == "krush"
    assert fray.trial("strike").roll("critical").table == "strike"
    assert fray.refusal("strike", hand="main") == "GRP-1"


def test_grp_1_the_weapons_parry_rules_apply_but_not_its_options():
    book = rulebook(criticals=Critical(hits=9, piece="helmet", armoured=Critical(hits=1)))
    assert clinch(BOXER | DAGGER, {"helmet": "open"}, book=book).do("strike")["odo"].hits == 89
    fray = Fray(SWORD, BOXER | DAGGER).parry(40, skill="strike")
    assert fray.do("attack").modifier == 60 - (40 - 15)


def test_grp_1_brawling_keeps_its_own_skill_and_table():
    report = clinch({"weapon": "stool", "brawling": (5, 55)}).do("attack")
    assert (report.total, report.roll().table, report.roll("critical").table) == (105, "brawling", "brawl")


@pytest.mark.parametrize(("verb", "sign"), [("grab", 1), ("throw", -1), ("hold", -1)])
@pytest.mark.parametrize(("skill", "db"), [("long_blades", 0), ("armed_wrestling", 30)])
def test_grp_2_only_a_grappling_parry_meets_grappling(verb, sign, skill, db):
    fray = clinch(odo=SWORD_WRESTLER).parry(30, skill=skill)
    assert (fray if verb == "grab" else fray.grip("body")).do(verb).rule("ATK-3") == sign * db


def test_grp_2_bare_hands_parry_a_weapon_at_half_value_and_a_fist_at_full():
    assert Fray(SWORD, WRESTLER).parry(50).do("attack").modifier == 60 - 25
    assert clinch(BOXER, WRESTLER).parry(50).do("strike").modifier == 60 - 50


def test_grp_3_the_resistance_roll():
    roll = clinch(odo={"wrestling": (5, 0), "db": 20}).do("grab").roll()
    assert (roll.by, roll.needed, roll.total) == ("odo", 65, 50 - 40)


@pytest.mark.parametrize("part", [None, "leg", "body", "neck"])
def test_grp_3_the_part_is_noted_and_the_follow_ups_offered(part):
    report = clinch(odo=SWORD).do("grab", **({"part": part} if part else {}))
    assert (report["wulf"].grip.part, report.conditions()) == (part or "arm", {"close", "gripped"})
    assert report.offers == [("wulf", verb) for verb in ("throw", "hold", "disarm", "take_down")]


def test_grp_3_the_neck_gives_an_aware_defender_30():
    assert clinch().do("grab", part="neck").modifier == 30 - 60
    assert clinch(WRESTLER | {"conditions": ["hidden"]}).do("grab", part="neck").modifier == -60


def test_grp_3_the_ob_counts_position_wounds_and_parry():
    fray = clinch(WRESTLER | post(90), {"conditions": ["downed"]}).parry(20, "wulf", "odo")
    fray.do("adjust", hits=70)
    assert fray.do("grab").modifier == -(60 + 15 + 30 - 10 - 20)


def test_grp_3_a_shield_is_no_help():
    assert clinch(odo={"shield": "kite_shield"}).do("grab").modifier == -60


@pytest.mark.parametrize(
    ("wulf", "rule"),
    [
        ({"weapon": "francisca"}, None),
        ({"weapon": "francisca", "shield": "round_shield"}, "GRP-3"),
        ({"weapon": "arming_sword", "shield": "round_shield"}, None),
        (DANE_AXE, "GRP-3"),
    ],
)
def test_grp_3_it_takes_a_free_hand_or_a_weapon_that_holds(wulf, rule):
    assert clinch(wulf).refusal("grab") == rule


def test_grp_3_with_a_weapon_in_hand_the_skill_is_armed_wrestling():
    skills = {"wrestling": (10, 60), "armed_wrestling": (2, 10)}
    roll = clinch(SWORD | skills, SWORD | skills | {"armed_wrestling": (1, 5)}).do("grab").roll()
    assert (roll.needed, roll.total) == (55, 40)


@pytest.mark.parametrize(("part", "rule", "parry"), [("arm", "GRP-3", 0), ("leg", None, -30)])
def test_grp_3_a_gripped_arms_weapon_neither_attacks_nor_parries(part, rule, parry):
    fray = clinch(BOXER, SWORD_WRESTLER).parry(30).grip(part)
    assert (fray.refusal("attack", "odo"), fray.do("strike").rule("ATK-3")) == (rule, parry)


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(("verb", "modifier"), [("throw", 60), ("hold", 60), ("disarm", 0)])
def test_grp_4_a_grip_is_followed_at_no_penalty(later, verb, modifier):
    fray = clinch(odo=SWORD)
    fray.do("grab")
    if later:
        fray.next_round()
    assert fray.do(verb).modifier == modifier


def test_grp_4_after_a_failed_grab_only_one_strike_at_minus_50():
    fray = clinch(WRESTLER | BOXER, SWORD)
    fray.do("grab", dice={"resistance": [99, 90]})
    assert [fray.refusal(verb) for verb in ("throw", "hold", "disarm", "attack", "grab")] == ["GRP-4"] * 5
    assert fray.do("strike").modifier == 10
    assert fray.refusal("strike") == "RND-3"


@pytest.mark.parametrize("die", [6, 50])
def test_grp_5_a_throw_is_an_attack_on_the_sweeps_table_and_ends_the_grip(die):
    report = clinch(odo={"db": 5}).grip().do("throw", dice={"attack": die})
    assert (report.total, report.roll().table, report.conditions()) == (die + 55, "sweeps", {"close"})
    assert die == 6 or report.roll("critical").table == "sweep"


def test_grp_6_a_hold_is_ob_less_db_with_no_position():
    fray = clinch(WRESTLER | post(180), {"db": 15, "conditions": ["prone"]}).grip()
    assert fray.do("hold", dice={"hold": [3, 20]}).total == -17 + 60 - 15


@pytest.mark.parametrize(
    ("totals", "conditions", "penalty"),
    [
        ((-60, -26), "gripping", 0),
        ((-25, 4), "", 0),
        ((5, 75), "gripped", 0),
        ((76, 90), "gripped held", -25),
        ((91, 110), "gripped held", -50),
        ((111, 175, 176), "gripped held immobilised", -75),
    ],
)
def test_grp_6_what_each_total_does(totals, conditions, penalty):
    for total in totals:
        fray = clinch().grip()
        assert hold(fray, total).conditions() == {"close", *conditions.split()}
        assert fray.do("manoeuvre", "odo", force=True).rule("GRP-6") == penalty


@pytest.mark.parametrize(("level", "rule"), [("held", None), ("locked", "GRP-3")])
def test_grp_6_a_locked_arm_is_useless(level, rule):
    fray = Fray(odo={"shield": "round_shield"}).grip("arm", level).lead(15, "odo")
    assert fray.refusal("grab", "odo") == rule


@pytest.mark.parametrize(("level", "rule"), [("gripped", None), ("held", "GRP-6")])
def test_grp_6_the_held_cannot_stand_up(level, rule):
    assert Fray(odo={"conditions": ["prone"]}).grip(hold=level).refusal("stand", "odo") == rule


@pytest.mark.parametrize(("total", "held"), [(5, True), (4, False)])
def test_grp_6_a_later_hold_lowers_the_level_only_on_4_or_less(total, held):
    assert ("held" in hold(clinch().grip(hold="held"), total).conditions()) == held


@pytest.mark.parametrize(("part", "useless"), [("arm", {"weapon_arm"}), ("leg", {"leg"}), ("body", set())])
def test_grp_6_at_176_the_joint_may_be_broken(part, useless):
    fray, weaker = clinch().grip(part), clinch().grip(part)
    hold(weaker, 175)
    assert weaker.refusal("break_joint") == "GRP-6"
    assert ("wulf", "break_joint") in hold(fray, 176).offers
    assert fray["odo"].hits == 100
    assert (fray.do("break_joint")["odo"].wounds.useless, fray["odo"].stunned) == (useless, True)
    assert fray.refusal("break_joint") == "GRP-6"


def test_grp_6_the_neck_kills_or_paralyses_as_the_gm_chooses():
    fray = clinch().grip("neck", "breakable")
    report = fray.trial("break_joint")
    assert ("dead" in report.conditions(), report.done.choices[0].by) == (True, None)
    assert fray.trial("break_joint", answers={"neck": "paralysed"}).conditions() & {"dead", "paralysed"} == {
        "paralysed"
    }


@pytest.mark.parametrize(("level", "penalty"), [("gripped", 0), ("held", 25), ("locked", 50), ("immobilised", 75)])
def test_grp_7_the_holder_resists_an_escape_made_at_full_ranks(level, penalty):
    fray = Fray({"wrestling": (5, 0), "db": 20}, WRESTLER).grip(hold=level)
    roll = fray.do("escape", "odo").roll()
    assert (roll.by, roll.needed, roll.total) == ("wulf", 65, 50 - 40 + penalty)
    assert ("gripped" in fray.conditions()) == (level == "immobilised")


@pytest.mark.parametrize("verb", ["strike", "drop", "manoeuvre", "disengage"])
def test_grp_7_the_immobilised_can_only_escape(verb):
    assert Fray(odo=DAGGER).grip(hold="immobilised").refusal(verb, "odo") == "GRP-7"


def test_grp_7_releasing_is_free():
    report = Fray().grip().do("release")
    assert (report["wulf"].activity, report.conditions()) == (100, {"close"})


@pytest.mark.parametrize("change", [{"stun": 1}, {"hits": 0}, {"add": ["asleep"]}])
def test_grp_7_a_grip_ends_with_its_holders_wits(change):
    assert "gripped" not in Fray().grip().do("adjust", **change).conditions()


def test_grp_7_or_when_its_holder_is_immobilised():
    fray = Fray(gui=post(45) | {"side": "franks"}).grip()
    assert "gripped" not in fray.do("adjust", "gui", target="wulf", grip="body", hold="immobilised").conditions()


@pytest.mark.parametrize("by", ["wulf", "odo"])
def test_grp_7_neither_walks_away(by):
    assert Fray().grip().refusal("move", by, to=(9, 9)) == "GRP-7"


LEVER = {"grab": 2, "throw": 15, "disarm": 1, "close_disarm": 2}


def test_grp_8_the_weapon_adds_to_grab_throw_and_disarm():
    fray = clinch(SWORD_WRESTLER, DAGGER | {"knives": (0, 0)}, book=arm(arming_sword=LEVER))
    assert fray.trial("grab").roll().needed == 50 + 44  # 12 levels
    assert fray.trial("disarm").roll().needed == 50 + 46  # 13 levels
    assert fray.grip().trial("throw").modifier == 75


def test_grp_8_it_needs_its_number_of_hands():
    book = arm(arming_sword=LEVER | {"wrestling_hands": 2})
    assert clinch(SWORD_WRESTLER, book=book).refusal("grab") is None
    fray = clinch(SWORD_WRESTLER | {"shield": "round_shield"}, DAGGER | {"knives": (0, 0)}, book=book)
    assert fray.refusal("grab") == "GRP-3"
    assert fray.trial("disarm").roll().needed == 50 + 42  # 11 levels: only its usual modifier


def test_grp_8_a_throw_may_grant_a_blow_at_minus_50():
    fray = clinch(SWORD_WRESTLER | {"long_blades": (14, 70)}).grip()
    assert fray.trial("throw", dice={"attack": 20, "follow_up": 15}).rolls == ["attack", "follow_up"]
    *_, blow, critical = fray.trial("throw", dice={"attack": [20, 90], "follow_up": 14}).done.rolls
    assert (blow.total, blow.table, critical.table) == (90 + 60 - 50, "broadsword", "puncture")
    assert "follow_up" not in clinch().grip().do("throw").rolls


def test_grp_9_a_silent_kill_grabs_the_neck_and_strikes_by_surprise():
    report = Fray(ASSASSIN, {"db": 10}).do("silent_kill")
    assert (report.rolls, report["wulf"].activity) == (["resistance", "attack", "critical"], 0)
    assert (report.roll().needed, report.modifier) == (90, -(40 + 20 + 50))
    assert (report.roll("attack").total, report.shift) == (150, 18)
    assert ("silenced" in report.conditions(), report["wulf"].grip.part) == (True, "neck")


def test_grp_9_a_failed_one_is_heard_and_an_aware_foe_allows_none():
    report = Fray(ASSASSIN).do("silent_kill", dice={"resistance": [99, 99, 2]})
    assert (report.rolls, report.told, report.conditions()) == (["resistance"], ["cries_out"], {"close"})
    assert Fray(ASSASSIN | post(0)).refusal("silent_kill") == "GRP-9"


@pytest.mark.parametrize(("part", "total", "silenced"), [("neck", 90, False), ("neck", 91, True), ("arm", 120, False)])
def test_grp_9_a_neck_hold_of_91_silences(part, total, silenced):
    assert ("silenced" in hold(clinch().grip(part), total).conditions()) == silenced


def test_grp_9_choking_takes_2_rounds_to_fell_and_12_to_kill():
    assert (
        Fray().grip("neck", "locked").refusal("choke") == Fray().grip("arm", "immobilised").refusal("choke") == "GRP-9"
    )
    fray = Fray().grip("neck", "immobilised")
    fray.do("choke")
    states = [fray.next_round().conditions() & {"unconscious", "dead"} for _ in range(12)]
    assert states == [set(), *[{"unconscious"}] * 10, {"dead"}]


def test_grp_9_letting_go_ends_the_choke():
    fray = Fray().grip("neck", "immobilised")
    fray.do("choke")
    fray.next_round()
    fray.do("release")
    assert fray.next_round().conditions() == {"close"}


def test_grp_10_a_holder_goes_down_with_its_foe_and_gains_no_prone_bonus():
    fray = Fray(DAGGER).grip()
    report = fray.do("take_down")
    assert (report["wulf"].prone, report.conditions()) == (True, {"prone", "gripped", "close"})
    assert fray.do("attack").modifier == 60 - 30


def test_grp_10_only_bare_hands_and_short_weapons_serve_on_the_ground():
    prone = {"conditions": ["prone"]}
    assert clinch(SWORD | prone, prone).refusal("attack") == "GRP-10"
    assert clinch(SWORD | prone, prone).refusal("strike") is None
    assert clinch(BOXER | prone, SWORD_WRESTLER | prone).parry(30).do("strike").rule("ATK-3") == 0
    assert clinch(BOXER | prone, DAGGER | prone).parry(30).do("strike").rule("ATK-3") == -30
    assert "follow_up" not in clinch(SWORD_WRESTLER | prone, prone).grip().do("throw").rolls
    assert (
        clinch(DANE_AXE | {"weapon": "francisca"} | prone, {"shield": "buckler"} | prone).refusal("hook_shield")
        == "GRP-10"
    )


def test_grp_3_a_weapon_in_a_gripped_or_useless_arm_takes_no_hold():
    fray = Fray(WRESTLER, SWORD_WRESTLER | {"shield": "round_shield"}, close=True).lead(15, "odo")
    assert fray.refusal("grab", "odo") is None
    assert fray.grip().refusal("grab", "odo") == "GRP-3"
    fray.do("adjust", "odo", release=True, useless=["weapon_arm"])
    assert fray.refusal("grab", "odo") == "GRP-3"


def test_grp_10_a_long_weapon_neither_levers_nor_disarms_on_the_ground():
    fray = Fray(SWORD_WRESTLER, DAGGER, book=arm(arming_sword=LEVER)).grip()
    assert (fray.trial("throw").rule("GRP-8"), fray.refusal("disarm")) == (15, None)
    fray.do("take_down")
    assert (fray.trial("throw").rule("GRP-8"), fray.refusal("disarm")) == (0, "GRP-10")


def test_grp_8_a_knife_that_follows_up_in_the_fist_still_stabs():
    book = arm(knife={"critical": "slash", "extra_critical": ""})
    fray = Fray({"weapon": "knife", "knives": (10, 20), "strike": (10, 100)}, book=book).grip()
    assert fray.do("throw", dice={"attack": [50, 50], "follow_up": 1}).criticals == ["A puncture"]

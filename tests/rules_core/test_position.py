"""POS: arcs, reach, the target's state, room, and free attacks."""

import pytest

from tests.rules_core.fray import BOW, DAGGER, DANE_AXE, SPEAR, SWORD, Fray, attack, post

AXE = {"weapon": "francisca", "axes": (10, 60)}
# Wulf faces south from (0, 2), so that his weapon side is to the west.
RIGHT, LEFT = {"at": (-0.9, 2)}, {"at": (0.9, 2)}
CORRIDOR = [{"a": (-1, -5), "b": (-1, 5)}, {"a": (1, -5), "b": (1, 5)}]


@pytest.mark.parametrize(
    ("bearing", "bonus"), [(0, 0), (70, 0), (-70, 0), (71, 15), (150, 15), (-150, 15), (151, 50), (180, 50)]
)
def test_pos_1_and_pos_2_arcs_and_their_bonus(bearing, bonus):
    assert attack(SWORD | post(bearing)).modifier == 60 + bonus


@pytest.mark.parametrize(("wulf", "reach"), [(DAGGER, 2.25), (SWORD, 2.25), (DANE_AXE, 2.75), (SPEAR, 3.65)])
def test_pos_1_reach(wulf, reach):
    assert Fray(wulf | post(0, reach)).refusal("attack") is None
    assert Fray(wulf | post(0, reach + 0.01)).refusal("attack") == "POS-1"


def test_pos_1_adjacent_tokens_are_always_in_reach():
    assert Fray(DAGGER | {"at": (3, 3), "facing": 225, "width": 3}, {"width": 3}).refusal("attack") is None


def test_pos_1_no_blow_goes_through_a_wall():
    assert Fray(SWORD, scene={"walls": [{"a": (-2, 1), "b": (2, 1)}]}).refusal("attack") == "POS-1"


def test_pos_2_missiles_gain_nothing_from_the_arc():
    assert Fray(BOW | post(180, 20)).do("shoot").modifier == 80


@pytest.mark.parametrize(("wulf", "verb"), [(SWORD, "attack"), (BOW | post(0, 10), "shoot")])
@pytest.mark.parametrize(
    ("conditions", "bonus"),
    [
        (["stunned"], 20),
        (["downed"], 30),
        (["prone"], 50),
        (["motionless"], 100),
        (["asleep"], 100),
        (["stunned", "downed"], 30),
        (["stunned", "prone", "motionless"], 100),
    ],
)
def test_pos_3_the_highest_state_counts(wulf, verb, conditions, bonus):
    assert Fray(wulf, {"conditions": conditions}).do(verb).rule("POS-3") == bonus


def test_pos_3_it_adds_to_the_arc():
    assert attack(SWORD | post(180), {"conditions": ["stunned"]}).modifier == 60 + 50 + 20


def test_pos_3_beyond_10_m_a_prone_target_is_harder_to_shoot():
    assert Fray(BOW | post(0, 10.1), {"conditions": ["prone"]}).do("shoot").rule("POS-3") == -20


def test_pos_3_fighting_prone():
    fray = Fray(SWORD)
    fray.do("go_prone")
    assert fray.do("attack").modifier == 30
    assert Fray(DANE_AXE | {"conditions": ["prone"]}).refusal("attack") == "POS-3"


@pytest.mark.parametrize(
    ("wulf", "allies", "penalty"),
    [
        (AXE, [RIGHT], -20),
        (AXE, [LEFT], 0),
        (AXE | {"left_handed": True}, [LEFT], -20),
        (AXE, [{"at": (-0.95, 2)}], 0),
        (AXE, [{"at": (0, 2.9)}], 0),
        (AXE, [RIGHT | {"side": "franks"}], 0),
        (DANE_AXE, [LEFT], -20),
        (DANE_AXE, [LEFT, RIGHT], -50),
        (SWORD, [RIGHT], -5),
        ({"weapon": "halberd"}, [LEFT, RIGHT], -12),
    ],
)
def test_pos_4_allies_crowd_a_swing(wulf, allies, penalty):
    assert attack(wulf, **{f"ally{index}": ally for index, ally in enumerate(allies)}).rule("POS-4") == penalty


@pytest.mark.parametrize(("wulf", "penalty"), [(DANE_AXE, -50), (SWORD, -5), (AXE, 0)])
def test_pos_4_so_does_a_corridor(wulf, penalty):
    assert attack(wulf, scene={"walls": CORRIDOR}).rule("POS-4") == penalty


def circled(**changes):
    fray = Fray(SWORD, SWORD, eric=SWORD | post(90)).parry(30)
    fray.do("move", path=[(-2, 0)], to=(0, -2), facing=0, activity=0)
    fray.do("adjust", "odo", **changes)
    return fray


def test_pos_5_walking_round_a_man_gains_nothing_but_a_second_attacker_does():
    fray = circled()
    assert (fray.trial("attack").modifier, fray.trial("attack", "eric").modifier) == (30, 75)
    assert fray.trial("attack", "odo").rule("SKL-6") == 0


@pytest.mark.parametrize("condition", ["stunned", "prone", "downed"])
def test_pos_5_the_stunned_and_the_fallen_do_not_turn(condition):
    assert circled(add=[condition]).do("attack").rule("POS-2") == 50


def test_pos_5_nor_do_the_gripped_or_those_who_have_lost_their_foe():
    fray = circled()
    fray.do("adjust", "eric", target="odo", grip="leg")
    assert fray.do("attack").rule("POS-2") == 50
    assert Fray(SWORD | post(180), SWORD).parry(30).do("attack").rule("POS-2") == 50


@pytest.mark.parametrize(("facing", "bonus"), [(0, 0), (180, 50)])
def test_pos_6_leaving_offers_one_free_attack_from_the_rear_if_it_turns(facing, bonus):
    fray = Fray(SWORD)
    fray.do("attack", dice={"attack": 6})
    report = fray.do("move", "odo", to=(0, -6), facing=facing)
    assert (report.offers, report.rolls, report["odo"].hits) == ([("wulf", "attack")], [], 100)
    assert fray.do("attack").modifier == 60 + bonus
    assert fray.refusal("attack") == "RND-3"


def test_pos_6_it_costs_neither_activity_nor_the_rounds_attack():
    fray = Fray(SWORD, gui={"at": (1, 0.5), "side": "franks"})
    fray.do("move", "odo", to=(0, -6))
    assert fray.do("attack")["wulf"].activity == 100
    assert fray.refusal("attack", target="gui") is None


def test_pos_6_none_within_reach_or_from_a_foe_who_does_not_perceive():
    assert Fray(SWORD).do("move", "odo", to=(1, 0.5)).offers == []
    assert Fray(SWORD | {"facing": 0}).do("move", "odo", to=(0, -6)).offers == []


@pytest.mark.parametrize(("lead", "offers"), [(0, [("wulf", "attack")]), (10, [])])
def test_pos_6_picking_up_or_standing_at_close_range_needs_an_opening(lead, offers):
    fray = Fray(SWORD, SWORD).lead(lead, "odo")
    fray.do("drop", "odo")
    assert fray.do("pick_up", "odo").offers == offers
    assert Fray(SWORD, {"conditions": ["prone"]}, close=True).lead(lead, "odo").do("stand", "odo").offers == offers


def test_pos_6_standing_at_melee_range_is_safe():
    assert Fray(SWORD, {"conditions": ["prone"]}).do("stand", "odo").offers == []


def test_pos_6_stooping_first_does_not_cheat_the_foe_of_its_blow_at_a_runner():
    fray = Fray(SWORD, SWORD)
    fray.do("drop", "odo")
    fray.do("pick_up", "odo")
    assert fray.do("move", "odo", to=(0, -10), facing=180).offers == [("wulf", "attack")]
    report = fray.do("attack", dice={"attack": 6})
    assert (report.rule("POS-2"), report["wulf"].activity) == (50, 100)
    assert fray.refusal("attack") == "POS-1"

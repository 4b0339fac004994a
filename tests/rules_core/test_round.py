"""RND: initiative, stances, activity and the round's end."""

import pytest

from rules_core import legal_actions
from rules_core.book.tables import Critical
from tests.rules_core.fray import BOW, SWORD, WRESTLER, Fray, post, rulebook

MISS = {"attack": 6}


def initiative(wulf, odo=None, **setting):
    return Fray(wulf, odo, started=False, **setting).do("round", dice={"wulf.initiative": [6, 7]}).total


def wounded_by(entry, odo=SWORD):
    return Fray(SWORD, odo, book=rulebook(criticals=entry))


def rounds_with(fray, condition):
    """Counting the one in progress."""
    rounds = 0
    while condition in fray.conditions():
        fray.next_round()
        rounds += 1
    return rounds


def test_rnd_1_initiative():
    assert initiative({"quickness": 4, "awareness": (25, 90)}) == 19


def test_rnd_1_weapon_and_shield_modify_it():
    book = rulebook({"weapons": {"arming_sword": {"initiative": -1}}, "shields": {"buckler": {"initiative": -3}}})
    assert initiative(SWORD | {"shield": "buckler"}, SWORD, book=book) == 9


def test_rnd_1_it_is_rolled_every_round_and_by_a_newcomer():
    fray = Fray()
    assert fray.do("round", dice={"odo.initiative": [10, 10]})["odo"].turn.initiative == 20
    joined = fray.do("join", fighter={"id": "eric", "side": "saxons"}, dice={"eric.initiative": [1, 2]})
    assert (joined["eric"].turn.initiative, joined["odo"].turn.initiative) == (3, 20)


@pytest.mark.parametrize(("lead", "db"), [(0, 0), (1, -10)])
def test_rnd_1_having_the_initiative_takes_a_strictly_higher_score(lead, db):
    assert Fray({"weapon": "dagger"}, SWORD).lead(lead, "odo").do("attack").rule("RNG-1") == db


def test_rnd_2_a_stance_carries_over_from_before_the_fight():
    fray = Fray(SWORD, SWORD, started=False).parry(25)
    fray.next_round()
    fray.next_round()
    assert fray.do("attack").rule("ATK-3") == -25


@pytest.mark.parametrize("attacker", ["wulf", "odo"])
def test_rnd_2_a_stance_locks_at_the_first_blow_given_or_taken(attacker):
    fray = Fray(SWORD, SWORD).parry(10).parry(20)
    fray.do("attack", attacker, dice=MISS)
    assert fray.refusal("stance", "odo", parry=30, target="wulf") == "RND-2"
    fray.next_round()
    assert fray.refusal("stance", "odo", parry=30, target="wulf") is None


def test_rnd_2_a_choice_that_changes_initiative_waits_for_the_next_roll():
    both = SWORD | {"off_hand": "dagger", "knives": (10, 50), "long_blades_and_knives": (10, 50)}
    fray = Fray(SWORD, both).parry(20)
    fray.do("stance", "odo", pair_bonus="initiative")
    assert fray.trial("attack").rule("TWO-2") == -10
    assert fray.next_round().rule("TWO-2", "odo.initiative") == 1
    assert fray.trial("attack").rule("TWO-2") == 0


def test_rnd_2_a_parry_with_no_foe_goes_to_the_first_perceived_attacker():
    fray = Fray(SWORD, SWORD, eric=SWORD | post(60), finn=SWORD | post(180)).parry(30, target=None)
    assert fray.do("attack", "finn", dice=MISS).rule("ATK-3") == 0
    assert fray.do("attack", "eric", dice=MISS).rule("ATK-3") == -30
    assert fray.do("attack", dice=MISS).rule("ATK-3") == 0
    fray.next_round()
    assert fray.do("attack").rule("ATK-3") == -30


def test_rnd_2_so_does_a_parry_whose_foe_is_down():
    fray = Fray(SWORD, SWORD, eric=SWORD | post(60)).parry(30)
    assert fray.trial("attack", "eric").rule("ATK-3") == 0
    fray.do("adjust", hits=0)
    assert fray.trial("attack", "eric").rule("ATK-3") == -30


def test_rnd_2_turn_order_is_not_enforced():
    assert Fray(SWORD, SWORD).lead(9, "odo").refusal("attack") is None


@pytest.mark.parametrize(
    ("wulf", "verb", "activity", "penalty", "left"),
    [
        (SWORD, "attack", None, 0, 0),
        (SWORD, "attack", 75, -25, 25),
        (SWORD, "attack", 60, -40, 40),
        (BOW, "shoot", None, 0, 40),
        (BOW, "shoot", 30, -30, 70),
    ],
)
def test_rnd_3_an_attack_costs_a_point_for_each_point_of_activity_spared(wulf, verb, activity, penalty, left):
    report = Fray(wulf).do(verb, activity=activity)
    assert (report.rule("RND-3"), report["wulf"].activity) == (penalty, left)


@pytest.mark.parametrize(
    ("wulf", "verb", "activity"),
    [(SWORD, "attack", 59), (SWORD, "attack", 101), (BOW, "shoot", 29), (BOW, "shoot", 61)],
)
def test_rnd_3_an_attack_stays_within_its_bounds(wulf, verb, activity):
    assert Fray(wulf).refusal(verb, activity=activity) == "RND-3"


def test_rnd_3_an_attack_takes_what_is_left_if_that_is_enough():
    fray = Fray({"carried": ["arming_sword", "dagger"]})
    fray.do("draw")
    assert fray.trial("attack").rule("RND-3") == -20
    fray.do("change_weapon")
    assert (fray["wulf"].kit.weapon, fray["wulf"].kit.carried) == ("dagger", ("arming_sword",))
    assert fray.refusal("attack") == "RND-3"


def test_rnd_3_handling_gear():
    fray = Fray(SWORD | {"carried": ["dagger"]})
    assert fray.trial("change_weapon")["wulf"].activity == 50
    assert (fray.do("drop")["wulf"].kit.weapon, fray["wulf"].activity) == (None, 100)
    assert (fray.do("pick_up")["wulf"].kit.weapon, fray["wulf"].activity) == ("arming_sword", 70)
    assert (fray.do("draw")["wulf"].kit.off_hand, fray["wulf"].activity) == ("dagger", 50)
    assert fray.encounter.ground == ()


def test_rnd_3_standing_mounting_and_dismounting():
    assert Fray({"conditions": ["prone"]}).do("stand")["wulf"].activity == 50
    fray = Fray({"gait": "halt"})
    assert (fray.do("dismount")["wulf"].mount, fray["wulf"].activity) == (None, 50)
    assert (fray.do("mount", target="wulf_horse")["wulf"].mount, fray["wulf"].activity) == ("wulf_horse", 0)


@pytest.mark.parametrize("verb", ["attack", "shoot", "disarm", "unhorse", "grab"])
def test_rnd_3_one_offensive_action_a_round(verb):
    fray = Fray({"weapon": "francisca"}, SWORD | {"gait": "halt"}, close=verb == "grab").lead(15)
    assert fray.refusal(verb) is None
    fray.do("disarm", dice={"resistance": 90})
    assert fray.refusal(verb) == "RND-3"


@pytest.mark.parametrize("verb", ["throw", "hold", "disarm"])
def test_rnd_3_wrestling_costs_a_flat_50_once_a_round(verb):
    fray = Fray(WRESTLER, SWORD).grip()
    report = fray.do(verb, dice={"resistance": 90} if verb == "disarm" else {})
    assert (report.rule("RND-3"), report["wulf"].activity) == (0, 50)
    assert fray.grip().refusal(verb) == "RND-3"


def test_rnd_3_so_do_a_grab_an_escape_and_a_shield_hook():
    assert Fray(WRESTLER, close=True).lead(15).do("grab")["wulf"].activity == 50
    fray = Fray(WRESTLER).grip()
    assert (fray.do("escape", "odo")["odo"].activity, fray.refusal("escape", "odo")) == (50, "RND-3")
    fray = Fray({"weapon": "francisca"}, {"shield": "round_shield"}).lead(10)
    assert (fray.do("hook_shield")["wulf"].activity, fray.refusal("hook_shield")) == (50, "RND-3")


def test_rnd_3_a_moves_own_activity_replaces_its_cost():
    fray = Fray()
    assert fray.do("move", to=(0, 12), activity=0)["wulf"].activity == 100
    assert fray.do("move", to=(0, 15), activity=20)["wulf"].activity == 80
    assert fray.refusal("move", to=(0, 20), activity=81) == "RND-3"
    assert fray.next_round()["wulf"].activity == 100


@pytest.mark.parametrize(("wulf", "verb"), [(SWORD, "attack"), (BOW, "shoot")])
@pytest.mark.parametrize(("timing", "modifier"), [("snap", -20), ("normal", 0), ("deliberate", 10)])
def test_rnd_4_snap_and_deliberate(wulf, verb, timing, modifier):
    assert Fray(wulf).do(verb, timing=timing).rule("RND-4") == modifier


def test_rnd_5_bleeding_comes_at_each_end_of_round_before_stun_passes():
    fray = wounded_by(Critical(bleeding=3, stun=1))
    assert fray.do("attack")["odo"].hits == 90
    assert fray.next_round().told == ["bleeds", "recovers"]
    assert (fray["odo"].hits, fray.next_round()["odo"].hits) == (87, 84)


def test_rnd_5_an_effect_counts_this_round_only_if_its_bearer_had_not_acted():
    early, late = wounded_by(Critical(stun=2)), wounded_by(Critical(stun=2))
    late.do("attack", "odo", dice=MISS)
    early.do("attack")
    late.do("attack")
    assert (rounds_with(early, "stunned"), rounds_with(late, "stunned")) == (2, 3)


def test_rnd_5_the_worst_stun_passes_first():
    fray = wounded_by(Critical(stun=1, must_parry=1))
    fray.do("attack")
    assert fray.next_round().conditions() == {"must_parry"}
    assert fray.next_round().conditions() == set()


def test_rnd_5_a_timed_penalty_runs_out():
    fray = wounded_by(Critical(penalty=-15, penalty_rounds=2))
    fray.do("attack")
    fray.next_round()
    assert fray.trial("attack", "odo").modifier == 45
    fray.next_round()
    assert fray.trial("attack", "odo").modifier == 60


def test_rnd_5_an_attackers_bonus_lasts_through_its_next_round():
    fray = wounded_by(Critical(bonus=20))
    fray.do("attack")
    fray.next_round()
    assert fray.trial("attack").modifier == 80
    fray.next_round()
    assert fray.trial("attack").modifier == 60


def test_rnd_6_surrender_drops_the_weapons_and_ends_ones_fight():
    fray = Fray(SWORD, SWORD | {"off_hand": "dagger"})
    fray.do("surrender", "odo")
    assert [lying.item for lying in fray.encounter.ground] == ["arming_sword", "dagger"]
    assert (fray.conditions(), fray.refusal("pick_up", "odo")) == ({"surrendered"}, "RND-6")


def test_rnd_6_flight_offers_a_blow_in_the_back_and_then_none():
    fray = Fray(SWORD, SWORD)
    assert fray.do("flee", "odo").offers == [("wulf", "attack")]
    assert fray.do("attack").rule("POS-2") == 50
    assert fray.refusal("attack") == "RND-6"


def test_rnd_6_a_mount_flees_with_its_rider_and_nobody_flees_a_grip():
    assert "fled" in Fray(odo={"gait": "trot"}).do("flee", "odo").conditions("odo_horse")
    assert Fray().grip().refusal("flee", "odo") == "GRP-7"


@pytest.mark.parametrize("fields", [{"target": None}, {"target": "wulf"}, {"target": "nobody"}, {"by": "nobody"}])
def test_rnd_7_an_action_needs_an_actor_and_another_for_target_even_forced(fields):
    assert Fray(SWORD).refusal("attack", force=True, **fields) == "RND-7"


def test_rnd_7_before_the_fight_only_blows_are_counted():
    fray = Fray({"carried": ["arming_sword"]}, started=False)
    assert fray.do("draw")["wulf"].activity == 100
    fray.do("attack")
    assert fray.refusal("attack") == "RND-3"
    fray.next_round()
    assert fray.refusal("attack") is None


def test_rnd_3_the_menu_names_the_item_and_offers_either_empty_hand():
    fray = Fray(SWORD | {"carried": ["dagger", "langseax"]})
    fray.do("drop")
    menu = {entry.action.verb: entry for entry in legal_actions(fray.encounter, "wulf", None, fray.book)}
    items = [menu[verb].action.item for verb in ("draw", "change_weapon", "pick_up")]
    assert items == ["dagger", "dagger", "arming_sword"]
    assert menu["draw"].options == {"item": ("dagger", "langseax"), "hand": ("main", "off")}


def test_rnd_7_the_victim_of_an_ambush_has_one_try_at_getting_away():
    fray = Fray(WRESTLER, started=False).grip()
    assert fray.do("escape", "odo")["odo"].activity == 50
    assert fray.refusal("escape", "odo") == "RND-3"
    fray = Fray(SWORD, started=False)
    assert fray.do("disengage", "odo")["odo"].activity == 0
    assert fray.refusal("disengage", "odo") == "AWR-3"


def test_rnd_2_a_parry_that_went_to_an_attacker_moves_on_when_that_one_is_down():
    fray = Fray(SWORD, SWORD, gui=SWORD | post(45), hal=SWORD | post(-45)).parry(30, target=None)
    assert fray.do("attack", dice=MISS).rule("ATK-3") == -30
    assert fray.trial("attack", "gui", dice=MISS).rule("ATK-3") == 0
    fray.do("adjust", add=["dead"])
    assert fray.do("attack", "gui", dice=MISS).rule("ATK-3") == -30
    assert fray.do("attack", "hal", dice=MISS).rule("ATK-3") == 0


@pytest.mark.parametrize("by", ["odo", "odo_horse"])
@pytest.mark.parametrize("seized", ["odo", "odo_horse"])
def test_rnd_6_horse_and_rider_cannot_flee_while_either_is_gripped(by, seized):
    fray = Fray(WRESTLER, {"gait": "halt"})
    fray.do("adjust", target=seized, grip="leg")
    assert fray.refusal("flee", by) == "GRP-7"

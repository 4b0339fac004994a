"""What docs/tactics.md says that a fighter chooses, one situation at a time. `a` stands at the origin, facing north."""

import math

import pytest
from msgspec.structs import replace

from bridge.scenario import parse_scenario
from bridge.tactics import Orders, declare, intend, take_offer
from bridge.text import Speaker
from rules_core import Rulebook, read_action
from rules_core.menu import at_rest
from rules_core.state.fighter import FreeAttack, Grip, Stance, Turn
from rules_core.state.wounds import Effect, Wounds

BOOK = Rulebook.standard()
AHEAD = "at = [0, 1.5], facing = 180"


def fight(*lines, **changes):
    """Round 1, all aware and with one initiative. A line is an id, which begins with its side, a preset and TOML."""
    parts = [(*line.split(" ", 2), "")[:3] for line in lines]
    text = "\n".join(
        f'fighters.{key} = {{ side = "{key[0]}", preset = "{preset}"{more and ", " + more} }}'
        for key, preset, more in parts
    )
    encounter = parse_scenario(text, BOOK).encounter
    fighters = {
        key: replace(each, **{"turn": Turn(10, 150), **changes.get(key, {})})
        for key, each in encounter.fighters.items()
    }
    return at_rest(replace(encounter.with_fighters(fighters), round=1), BOOK)


def turn(view, **orders):
    return intend(view, "a", Orders(**orders))


def verbs(intention):
    return [action.verb for action in intention.actions if action.verb not in ("face", "stance")]


def stance(view, **orders):
    return declare(view, "a", Orders(**orders)).actions[-1]


LEADS = {"turn": Turn(30, 150)}


def test_with_no_foe_in_view_it_does_nothing_but_go_to_its_post():
    view = fight("a huscarl", "b huscarl at = [0, -30]")
    assert (declare(view, "a", Orders()), turn(view)) == (None, None)
    assert turn(view, post=(9, 0)).actions[0].to == (9, 0)


def helper(friend_at="[0, -20]", **friend):
    """Behind `a`, its friend fights `b`."""
    lines = "a huscarl", f"a2 huscarl at = {friend_at}, facing = 180", "b huscarl at = [0, -21.5]"
    return fight(*lines, a2={"stance": Stance(foe="b"), **friend})


def test_with_no_foe_in_view_it_turns_to_a_friend_who_fights_and_goes_to_help():
    assert stance(helper()).facing == 180
    intention = turn(helper())
    assert (intention.reason, intention.target) == ("reason.joins", "a2")
    assert math.dist(intention.actions[-1].to, (0, -20)) <= 1.5


@pytest.mark.parametrize(
    ("view", "tactic"),
    [
        (helper(), "hold"),
        (helper(), "guard"),
        (helper("[0, -41]"), None),
        (helper(stance=Stance()), None),
        (helper(conditions=frozenset({"hidden"})), None),
    ],
)
def test_it_stays_if_told_to_or_if_the_friend_is_far_off_idle_or_hiding(view, tactic):
    assert (declare(view, "a", Orders(tactic)), turn(view, tactic=tactic)) == (None, None)


@pytest.mark.parametrize(("metres", "deeds"), [(5, ["move", "attack"]), (25, ["move"])])
def test_it_leaves_a_melee_for_the_foe_named_in_its_orders(metres, deeds):
    view = fight("a huscarl", f"b huscarl {AHEAD}", f"b2 huscarl at = [{metres}, {metres}]")
    intention = turn(view, foe="b2")
    assert (verbs(intention), intention.target) == (deeds, "b2")


def test_it_fights_whoever_is_at_hand_if_it_may_not_go_to_the_foe_named():
    intention = turn(fight("a huscarl", f"b huscarl {AHEAD}", "b2 huscarl at = [6, 0]"), foe="b2", tactic="hold")
    assert (verbs(intention), intention.target) == (["attack"], "b")


def test_it_goes_for_an_attacker_that_it_cannot_see():
    assert turn(fight("a huscarl", "b english_longbowman at = [0, -60]", a={"attacked_by": {"b": 1}})).target == "b"


def test_it_closes_on_a_spear_and_says_why():
    intention = turn(fight("a cutthroat", f"b saxon_spearman {AHEAD}", a=LEADS))
    assert verbs(intention)[0] == "close"
    assert intention.said(Speaker("en", BOOK)) == "closes on Someone, whose spear is poor at close range"


def test_a_spear_opens_the_range_again():
    ties = {"a": {**LEADS, "close": frozenset("b")}, "b": {"close": frozenset("a")}}
    assert verbs(turn(fight("a saxon_spearman carried = []", f"b cutthroat {AHEAD}", **ties)))[0] == "open"


def test_it_splits_a_parry_between_two_foes():
    view = fight("a huscarl", "b huscarl at = [-1, 1.5]", "b2 huscarl at = [1, 1.5]")
    declared = stance(view, parry_share=100)
    assert (declared.parry, list(declared.split.values())) == (85, [42])


def test_a_master_parries_more_than_a_novice_and_neither_against_the_stunned():
    def parry(ob, more=""):
        return stance(fight(f"a huscarl skills.axes = [20, {ob}]", f"b swiss_halberdier {AHEAD}{more}")).parry

    assert parry(170) > parry(70)
    assert parry(170, ', conditions = ["stunned"]') == 0


def test_bare_hands_parry_with_everything_to_earn_an_opening():
    assert stance(fight("a wrestler", f"b huscarl {AHEAD}")).parry == 90


def test_it_gets_behind_a_foe_who_faces_its_friend():
    view = fight("a viking_raider", "a2 huscarl at = [0, 3]", "b viking_raider at = [0, 4.5], facing = 180")
    intention = turn(view)
    assert (intention.reason, verbs(intention)) == ("reason.takes_rear", ["move", "attack"])
    assert intention.actions[0].to[1] > 6


def test_it_joins_a_friend_rather_than_take_on_a_fresh_foe():
    foes = "b huscarl at = [-4, 4], facing = 180", "b2 huscarl at = [4, 4], facing = 180"
    assert turn(fight("a huscarl", "a2 huscarl at = [4, 2.5]", *foes)).target == "b2"


def test_an_opening_on_a_foe_whom_it_can_hardly_hurt_goes_to_a_disarm():
    foe = f"b man_at_arms {AHEAD}"
    assert verbs(turn(fight("a sword_and_buckler", foe))) == ["attack"]
    assert verbs(turn(fight("a sword_and_buckler", foe, a={"clean_parries": {"b": 2}})))[-1] == "disarm"


def test_a_hook_pulls_a_halted_rider_down():
    rider = 'b man_at_arms mount = "bh", at = [0, 3], facing = 180, weapon = "", carried = []'
    view = fight('a swiss_halberdier weapon = "guisarme"', rider, "bh destrier armour = 20", a=LEADS)
    assert verbs(turn(view)) == ["unhorse"]


RIDER = 'b norman_knight mount = "bh", at = [0, 60], facing = 180', "bh destrier"


def test_spearmen_lock_shields_brace_and_wait_for_a_rider():
    view = fight("a saxon_spearman", "a2 saxon_spearman at = [1.5, 0]", *RIDER)
    wall, braced = declare(view, "a", Orders()).actions
    assert (wall.formation, braced.braced, turn(view)) == ("wall", True, None)


def test_a_loose_spearman_goes_to_a_friends_shoulder():
    intention = turn(fight("a saxon_spearman", "a2 saxon_spearman at = [6, 0]", *RIDER))
    assert (verbs(intention), intention.actions[0].to) == (["move", "form_wall"], pytest.approx((4.5, 0)))


def test_a_rider_too_near_for_a_charge_wheels_first():
    assert verbs(turn(fight('a norman_knight mount = "ah"', "ah destrier", "b huscarl at = [0, 8]"))) == [
        "move",
        "charge",
    ]


def test_a_shield_is_for_sheltering_when_it_must_hold_under_fire():
    assert verbs(turn(fight("a viking_raider", "b english_longbowman at = [0, 40]"), tactic="hold")) == ["shelter"]


@pytest.mark.parametrize(("metres", "aids"), [(40, True), (9, False)])
def test_it_binds_a_friends_wounds_if_no_foe_can_fall_on_it(metres, aids):
    bleeding = {"wounds": Wounds(105, (Effect("injury", bleeding=5),))}
    view = fight("a roman_legionary", "a2 huscarl at = [4, 0]", f"b huscarl at = [0, {metres}]", a2=bleeding)
    assert (verbs(turn(view)) == ["move", "first_aid"]) == aids


@pytest.mark.parametrize(("metres", "verb"), [(1.5, "disengage"), (9, "flee")])
def test_the_rank_and_file_do_not_face_steel_with_bare_hands(metres, verb):
    levy = fight("a peasant_levy")["a"]
    empty = {"kit": replace(levy.kit, weapon=None, carried=())}
    assert verbs(turn(fight("a peasant_levy", f"b huscarl at = [0, {metres}]", a=empty))) == [verb]


@pytest.mark.parametrize(("claws", "bite", "chosen"), [(90, 40, "claw"), (40, 90, "bite")])
def test_a_beast_makes_its_best_attack(claws, bite, chosen):
    attacks = f'attacks = [{{ table = "claw", bonus = {claws} }}, {{ table = "bite", bonus = {bite} }}]'
    assert turn(fight(f"a bear {attacks}", f"b huscarl {AHEAD}")).actions[-1].attack == chosen


def test_told_to_subdue_it_subdues_even_with_a_free_attack():
    view = fight(
        "a huscarl", f"b cutthroat {AHEAD}", a={"turn": Turn(10, 150, free_attacks=(FreeAttack("POS-6", "b"),))}
    )
    offer = read_action({"do": "attack", "by": "a", "target": "b", "free": True})
    assert turn(view, tactic="subdue").actions[-1].subdue
    assert take_offer(view, offer, Orders("subdue")).subdue


@pytest.mark.parametrize(("tactic", "verb"), [("grapple", "break_joint"), ("subdue", "choke")])
def test_told_to_subdue_it_breaks_no_neck(tactic, verb):
    grip = Grip("b", "neck", "breakable")
    ties = {"a": {"grip": grip, "close": frozenset("b")}, "b": {"gripped_by": {"a": grip}, "close": frozenset("a")}}
    assert verbs(turn(fight("a wrestler", f"b cutthroat {AHEAD}", **ties), tactic=tactic)) == [verb]


def test_a_guard_stands_between_its_ward_and_a_far_foe_and_meets_a_near_one():
    def guarding(metres):
        view = fight("a huscarl", "a2 peasant_levy at = [5, 0]", f"b huscarl at = [5, {metres}]")
        return turn(view, tactic="guard", ward="a2")

    assert [action.to for action in guarding(30).actions] == [pytest.approx((5, 1.6))]
    assert verbs(guarding(6)) == ["move", "attack"]


def test_it_leaves_the_gms_rulings_to_the_gm():
    ruling = read_action({"do": "adjust", "by": "a", "add": ["dead"]})
    assert take_offer(fight("a huscarl", f"b huscarl {AHEAD}"), ruling, Orders()) is None

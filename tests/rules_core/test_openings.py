"""OPN: openings, and what each allows."""

import pytest

from tests.rules_core.fray import BOW, SWORD, Fray, post

AXE_AND_SHIELD = {"weapon": "francisca", "axes": (10, 60), "shield": "round_shield", "round_shields": (0, 0)}


def parried(die, **odo):
    """Wulf attacks at +60 against a parry of 30, and needs 70."""
    fray = Fray(SWORD, SWORD | odo).parry(30)
    fray.do("attack", dice={"attack": die})
    return fray


@pytest.mark.parametrize(
    ("die", "db", "openings"),
    [(40, 0, ()), (39, 0, ("clean_parry",)), (10, 0, ("clean_parry",)), (9, 0, ()), (39, 30, ()), (2, -60, ())],
)
def test_opn_1_a_parry_is_clean_when_it_alone_kept_harm_off(die, db, openings):
    assert parried(die, db=db).openings("odo", "wulf") == openings


def test_opn_1_a_fumble_gives_none():
    fray = Fray(SWORD | {"long_blades": (10, 90)}, SWORD).parry(30)
    fray.do("attack", dice={"attack": 2})
    assert fray.openings("odo", "wulf") == ()


def test_opn_1_nor_does_a_parried_missile():
    fray = Fray(BOW | post(0, 20), SWORD | {"shield": "buckler"}).parry(60)
    assert fray.do("shoot").total == 65
    assert fray.openings("odo", "wulf") == ()


def test_opn_1_it_holds_against_one_foe_to_the_end_of_the_next_round():
    fray = parried(30)
    fray.do("join", fighter={"id": "eric", "side": "saxons", "place": {"x": 1, "y": 2, "facing": 180}})
    assert fray.openings("odo", "eric") == ()
    fray.next_round()
    assert fray.openings("odo", "wulf") == ("clean_parry",)
    fray.next_round()
    assert fray.openings("odo", "wulf") == ()


@pytest.mark.parametrize("verb", ["grab", "disarm", "hook_shield", "unhorse"])
def test_opn_1_closing_does_not_spend_it_but_these_do(verb):
    fray = Fray({"weapon": "francisca"}, AXE_AND_SHIELD | {"gait": "halt"})
    fray.do("adjust", target="odo", opening=True)
    assert fray.do("close")["wulf"].clean_parries
    fray.do(verb)
    assert "clean_parry" not in fray.openings()


def test_opn_1_it_is_kept_when_another_opening_serves():
    fray = parried(30).lead(10, "odo")
    fray.do("disarm", "odo")
    assert "clean_parry" in fray.openings("odo", "wulf")


def test_opn_2_an_unperceived_fighter_has_an_opening():
    assert (Fray(post(180)).openings(), Fray(post(0)).openings()) == (("unaware",), ())


@pytest.mark.parametrize(
    ("verb", "lead", "rule"),
    [
        ("close", 10, "RNG-2"),
        ("open", 10, "RNG-2"),
        ("disarm", 10, "DIS-1"),
        ("hook_shield", 10, "OPT-2"),
        ("grab", 15, "GRP-3"),
        ("unhorse", 15, "MNT-3"),
    ],
)
def test_opn_3_the_lead_that_each_action_needs(verb, lead, rule):
    fray = Fray({"weapon": "francisca"}, AXE_AND_SHIELD | {"gait": "halt"}, close=verb in ("open", "grab"))
    assert fray.lead(lead - 1).refusal(verb) == rule
    assert fray.lead(lead).refusal(verb) is None


@pytest.mark.parametrize(
    ("verb", "allowed"),
    [("close", True), ("open", True), ("grab", True), ("unhorse", True), ("disarm", False), ("hook_shield", False)],
)
def test_opn_2_what_being_unperceived_allows(verb, allowed):
    wulf = {"weapon": "francisca"} | post(180)
    fray = Fray(wulf, AXE_AND_SHIELD | {"gait": "halt"}, close=verb in ("open", "grab"))
    assert (fray.refusal(verb) is None) == allowed


@pytest.mark.parametrize("verb", ["disarm", "hook_shield"])
def test_opn_3_a_grip_stands_for_a_lead_to_disarm_or_hook(verb):
    assert Fray({"weapon": "francisca"}, AXE_AND_SHIELD).grip().refusal(verb) is None


@pytest.mark.parametrize("condition", ["stunned", "asleep", "unconscious"])
@pytest.mark.parametrize("verb", ["close", "open", "disarm", "hook_shield", "grab"])
def test_opn_4_the_stunned_and_the_helpless_offer_every_opening(condition, verb):
    fray = Fray({"weapon": "francisca"}, AXE_AND_SHIELD)
    fray.do("adjust", "odo", add=[condition])
    fray.do("adjust", target="odo", close=verb in ("open", "grab"))
    assert fray.refusal(verb) is None


def test_opn_4_so_does_the_immobilised_to_anybody():
    assert Fray(odo=SWORD, eric=SWORD | post(60)).grip(hold="immobilised").refusal("disarm", "eric") is None


def test_opn_4_stun_halves_the_parry():
    fray = Fray(SWORD, SWORD | {"conditions": ["stunned"]}).parry(45)
    assert fray.do("attack").modifier == 60 + 20 - 22


def test_opn_4_stun_halves_the_ranks():
    odo = SWORD | {"long_blades": (11, 60), "conditions": ["stunned"]}
    assert Fray(SWORD, odo).do("disarm").roll().needed == 65

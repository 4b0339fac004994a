"""A form shows what is in force, and changes only what was changed."""

import pytest
from msgspec.structs import replace

from bridge import views
from bridge.views.sheets import one_too_many
from rules_core import BadData
from rules_core.state.sheet import OwnWeapon, Sheet, Skill
from rules_core.state.wounds import Effect, Wounds
from tests.bridge.views.screen import BOOK, Screen, duel, fighter, token


def saved(fight, keys, values):
    return views.read_sheets(values, [token(key) for key in keys], fight.encounter, BOOK)


def state(fight, key):
    return Screen(views.state(fight.sight(), key))


def apply(fight, key, values):
    return fight.send(state(fight, key).button("apply").intent, values)


def test_several_tokens_keep_all_but_what_was_changed():
    fight = duel(fighter("mare", "franks", 3, 3, preset="courser"))
    changed = {"side": "neutral", "bonus.long_blades": 5, "saddle.cantle": False}
    wulf, mare = saved(fight, ["wulf", "mare"], changed)
    for new, ranks in ((wulf, 12), (mare, 0)):
        old = fight[new.id].sheet
        skills = old.skills | {"long_blades": Skill(ranks, 5)}
        assert (new.side, new.sheet) == (
            "neutral",
            replace(old, skills=skills, saddle=replace(old.saddle, cantle=False)),
        )


def test_fields_that_differ_say_so_and_the_others_show_their_value():
    window = Screen(views.sheet(duel().sight(), [token("wulf"), token("odo")]))
    for name in ("db", "ranks.long_blades", "bonus.wrestling"):
        assert (window.field(name).value, window.field(name).placeholder) == (None, "Differs")
    for name in ("side", "carried.0"):
        assert window.field(name).options[0][:2] == (window.field(name).value, "Differs")
    assert (window.values["hits"], window.values["weapon"]) == (100, "arming_sword")


def test_a_weapon_added_for_several_takes_nobodys_slot():
    window = Screen(views.sheet(duel().sight(), [token("odo"), token("wulf")]))
    assert window.values["carried.1"] is None
    both = saved(duel(), ["odo", "wulf"], {"carried.1": "spear"})
    assert [each.sheet.carried for each in both] == [("spear",), ("dagger", "spear")]


def test_as_the_tokens_gives_the_tokens_side_only_when_it_is_chosen():
    assert [saved(duel(), ["wulf"], values)[0].side for values in ({}, {"side": None})] == ["friendly", "hostile"]
    assert Screen(views.presets(duel().sight(), [token("wulf")])).values["side"] == "friendly"


@pytest.mark.parametrize("name", ["hits", "armour", "height", "height_in_feet"])
def test_a_number_that_a_sheet_needs_cannot_be_cleared(name):
    with pytest.raises(BadData, match=name):
        saved(duel(), ["wulf"], {name: None})


def test_toughness_and_a_weapons_own_bonus_are_edited():
    fight = duel(own={"arming_sword": OwnWeapon(fumble=9), "dagger": OwnWeapon(bonus=5)}, immune=frozenset({"stun"}))
    values = {"critical_reduction": 1, "immune.bleeding": True, "own_bonus.arming_sword": 10}
    assert values.keys() <= Screen(views.sheet(fight.sight(), [token("odo")])).values.keys()
    sheet = saved(fight, ["odo"], values | {"own_bonus.dagger": None})[0].sheet
    assert (sheet.critical_reduction, sheet.immune) == (1, {"stun", "bleeding"})
    assert sheet.own == {"arming_sword": OwnWeapon(fumble=9, bonus=10)}


def test_two_hands_hold_every_presets_gear_and_not_an_axe_with_a_dagger():
    assert {key for key, each in BOOK.presets.items() if one_too_many(each.sheet, BOOK)} == set()
    assert one_too_many(Sheet(weapon="dane_axe", off_hand="dagger"), BOOK) == ("dagger", "dane_axe")


def test_there_is_one_countdown_to_death_and_setting_it_replaces_it():
    fight = duel()
    assert state(fight, "odo").values["dies_in"] is None
    fight.do("adjust", "odo", hits=-60)
    assert (state(fight, "odo").values["dies_in"], state(fight, "odo").values["is.unconscious"]) == (6, True)
    apply(fight, "odo", {"dies_in": 9})
    assert fight["odo"].wounds.effects == (Effect("fading", 9),)
    apply(fight, "odo", {"dies_in": None})
    assert (fight["odo"].wounds, fight["odo"].hits) == (Wounds(lost=150), -50)


def test_a_card_gives_the_sooner_of_two_deaths():
    fight = duel()
    fight.do("adjust", "odo", dies_in=2)
    told = {event.key: event.args.get("rounds") for event in fight.do("adjust", "odo", hits=-60).events}
    assert (told["dying_sooner"], "fading" in told, state(fight, "odo").values["dies_in"]) == (2, False, 2)


def test_every_foes_range_and_opening_apply_and_letting_go_frees_nobody_else():
    fight = duel(fighter("guy", "hostile", 1, 0))
    apply(fight, "wulf", {"close.odo": True, "opening.odo": True, "close.guy": True, "grip_on": "guy"})
    wulf = fight["wulf"]
    assert (wulf.close, set(wulf.clean_parries), wulf.grip.foe) == ({"odo", "guy"}, {"odo"}, "guy")
    fight.do("adjust", "odo", "wulf", grip="leg")
    apply(fight, "wulf", {"grip_on": None})
    assert (fight["wulf"].grip, fight["odo"].grip.foe) == (None, "wulf")


def test_a_share_against_a_felled_foe_is_shown_as_wasted_and_can_be_taken_back():
    fight = duel(fighter("guy", "hostile", 1, 1, 180))
    fight.do("stance", "wulf", "odo", parry=30, split={"guy": 10})
    fight.do("adjust", "guy", add=["dead"])
    panel = fight.panel("wulf", "odo")
    assert "10 of the parry still go to a foe who is down." in panel.texts
    fight.send(panel.button("reclaim").intent)
    stance = fight["wulf"].stance
    assert (stance.parry, stance.foe, stance.split) == (30, "odo", {})

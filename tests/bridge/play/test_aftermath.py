"""The window "After the fight", and the wound chart, over the protocol."""

import json

import msgspec
import pytest

from bridge.protocol.description import Button, Diagram, Form, View
from bridge.text import LANGUAGES
from testkit.client import ANA, BEN, GM, SWORDSMAN, done
from tests.bridge.views.screen import Screen

PAGES = ("first_aid", "treatment", "prisoners", "gear", "experience", "rest")
HEALER = {"hits": 100, "skills": {"first_aid": [10, 50]}}


def seen(table, name, sender=GM, **fields):
    return Screen(msgspec.convert(table.view(name, sender, **fields), View))


def page(table, name, language="en", **drafts):
    return seen(table, "aftermath", state={"tabs": {"aftermath": name}} | drafts, envelope={"language": language})


def press(table, screen, key, dice=(), **typed):
    forms = [Screen(form) for form in screen.all(Form) if any(each.id == key for each in Screen(form).all(Button))]
    envelope = {"values": (forms[0].values if forms else {}) | typed, "real_dice": bool(dice)}
    return done(table.roll(table.send(table.request(screen.button(key).intent, **envelope)), dice))


def fighter(table, key):
    return table.daemon.conversation.world(table.world).scene(table.scene).encounter.fighters[key]


def maim(table, by, target):
    """Deal the most severe slash on 66."""
    table.throw("attack", by, target, [50, 66], modifier=300, force=True, uncontrolled=True)


@pytest.fixture
def yard(table):
    """Ana's Aude, linked, fights Wulf. Ben's healer stands far off."""
    sheet = SWORDSMAN | {"constitution": 50, "skills": {"long_blades": [0, 60], "awareness": [10, 200]}}
    table.enlist("aude", 0, 0, 0, "franks", sheet | {"hits": 200}, owners=["ana"], actor="Actor.aude", linked=True)
    table.enlist("wulf", 0, 1.5, 180, "danes", sheet | {"hits": 100, "level": 3})
    table.enlist("bede", 30, 0, 0, "franks", HEALER, owners=["ben"])
    table.next_round()
    return table


def test_it_opens_for_the_gm_when_the_fight_ends_and_is_closed_to_players(yard):
    assert yard.view("aftermath") is None
    yard.end_combat()
    opened = [(show["open"]["name"], show["gms"], show["users"]) for show in yard.shows[-2:]]
    assert opened == [("aftermath", True, []), ("report", False, ["ana", "ben"])]
    assert seen(yard, "gm").button("aftermath").intent["name"] == "aftermath"
    assert yard.ask("view", ANA, name="aftermath")["status"] == "refused"


def test_the_time_left_is_when_the_bleeding_die(yard):
    yard.do("adjust", "wulf", hits=-40, bleeding=5)
    yard.do("adjust", "aude", bleeding=1)
    yard.end_combat()
    # Past -50 in the third round, and then 6 rounds of fading.
    assert [row[1] for name, row in page(yard, "first_aid").rows.items() if "Wulf" in name] == [
        "9\N{NO-BREAK SPACE}rounds"
    ]
    for _ in range(9):
        assert not fighter(yard, "wulf").wounds.dead
        press(yard, page(yard, "first_aid"), "aid-aude", dice=[10])
    assert fighter(yard, "wulf").wounds.dead


def test_the_best_healer_walks_over_unless_the_gm_picks_another(yard):
    yard.do("adjust", "aude", bleeding=3)
    yard.end_combat()
    assert page(yard, "first_aid").button("aid-aude").note.endswith("% · Bede")
    assert page(yard, "first_aid", helper={"by": "wulf"}).button("aid-aude").note.endswith("% · Wulf")
    press(yard, page(yard, "first_aid"), "aid-aude", dice=[70])
    assert fighter(yard, "aude").wounds.bleeding == 0


def test_an_evening_ends_and_is_undone_step_by_step(yard):
    yard.do("adjust", "aude", hits=170, penalty=-30)
    yard.throw("attack", "aude", "wulf", [20], modifier=-200)
    yard.do("drop", "aude", force=True)
    yard.do("surrender", "wulf")
    yard.end_combat()
    before = [fighter(yard, key) for key in ("aude", "wulf")]
    press(yard, page(yard, "treatment"), "treat-aude-1", dice=[60])
    press(yard, page(yard, "prisoners"), "bind-wulf")
    press(yard, page(yard, "gear"), "gather")
    assert page(yard, "experience").values["points.aude"] == 200 + 2 * 50
    press(yard, page(yard, "experience", sharing={"equally": True}), "award", **{"points.bede": 170})
    assert page(yard, "experience").button("award").intent is None
    assert page(yard, "rest").rows["Aude"][-1] == "Fit in 15 days"
    press(yard, page(yard, "rest"), "night")
    aude, wulf, bede = (fighter(yard, key) for key in ("aude", "wulf", "bede"))
    assert (aude.hits, aude.kit.weapon, aude.experience, bede.experience) == (178, "spatha", 150, 170)
    assert "bound" in wulf.conditions
    press(yard, page(yard, "rest"), "until-fit")
    assert page(yard, "rest").rows["Aude"][-1] == "Fit"
    for _ in range(6):
        press(yard, page(yard, "rest"), "undo")
    assert [fighter(yard, key) for key in ("aude", "wulf")] == before


def test_rest_waits_until_the_gm_has_settled_the_dying(yard):
    yard.do("adjust", "wulf", dies_in=5)
    yard.end_combat()
    assert page(yard, "rest").button("night").intent is None
    press(yard, page(yard, "first_aid"), "spare-wulf")
    press(yard, page(yard, "rest"), "night")


@pytest.mark.parametrize(("button", "dead"), [("spare-foes", False), ("leave-foes", True)])
def test_the_foes_fate_is_settled_in_one_step_and_the_partys_is_not(yard, button, dead):
    yard.enlist("odo", 9, 9, 0, "danes", SWORDSMAN)
    for key in ("aude", "wulf", "odo"):
        yard.do("adjust", key, bleeding=2, dies_in=9)
    yard.end_combat()
    press(yard, page(yard, "first_aid"), button)
    assert list(page(yard, "first_aid").rows) == ["Aude Bleeding 2 a round"]
    assert [fighter(yard, key).wounds.dead for key in ("wulf", "odo")] == [dead, dead]
    done(yard.ask("undo"))
    assert len(page(yard, "first_aid").rows) == 3


def test_earlier_fights_are_added_back_to_each_ones_last_award(yard):
    def win(foe):
        """Aude makes a foe of her level surrender, for 200."""
        yard.enlist(foe, 1.5, 0, 270, "danes", SWORDSMAN)
        yard.next_round()
        yard.throw("attack", "aude", foe, [20], modifier=-200, force=True)
        yard.do("surrender", foe)
        yard.end_combat()
        yard.delete(foe)

    def due(**sharing):
        return page(yard, "experience", sharing=sharing).values.get("points.aude")

    win("odo")
    press(yard, page(yard, "experience"), "award")
    for foe in ("hugh", "ralf", "ivo"):
        win(foe)
    assert (due(), due(earlier=True)) == (200, 600)
    press(yard, page(yard, "experience", sharing={"earlier": True}), "award")
    assert (due(), due(earlier=True), fighter(yard, "aude").experience) == (None, None, 800)
    done(yard.ask("undo"))
    assert due(earlier=True) == 600


def test_two_tokens_of_a_character_are_one_patient_and_make_one_claim(yard):
    yard.put("double", -9, 0, 0, owners=["ana"], actor="Actor.aude", linked=True)
    yard.do("adjust", "aude", bleeding=2)
    yard.end_combat()
    assert list(page(yard, "first_aid").rows) == ["Aude Bleeding 2 a round"]
    assert [name for name in page(yard, "experience").values if "." in name] == ["points.aude", "points.bede"]


def test_a_deleted_foe_still_counts_and_players_see_only_what_is_awarded(yard):
    yard.throw("attack", "aude", "wulf", [20], modifier=-200)
    yard.do("surrender", "wulf")
    yard.delete("wulf")
    yard.end_combat()
    assert (seen(yard, "report").figures, seen(yard, "report", ANA).figures) == ({"Aude": "300"}, {})
    press(yard, page(yard, "experience"), "award", **{"points.aude": 120})
    assert seen(yard, "report", ANA).figures == {"Aude": "120"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_worded(yard, language):
    maim(yard, "wulf", "aude")
    yard.do("surrender", "wulf")
    yard.end_combat()
    screens = [page(yard, name, language, care={"everyone": True}) for name in PAGES]
    screens.append(seen(yard, "sheet", token="aude", envelope={"language": language}))
    assert not [text for each in screens for text in each.texts if "{" in text or "aftermath." in text or "_" in text]


def chart(table, sender=ANA, token="aude"):
    return " | ".join(seen(table, "sheet", sender, token=token).texts)


def test_a_player_who_may_not_edit_sees_its_own_wounds_and_no_others(yard):
    maim(yard, "wulf", "aude")
    assert "Dealt by Wulf, in round 1, today" in chart(yard)
    assert seen(yard, "sheet", ANA, token="aude").all(Diagram)
    assert not seen(yard, "sheet", BEN, token="aude").all(Diagram)


@pytest.mark.parametrize(("name_shown", "told"), [(True, "Dealt by Wulf"), (False, "Dealt by a stranger")])
def test_the_chart_follows_a_character_to_another_scene_and_keeps_a_withheld_name(yard, name_shown, told):
    yard.put("wulf", name_shown=name_shown)
    maim(yard, "wulf", "aude")
    assert ("Wulf" in chart(yard)) is name_shown
    yard.end_combat()
    yard.scene, yard.tokens = "inn", {}
    yard.put("guest", 0, 0, 0, owners=["ana"], actor="Actor.aude", linked=True)
    assert told in chart(yard, token="guest")
    assert "Dealt by Wulf" in chart(yard, GM, "guest")
    assert "Guest" in page(yard, "rest").rows


def test_a_dealer_whom_the_victim_did_not_know_is_named_to_the_gm_alone(yard):
    yard.do("adjust", "aude", add=["asleep"])
    yard.put("wulf", 0, -1.5, 0)
    yard.do("adjust", "aude", awareness=-100)
    maim(yard, "wulf", "aude")
    assert "Wulf (unknown to the victim)" in chart(yard, GM)
    assert "wulf" not in json.dumps(yard.view("sheet", ANA, token="aude")).lower()


def test_a_dealer_that_a_roster_names_is_told_to_the_gm_alone(yard):
    cut = {"text": "A cut.", "penalty": -10, "dealer": "Black Hugh", "known": True}
    yard.enlist("odo", 5, 5, 0, "franks", SWORDSMAN | {"injuries": [cut]}, owners=["ana"])
    assert "Dealt by Black Hugh" in chart(yard, GM, "odo")
    assert "hugh" not in json.dumps(yard.view("sheet", ANA, token="odo")).lower()


def test_a_mortal_wound_is_severe_though_it_has_no_penalty(yard):
    yard.throw("attack", "wulf", "aude", [50, 95], modifier=300, force=True, uncontrolled=True)
    (injury,) = fighter(yard, "aude").wounds.injuries
    assert (injury.origin.mortal, injury.value, injury.useless, injury.origin.permanent) == (True, 0, set(), False)
    assert ": severe" in chart(yard)

"""What reaches players from a fight: cards, tokens and replies. Ana plays Aude, and Wulf is the GM's."""

import json
import re

import pytest

from testkit.client import ANA, BEN, SWORDSMAN, done

EXPERT = {"skills": {"long_blades": [30, 100]}}


@pytest.fixture
def fight(fight):
    fight.settings["reveal"] = False
    fight.sync()
    return fight


def gms_buttons(fight):
    return re.findall(r'"button": "(\w+)"', json.dumps(fight.view("gm")))


def test_an_npcs_token_shows_its_hits_only_while_they_are_revealed(fight):
    assert (fight.hits("aude"), fight.states["wulf"]["badge"]["hits"]) == (1000, None)
    fight.settings["reveal"] = True
    fight.sync()
    assert fight.hits("wulf") == 1000


def test_a_card_is_for_every_player_even_when_the_gm_acts(fight):
    done(fight.ask("equip", tokens=["wulf"], sheet={"skills": {"long_blades": [10, 137]}}))
    fight.throw("attack", "wulf", "aude", [20], modifier=-300)
    assert fight.last_card["speaker"] == "wulf"
    assert "137" not in fight.last_card["html"]


def test_no_card_is_signed_by_a_token_that_is_still_hidden(fight):
    fight.put("wulf", hidden=True)
    fight.throw("attack", "wulf", "aude", [80])
    assert fight.last_card["speaker"] is None


def test_a_hidden_target_is_not_named_on_the_card(fight):
    fight.put("wulf", hidden=True)
    fight.throw("attack", "aude", "wulf", [80], force=True)
    assert fight.last_card["speaker"] == "aude"
    assert "wulf" not in json.dumps(fight.last_card).lower()


def test_what_players_have_no_part_in_posts_no_card(fight):
    cards = len(fight.cards)
    fight.do("stance", "wulf", "aude", parry=30)
    done(fight.ask("equip", tokens=["aude"], sheet={"db": 15}))
    fight.put("wulf", hidden=True)
    fight.do("go_prone", "wulf")
    assert len(fight.cards) == cards


def test_an_npcs_choice_is_a_button_in_the_gms_window_and_not_on_the_card(fight):
    done(fight.ask("equip", tokens=["wulf"], sheet=EXPERT))
    fight.throw("attack", "wulf", "aude", [50, 40])
    assert fight.last_card["buttons"] == []
    assert gms_buttons(fight)


def test_a_follow_up_against_a_hidden_foe_is_on_no_card_and_no_player_can_press_it(fight):
    fight.put("wulf", hidden=True)
    fight.do("grab", "aude", "wulf", modifier=500, force=True)
    assert fight.last_card["buttons"] == []
    assert gms_buttons(fight)
    for button in gms_buttons(fight):
        assert fight.ask("press", ANA, button=button)["status"] == "refused"


def test_a_reply_names_no_hidden_foe(fight):
    fight.do("adjust", "wulf", "aude", grip="arm")
    fight.put("wulf", hidden=True)
    assert "Wulf" not in json.dumps(fight.view("panel", ANA, token="aude"))
    fight.put("aude", 0, -3, path=[[0, -3]])
    fight.sync(ANA)
    assert fight.shows[-1]["text"]
    assert "Wulf" not in fight.shows[-1]["text"]


def test_a_player_has_no_odds_unless_the_gm_allows(fight):
    def has_odds():
        return '"shares"' in json.dumps(fight.view("panel", ANA, token="aude", target="wulf"))

    assert not has_odds()
    fight.settings["player_odds"] = True
    assert has_odds()


def test_a_players_report_holds_no_npc(fight):
    fight.throw("attack", "aude", "wulf", [20])
    assert "Wulf" not in json.dumps(fight.view("report", ANA))


@pytest.mark.parametrize("name", ["panel", "sheet", "presets"])
def test_a_window_on_anothers_token_is_a_window_on_none(fight, name):
    fight.settings["player_sheets"] = True
    assert fight.view(name, BEN, token="aude") == fight.view(name, ANA, token="wulf") == fight.view(name, ANA)


def test_a_panel_aimed_at_a_hidden_token_is_aimed_at_nothing(fight):
    fight.put("trap", 3, 3, hidden=True)
    fight.enlist("loki", 30, 0, 0, "danes", SWORDSMAN, hidden=True)
    for target in "trap", "loki":
        assert fight.view("panel", ANA, token="aude", target=target) == fight.view("panel", ANA, token="aude")


def test_a_players_panel_leads_to_its_sheet_only_if_the_gm_allows(fight):
    assert '"name": "sheet"' not in json.dumps(fight.view("panel", ANA, token="aude"))
    fight.settings["player_sheets"] = True
    assert '"name": "sheet"' in json.dumps(fight.view("panel", ANA, token="aude"))


@pytest.mark.parametrize("held", [{"owners": ["ben"]}, {"linked": True, "actor": "spy"}])
def test_a_players_token_gets_no_npcs_sheet_by_claiming_to_be_its_copy(fight, held):
    fight.put("spy", 5, 5, copy_of="wulf", **held)
    fight.sync()
    assert not fight.states["spy"]["badge"]

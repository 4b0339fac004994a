"""What reaches players from a fight: cards, tokens and replies. Ana plays Aude, and Wulf is the GM's."""

import json
import re

import pytest
from msgspec.structs import replace

from bridge.play import running
from rules_core import resolve
from rules_core.book.tables import Critical, Spot
from rules_core.outcome import Event
from testkit.client import ANA, BEN, SWORDSMAN, done
from tests.bridge.systems.actors import actor, facts_of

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


def test_a_hidden_attacker_shows_itself_and_signs_its_card(fight):
    fight.put("wulf", hidden=True)
    fight.throw("attack", "wulf", "aude", [80])
    assert (fight.tokens["wulf"]["hidden"], fight.last_card["speaker"]) == (False, "wulf")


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
    assert done(fight.ask("press", button=gms_buttons(fight)[0]))["open"]["name"] == "options"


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


def test_the_notice_of_a_refused_drag_names_no_hidden_fighter(fight):
    fight.enlist("nightmare", 0, 0, 0, "franks", {"horse": True}, hidden=True)
    fight.do("adjust", "aude", mount="nightmare")
    fight.do("adjust", "wulf", "nightmare", grip="leg")
    fight.put("aude", 0, -3, path=[[0, -3]])
    fight.sync(ANA)
    assert "someone" in fight.shows[-1]["text"].lower()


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


def test_a_long_drag_posts_a_card_only_if_it_is_cut_short(fight):
    fight.enlist("guard", 50, 0, 0, "danes", SWORDSMAN)
    for y, posted, end in (30, 0, 30), (60, 1, 31.5):
        cards = len(fight.cards)
        fight.put("guard", 50, y, path=[[50, y]])
        fight.sync()
        assert (len(fight.cards) - cards, fight.tokens["guard"]["place"]["y"]) == (posted, end)


@pytest.fixture
def stray_critical(fight, monkeypatch):
    """Have every action from now on also deal this fighter a critical from an imported table."""

    def deal(victim):
        entry = Critical(spot=Spot("critical", "slash", "A", 1))
        event = Event("ATK-4", "critical", {"who": victim, "severity": "A", "table": "slash"}, entry=entry)

        def with_critical(*arguments):
            outcome = resolve(*arguments)
            return replace(outcome, events=(*outcome.events, event))

        fight.sync()
        monkeypatch.setattr(running, "resolve", with_critical)

    return deal


def test_the_button_that_corrects_a_tables_entry_is_the_gms(fight, stray_critical):
    stray_critical("wulf")
    fight.do("go_prone", "aude")
    (button,) = fight.last_card["buttons"]
    assert button["users"] == []
    assert fight.ask("press", ANA, button=button["id"])["status"] == "refused"


def test_no_button_betrays_a_critical_that_the_card_leaves_out(fight, stray_critical):
    fight.put("wulf", hidden=True)
    stray_critical("wulf")
    fight.do("go_prone", "aude")
    assert (fight.last_card["speaker"], fight.last_card["buttons"]) == ("aude", [])


def test_no_card_is_signed_by_a_fighter_whose_token_is_about_to_be_hidden(fight, stray_critical):
    stray_critical("aude")
    fight.do("adjust", "wulf", add=["hidden"])
    assert "Critical" in fight.last_card["html"]
    assert fight.last_card["speaker"] is None


def test_a_players_sheet_does_not_lead_to_the_mapping_of_every_actor(local_daemon, sit):
    table = sit(local_daemon, system="rmss")
    table.settings["player_sheets"] = True
    table.put("aldric", 0, 0, 0, owners=["ana"], **facts_of(actor("character")))
    assert '"name": "mapping"' in json.dumps(table.view("sheet", token="aldric"))
    assert '"name": "mapping"' not in json.dumps(table.view("sheet", ANA, token="aldric"))

"""What the GM and players do besides striking: buttons, undo, approval, real dice, windows."""

import json

import pytest

from bridge.tables import store
from rules_core import Rulebook
from rules_core.book.tables import AttackTable, Cell
from testkit.client import ANA, BEN, GM, SWORDSMAN, done, duel

TYPED = {"real_dice": True}


def text_of(view):
    return json.dumps(view, ensure_ascii=False)


def test_undo_and_redo_go_deep_and_across_a_round(fight):
    moments = [fight.documents()]
    for step in (lambda: fight.throw("attack", "aude", "wulf", [90, 30], modifier=50), fight.next_round) * 3:
        step()
        moments.append(fight.documents())
    for moment in reversed(moments[:-1]):
        done(fight.ask("undo"))
        assert (fight.states, fight.round) == (moment["states"], moment["round"])
        assert {id for id, card in fight.cards.items() if not card["struck"]} == moment["cards"].keys()
    for moment in moments[1:]:
        done(fight.ask("redo"))
        assert (fight.states, fight.round) == (moment["states"], moment["round"])
    assert fight.cards == moments[-1]["cards"]
    assert fight.ask("redo")["status"] == "refused"


def test_a_new_action_leaves_nothing_to_redo(fight):
    fight.do("adjust", "wulf", hits=5)
    done(fight.ask("undo"))
    fight.do("adjust", "wulf", hits=6)
    assert fight.ask("redo")["status"] == "refused"


def test_a_group_is_resolved_in_one_go_and_undone_in_one(fight):
    fight.enlist("orm", 1.5, 0, 270, "danes", SWORDSMAN)
    fight.enlist("far", 50, 0, 270, "danes", SWORDSMAN)
    before = fight.documents()
    blows = [{"do": "attack", "by": by, "target": "aude", "modifier": 80} for by in ("wulf", "far", "orm")]
    assert "Far was skipped" in done(fight.ask("group", actions=blows))["text"]
    assert [card["speaker"] for id, card in fight.cards.items() if id not in before["cards"]] == ["wulf", "orm"]
    done(fight.ask("undo"))
    assert fight.states == before["states"]


@pytest.fixture
def grabbed(table):
    """Aude has just grabbed Wulf: the card offers her what may follow."""
    duel(table, weapon=None, skills={"wrestling": [10, 100], "awareness": [10, 200]})
    table.do("grab", "aude", "wulf", force=True)
    assert "estoc-gripped" in table.states["wulf"]["statuses"]
    return table


def test_a_follow_up_is_for_its_owner_and_works_once(grabbed):
    card = grabbed.last_card
    button = card["buttons"][0]
    assert (button["users"], button["stale"]) == (["ana"], False)
    assert grabbed.ask("press", BEN, button=button["id"])["text"] == "That token is not yours."
    done(grabbed.ask("press", ANA, button=button["id"]))
    assert card["buttons"][0]["stale"]
    assert grabbed.ask("press", ANA, button=button["id"])["text"] == "The moment for that has passed."


def test_buttons_go_stale_with_the_round_and_live_again_on_undo(grabbed):
    card = grabbed.last_card
    grabbed.next_round()
    assert {button["stale"] for button in card["buttons"]} == {True}
    done(grabbed.ask("undo"))
    assert {button["stale"] for button in card["buttons"]} == {False}


@pytest.fixture
def expert(table):
    """Aude's skill lets her shift the critical that she has just dealt."""
    table.settings["reveal"] = True
    duel(table, skills={"long_blades": [40, 140], "awareness": [10, 200]})
    table.throw("attack", "aude", "wulf", [50, 30])
    return table


def test_an_amendment_keeps_the_dice_and_replaces_the_card(expert):
    first, states = expert.last_card, expert.documents()["states"]
    button = first["buttons"][0]["id"]
    assert expert.ask("press", ANA, button=button)["open"]["name"] == "options"
    options = expert.view("options", ANA, subject=button)["children"][0]["children"]
    done(expert.ask(sender=ANA, **next(option["intent"] for option in options if "intent" in option)))
    assert (first["struck"], expert.last_card["struck"], expert.last_card["dice"]) == (True, False, [])
    assert expert.states != states
    done(expert.ask("undo"))
    assert expert.hits("wulf") == 1000


def test_an_amendment_goes_stale_when_its_fighter_changes(expert):
    card = expert.last_card
    expert.do("adjust", "aude", hits=999)
    assert card["buttons"][0]["stale"]
    assert expert.ask("press", ANA, button=card["buttons"][0]["id"], option=0)["status"] == "refused"


@pytest.mark.parametrize("approved", [True, False])
def test_a_players_action_waits_for_approval(fight, approved):
    fight.settings["approval"] = True
    cards = len(fight.cards)
    assert fight.act("attack", "aude", "wulf", ANA)["status"] == "waiting"
    question = fight.shows[-1]["open"]["subject"]
    assert (fight.shows[-1]["gms"], len(fight.cards)) == (True, cards)
    assert "Ana" in text_of(fight.view("question", subject=question))
    assert fight.ask("answer", ANA, question=question, answer=True)["status"] == "refused"
    done(fight.ask("answer", question=question, answer=approved))
    assert len(fight.cards) == cards + approved


def test_nothing_that_waits_fires_in_a_later_round(fight):
    fight.settings["approval"] = True
    fight.act("attack", "aude", "wulf", ANA)
    question = fight.shows[-1]["open"]["subject"]
    fight.next_round()
    assert any("dropped" in show["text"] and show["users"] == ["ana"] for show in fight.shows)
    assert fight.ask("answer", question=question, answer=True)["status"] == "refused"


def test_a_player_types_each_die_in_turn(fight):
    fight.settings["real_dice"] = True
    reply = fight.act("attack", "aude", "wulf", ANA, TYPED, modifier=0)
    assert "1 to 100" in fight.ask("answer", ANA, question=reply["open"]["subject"], answer=101)["text"]
    done(fight.roll(reply, [97, 43, 11], ANA))  # 96 or more rolls again and adds; then the critical
    assert all(die in fight.last_card["html"] for die in ("97", "43", "11"))


def test_a_bad_first_die_cannot_be_walked_away_from(fight):
    fight.settings["real_dice"] = True
    reply = fight.act("attack", "aude", "wulf", ANA, TYPED)
    question = fight.ask("answer", ANA, question=reply["open"]["subject"], answer=97)["open"]["subject"]
    assert fight.ask("cancel", ANA, question=question)["status"] == "refused"
    assert fight.act("attack", "aude", "wulf", ANA)["status"] == "refused"
    fight.do("attack", "wulf", "aude")  # nobody else is held up
    done(fight.ask("cancel", question=question))


def test_a_player_types_no_die_unless_the_gm_allows_it(fight):
    assert fight.act("attack", "aude", "wulf", ANA, TYPED)["status"] == "done"


@pytest.mark.parametrize(
    "intent",
    [
        {"type": "act", "action": {"do": "attack", "by": "wulf", "target": "aude"}},
        {"type": "act", "action": {"do": "attack", "by": "aude", "target": "wulf", "modifier": 50}},
        {"type": "act", "action": {"do": "attack", "by": "aude", "target": "wulf", "force": True}},
        {"type": "act", "action": {"do": "attack", "by": "aude", "target": "wulf", "answers": {"cell": "40E"}}},
        {"type": "act", "action": {"do": "move", "by": "aude", "to": [9, 9]}},
        {"type": "act", "action": {"do": "adjust", "by": "aude", "hits": 5}},
        {"type": "act", "action": {"do": "leave", "by": "aude"}},
        {"type": "act", "action": {"do": "round"}},
        {"type": "act", "action": {"do": "end_fight"}},
        {"type": "act", "action": {"do": "scene", "light": "dark"}},
        {"type": "group", "actions": [{"do": "attack", "by": "aude", "target": "wulf"}]},
        {"type": "equip", "tokens": ["aude"], "sheet": {"hits": 5000}},
        {"type": "undo"},
        {"type": "tracker", "choice": "renumber"},
        {"type": "view", "name": "gm"},
        {"type": "view", "name": "state", "token": "wulf"},
    ],
    ids=json.dumps,
)
def test_a_player_cannot_do_what_is_the_gms(fight, intent):
    before = fight.documents()
    assert fight.ask(sender=ANA, **intent)["status"] == "refused"
    assert fight.documents() == before


def test_a_player_cannot_send_its_own_dice(fight):
    error = fight.act("attack", "aude", "wulf", ANA, dice={"attack": [95]})
    assert (error["code"], error["field"]) == ("malformed", "dice")


def test_a_player_edits_its_own_sheet_if_the_gm_allows_it(fight):
    fight.settings["player_sheets"] = True
    done(fight.ask("equip", ANA, tokens=["aude"], sheet={"hits": 70}))
    assert fight.hits("aude") == 70
    assert fight.ask("equip", ANA, tokens=["wulf"], sheet={"hits": 1})["status"] == "refused"


def test_each_round_reminds_the_players_and_the_end_gives_a_report(fight):
    assert (fight.shows[-1]["users"], fight.shows[-1]["open"]["name"]) == (["ana"], "reminder")
    assert "Wulf" in text_of(fight.view("reminder", ANA))
    assert fight.view("reminder", BEN) is None
    fight.throw("attack", "aude", "wulf", [90, 10], modifier=50)
    fight.end_combat()
    opened = [(show["gms"], show["users"], show["open"]["name"]) for show in fight.shows[-2:]]
    assert opened == [(True, [], "aftermath"), (False, ["ana"], "report")]
    assert f'"{1000 - fight.hits("wulf")}"' in text_of(fight.view("report"))
    assert fight.ask("press", ANA, button=fight.last_card["buttons"][0]["id"])["open"]["name"] == "report"


@pytest.mark.parametrize("sender", [GM, ANA], ids=["gm", "player"])
@pytest.mark.parametrize("name", ["panel", "presets", "sheet", "report"])
def test_windows_are_in_their_users_language(fight, name, sender):
    look = {"name": name, "token": "aude", "target": "wulf", "tokens": ["aude"]}
    english, french = (fight.ask("view", sender, {"language": tag}, **look)["view"] for tag in ("en", "fr-CA"))
    assert english["children"]
    assert english != french


def test_cards_are_in_the_worlds_language(sit, local_daemon):
    table = duel(sit(local_daemon, language="fr"))
    table.do("attack", "aude", "wulf", envelope={"language": "en"})
    assert "Attaque" in table.last_card["html"]


def test_names_stay_text_on_cards(fight):
    fight.put("wulf", name="<img onerror=x> {{x}} [[1d6]] @UUID[a]")
    fight.do("attack", "aude", "wulf", modifier=1, label="<b>[[2d6]]")
    assert "onerror" in fight.last_card["html"]
    assert not any(syntax in fight.last_card["html"] for syntax in ("<img", "<b>[", "{{", "[[", "@UUID"))


def import_table(table, cell):
    """While the daemon runs, the swords' table becomes one that gives this cell for every total."""
    name = Rulebook.standard().weapons["spatha"].table
    store.save(table.daemon.data, "attack", name, AttackTable(name, ((cell,) * 151,) * 20, "mine.csv"))
    assert "changed rules" in table.hear()["text"]


def test_an_imported_table_reaches_a_running_daemon_and_its_unreadable_cell_is_put_to_the_gm(table):
    table.settings |= {"reveal": True, "real_dice": True}
    import_table(duel(table), Cell(unreadable="l2?"))
    reply = table.roll(table.act("attack", "aude", "wulf", ANA, TYPED), [50], ANA)
    assert (reply["status"], reply["text"]) == ("waiting", "Waiting for the GM.")
    question = table.shows[-1]["open"]["subject"]
    assert "l2?" in text_of(table.view("question", subject=question))
    assert table.view("question", ANA, subject=question) is None
    assert table.ask("answer", ANA, question=question, answer="99E")["status"] == "refused"
    for typed in ("twelve", ""):
        assert "9BS" in table.ask("answer", envelope={"values": {"answer": typed}}, question=question)["text"]
    done(table.ask("answer", envelope={"values": {"answer": " 12 "}}, question=question))
    assert table.hits("wulf") == 988

"""Whatever waits is visible, and can be reopened, on both sides."""

import json

import pytest

from testkit.client import ANA, BEN, GM, SWORDSMAN, done, duel

TYPED = {"real_dice": True}


def shown(table, window, sender=GM, **look):
    return json.dumps(table.view(window, sender, **look), ensure_ascii=False)


def told(table, user):
    return [show["text"] for show in table.shows if user["id"] in show["users"] and show["text"]]


def ask_to_attack(table, by, sender):
    assert table.act("attack", by, "wulf", sender)["status"] == "waiting"
    return table.shows[-1]["open"]["subject"]


@pytest.fixture
def strict(fight):
    """Ana's Aude and Ben's Bero are both within reach of Wulf, and need the GM's approval."""
    fight.enlist("bero", 1.5, 1.5, 270, "franks", SWORDSMAN, owners=["ben"])
    fight.next_round()
    fight.settings["approval"] = True
    return fight


@pytest.mark.parametrize(("sender", "intent"), [(ANA, {"type": "cancel"}), (GM, {"type": "answer", "answer": False})])
def test_the_panel_says_waiting_until_withdrawn_or_refused(strict, sender, intent):
    key = ask_to_attack(strict, "aude", ANA)
    panel = shown(strict, "panel", ANA, token="aude")
    assert "Waiting for the GM." in panel
    assert "Withdraw" in panel
    assert "Ana waits for your approval." in shown(strict, "panel", token="aude")
    assert key not in shown(strict, "panel", BEN, token="bero")
    done(strict.ask(sender=sender, question=key, **intent))
    assert "Waiting" not in shown(strict, "panel", ANA, token="aude")


def test_requests_queue_and_the_next_opens_once_the_first_is_answered(strict):
    first, second = ask_to_attack(strict, "aude", ANA), ask_to_attack(strict, "bero", BEN)
    window = shown(strict, "question", subject=first)
    assert window.index(f"approve-{first}") < window.index(f"question-{second}")
    assert "Also waiting: 1" in window
    strict.connect()
    strict.shows.clear()
    strict.sync()
    assert [show["open"]["subject"] for show in strict.shows] == [first]
    assert strict.ask("answer", question=first, answer=False)["open"]["subject"] == second


def test_a_withdrawn_request_does_not_leave_its_place_to_the_next(strict):
    first, second = ask_to_attack(strict, "aude", ANA), ask_to_attack(strict, "bero", BEN)
    done(strict.ask("cancel", ANA, question=first))
    window = shown(strict, "question", subject=first)
    assert "withdrawn" in window
    assert "approve-" not in window
    assert f"question-{second}" in window


def test_both_sides_are_told_when_an_approved_action_fails(strict):
    key = ask_to_attack(strict, "aude", ANA)
    strict.put("wulf", 0, 30)
    reply = strict.ask("answer", question=key, answer=True)
    assert reply["status"] == "refused"
    assert told(strict, GM)[-1].endswith(f"could not be done. {reply['text']}")
    assert "dropped" in told(strict, ANA)[-1]


def test_switching_approval_off_drops_what_waited_only_for_it(strict):
    ask_to_attack(strict, "aude", ANA)
    assert strict.act("manoeuvre", "bero", None, BEN, skill="awareness", difficulty="easy")["status"] == "waiting"
    cards = len(strict.cards)
    strict.settings["approval"] = False
    strict.sync()
    assert len(strict.cards) == cards
    assert "ask again" in told(strict, ANA)[-1]
    assert "Waiting for the GM." in shown(strict, "panel", BEN, token="bero")
    strict.do("attack", "aude", "wulf", ANA)


def test_an_action_on_a_deleted_token_stops_waiting(strict):
    ask_to_attack(strict, "aude", ANA)
    strict.delete("wulf")
    assert strict.view("question") is None
    assert "dropped" in told(strict, ANA)[-1]


def test_a_typed_die_outlasts_the_deletion_of_its_throwers_token(fight):
    fight.settings["real_dice"] = True
    reply = fight.act("attack", "aude", "wulf", ANA, TYPED)
    fight.ask("answer", ANA, question=reply["open"]["subject"], answer=97)
    token = fight.tokens["aude"]
    fight.delete("aude")
    assert "roll a d100" in shown(fight, "gm")
    fight.put(**token)
    assert "Already rolled: 97." in shown(fight, "question", ANA)


def test_once_real_dice_are_forbidden_the_prompt_only_offers_to_roll(fight):
    fight.settings["real_dice"] = True
    fight.act("attack", "aude", "wulf", ANA, TYPED)
    assert "Confirm" in shown(fight, "question", ANA)
    fight.settings["real_dice"] = False
    window = shown(fight, "question", ANA)
    assert "Confirm" not in window
    assert "Roll it for me" in window


def test_a_players_real_dice_outlast_its_drags_and_the_gms_reload(fight):
    fight.settings["real_dice"] = True
    done(fight.ask("view", ANA, TYPED, name="question"))
    fight.sync(ANA)  # the writer's, in the player's name
    fight.connect()  # with its writer gone, the world is read from the journal again
    assert fight.act("disarm", "wulf", "aude", force=True)["text"] == "Waiting for a player’s die."
    key = fight.shows[-1]["open"]["subject"]
    assert f"question-{key}" in shown(fight, "panel", ANA, token="aude")
    assert f"question-{key}" in shown(fight, "panel", token="wulf")
    assert "roll a d100 for Aude" in shown(fight, "question", ANA)
    done(fight.ask("cancel", question=key))
    done(fight.ask("view", ANA, {"real_dice": False}, name="question"))
    fight.do("disarm", "wulf", "aude", force=True)


def test_the_second_weapons_die_is_named_and_is_a_new_roll(table):
    table.settings["real_dice"] = True
    duel(table, off_hand="dagger", skills={"long_blades_and_knives": [10, 0], "awareness": [10, 200]})
    reply, windows = table.act("attack", "aude", "wulf", ANA, TYPED, hand="both"), []
    for die in (20, 97, 10):  # a miss, then an open-ended roll
        windows.append(shown(table, "question", ANA, subject=reply["open"]["subject"]))
        reply = table.ask("answer", ANA, question=reply["open"]["subject"], answer=die)
    first, second, again = windows
    assert "first weapon: spatha" in first.lower()
    assert "second weapon: dagger" in second.lower()
    assert "Already rolled" not in second
    assert "Already rolled: 97." in again
    assert ["Withdraw" in each for each in windows] == [True, False, False]


def test_no_button_that_can_slide_in_the_gms_window_settles_a_request(strict):
    keys = ask_to_attack(strict, "aude", ANA), ask_to_attack(strict, "bero", BEN)
    window = shown(strict, "gm")
    assert all(f"question-{key}" in window for key in keys)
    assert '"type": "answer"' not in window
    assert '"type": "cancel"' not in window

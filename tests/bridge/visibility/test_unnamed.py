"""Foes whose names Foundry withholds, and those whom no player's character could witness. Ana plays Aude."""

import json

import pytest

from rules_core.chapters import walls
from testkit.client import ANA, SWORDSMAN, done

WITHHELD = [{"name_shown": False}, {"disposition": "secret"}, {"hidden_in_tracker": True}]


def panel(fight, target=None):
    return fight.view("panel", ANA, token="aude", target=target)


def build_wall(fight, a, b):
    request = fight.request({"type": "sync"})
    request["facts"]["walls"] = [{"a": a, "b": b}]
    done(fight.send(request))


@pytest.mark.parametrize("fields", WITHHELD)
def test_a_withheld_name_is_in_no_card_window_or_refusal_but_the_gms(fight, fields):
    fight.put("wulf", name="Grendel", **fields)
    fight.do("go_prone", "wulf")
    assert "Foe 1" in fight.last_card["html"]
    assert fight.last_card["speaker"] is None
    fight.put("wulf", 0, 12)
    refusal = fight.act("attack", "aude", "wulf", ANA)
    assert "Foe 1" in refusal["text"]
    fight.next_round()
    windows = [panel(fight, "wulf"), fight.view("reminder", ANA), fight.view("report", ANA)]
    assert "Grendel" not in json.dumps([fight.cards, fight.states, refusal, windows])
    assert "Grendel" in json.dumps(fight.view("gm"))


def test_unnamed_foes_keep_their_numbers_and_the_hidden_take_none(fight):
    fight.enlist("lurker", 1, 1, 0, "danes", SWORDSMAN, name_shown=False, hidden=True)
    fight.enlist("sven", 9, 9, 0, "danes", SWORDSMAN, name_shown=False)
    fight.do("go_prone", "lurker")
    fight.do("go_prone", "sven")
    fight.put("wulf", name_shown=False)
    assert [panel(fight, key)["title"] for key in ("wulf", "sven")] == ["Aude → Foe 2", "Aude → Foe 1"]
    assert [fight.states[key]["badge"]["number"] for key in ("wulf", "sven", "lurker")] == [2, 1, None]
    fight.delete("sven")
    fight.connect()
    assert panel(fight, "wulf")["title"] == "Aude → Foe 2"


def test_a_token_with_no_sheet_keeps_its_name_too_and_a_bystander_is_no_foe(fight):
    fight.put("cart", 3, 3, name_shown=False, disposition="neutral")
    assert fight.act("attack", "aude", "cart", ANA)["text"].startswith("Figure 1 has no sheet")
    assert "Cart" not in json.dumps(panel(fight, "cart"))


def test_players_read_each_others_names_whatever_foundry_shows(fight):
    fight.put("aude", name_shown=False)
    fight.do("go_prone", "aude")
    assert fight.last_card["speaker"] == "aude"


def test_a_combatant_hidden_in_the_tracker_is_in_no_round_until_it_attacks(fight):
    fight.put("wulf", hidden_in_tracker=True)
    fight.next_round()
    assert not any(word in fight.last_card["html"] for word in ("Wulf", "Foe"))
    fight.throw("attack", "wulf", "aude", [20])
    assert (fight.tokens["wulf"]["hidden_in_tracker"], fight.last_card["speaker"]) == (False, "wulf")


def test_the_marks_of_a_guard_behind_a_wall_wait_until_a_character_sees_it(fight):
    fight.enlist("guard", 9, 0, 0, "danes", SWORDSMAN, combatant=False)
    build_wall(fight, [6, -3], [6, 3])
    cards = len(fight.cards)
    fight.do("go_prone", "guard")
    assert (len(fight.cards), fight.states["guard"]["statuses"]) == (cards, [])
    fight.put("aude", 9, 9)
    fight.sync()
    assert fight.states["guard"]["statuses"] == ["estoc-prone"]
    fight.do("drop", "guard")
    assert fight.last_card["speaker"] == "guard"


def test_a_hidden_grip_leaves_no_icon_and_no_id_and_can_be_escaped(fight):
    fight.do("adjust", "wulf", "aude", grip="arm")
    fight.put("wulf", hidden=True)
    shown = json.dumps(panel(fight))
    assert (fight.states["aude"]["statuses"], "wulf" in shown.lower()) == ([], False)
    assert '{"do": "escape", "by": "aude"}' in shown
    fight.do("escape", "aude", sender=ANA)
    assert "wulf" not in json.dumps(fight.last_card).lower()
    fight.do("adjust", "wulf", "aude", grip="arm")
    fight.put("wulf", hidden=False)
    fight.sync()
    assert "estoc-gripped" in fight.states["aude"]["statuses"]


def test_a_horses_badge_names_its_rider_only_while_that_is_seen(fight):
    fight.enlist("horse", 0, 1.5, 0, "danes", {"horse": True})
    fight.do("adjust", "wulf", mount="horse")
    for hidden, rider in (True, None), (False, "wulf"):
        fight.put("wulf", hidden=hidden)
        fight.sync()
        assert fight.states["horse"]["badge"]["rider"] == rider


@pytest.mark.parametrize("who", ["aude", "wulf"])
@pytest.mark.parametrize("awareness", [0, 90])
def test_editing_a_secret_awareness_posts_no_card(fight, who, awareness):
    cards = len(fight.cards)
    fight.do("adjust", who, awareness=awareness)
    assert len(fight.cards) == cards
    fight.do("adjust", who, awareness=awareness + 1, add=["prone"])
    assert len(fight.cards) == cards + 1


def test_an_attack_draws_no_more_lines_of_sight_for_bystanders(fight, monkeypatch):
    lines, between = [], walls.walls_between
    monkeypatch.setattr(walls, "walls_between", lambda *line: lines.append(line) or between(*line))
    fight.put("wulf", combatant=False)
    build_wall(fight, [30, -99], [30, 99])

    def drawn():
        lines.clear()
        fight.throw("attack", "wulf", "aude", [20], modifier=-500, force=True)
        return len(lines)

    drawn()  # the first blow makes Aude look round
    alone = drawn()
    for number in range(30):
        fight.enlist(f"guard{number}", 60, 2 * number, 0, "danes", SWORDSMAN, combatant=False)
    assert drawn() == alone > 0


def test_a_guard_who_was_seen_keeps_its_marks_behind_a_closed_door(fight):
    fight.enlist("guard", 9, 0, 0, "danes", SWORDSMAN, combatant=False)
    build_wall(fight, [6, -3], [6, 3])
    before = fight.seen()
    fight.do("adjust", "guard", hits=1, add=["prone"])
    assert fight.seen() == before


def test_what_a_hidden_foe_drops_is_found_only_once_it_shows_itself(fight):
    fight.enlist("lurker", 1, 0, 270, "danes", SWORDSMAN, hidden=True)
    fight.do("drop", "lurker")
    assert fight.act("pick_up", "aude", sender=ANA)["status"] == "refused"
    fight.put("lurker", hidden=False)
    assert fight.act("pick_up", "aude", sender=ANA)["status"] == "done"

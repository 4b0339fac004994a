"""What a player may ask for. Ana plays Aude, Ben plays nobody, and Wulf is the GM's."""

import pytest

from bridge.text import Speaker
from testkit.client import ANA, BEN, SWORDSMAN, done

REAL_DICE = {"real_dice": True}


def refused(reply, key):
    return (reply.get("status"), reply["text"], reply.get("view")) == ("refused", Speaker().say(f"daemon.{key}"), None)


@pytest.mark.parametrize(
    ("intent", "fields"),
    [
        ("undo", {}),
        ("redo", {}),
        ("correct", {}),
        ("simulate", {}),
        ("reread", {"button": "any"}),
        ("forget", {"spot": {"kind": "attack", "table": "any", "column": "1", "roll": 1}}),
        ("tracker", {"choice": "restore"}),
        ("equip", {"tokens": ["aude"], "sheet": {"hits": 5000}}),
        ("use_tool", {"shown": ["wulf"]}),
        ("save_tool", {}),
        ("delete_tool", {"name": "Poison"}),
        ("group", {"actions": [{"do": "go_prone", "by": "aude"}]}),
    ],
)
def test_a_player_cannot_send_an_intent_of_the_gms(fight, intent, fields):
    assert refused(fight.ask(intent, ANA, **fields), "gm_only")


@pytest.mark.parametrize(
    "name", ["state", "gm", "tracker", "mapping", "reading", "corrections", "simulation", "toolbox"]
)
def test_a_player_cannot_open_a_window_of_the_gms(fight, name):
    assert refused(fight.ask("view", ANA, name=name, token="aude"), "gm_only")
    done(fight.ask("view", name=name, token="aude"))


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("adjust", {"hits": 5}),
        ("go_prone", {"force": True}),
        ("attack", {"target": "wulf", "modifier": 50}),
        ("attack", {"target": "wulf", "answers": {"critical": 100}}),
        ("move", {"to": [0, -1]}),
        ("move", {"path": [[0, -1]]}),
    ],
)
def test_a_player_cannot_make_a_ruling_or_move_but_by_dragging(fight, verb, fields):
    assert refused(fight.act(verb, "aude", sender=ANA, **fields), "gm_only")


def test_a_player_cannot_act_for_several_at_once(fight):
    fight.put("wulf", owners=["ana"])
    ticked = {"joins.aude": True, "target.aude": "wulf", "joins.wulf": True, "target.wulf": "aude"}
    assert refused(fight.act("group", sender=ANA, envelope={"values": ticked}), "gm_only")


def test_not_even_the_gm_asks_for_what_follows_the_scene(fight):
    assert refused(fight.act("leave", "wulf"), "from_the_scene")


def test_a_player_acts_for_its_own_fighter_alone(fight):
    assert refused(fight.act("go_prone", "wulf", sender=ANA), "not_yours")
    assert refused(fight.act("go_prone", "aude", sender=BEN), "not_yours")
    fight.do("go_prone", "aude", sender=ANA)


def test_a_hidden_target_is_refused_as_one_that_does_not_exist(fight):
    fight.put("wulf", hidden=True)
    fight.put("trap", 3, 3, hidden=True)
    for target in "wulf", "trap", "nobody":
        assert refused(fight.act("attack", "aude", target, ANA), "no_token")


def test_a_visible_target_with_no_sheet_is_named(fight):
    fight.put("cart", 3, 3)
    assert fight.act("attack", "aude", "cart", ANA)["text"] == "Cart has no sheet yet: the GM can give it a preset."


def test_a_player_who_may_edit_sheets_edits_its_own_and_not_its_side(fight):
    fight.settings["player_sheets"] = True
    assert refused(fight.ask("equip", ANA, tokens=["aude", "wulf"], sheet={"hits": 5}), "not_yours")
    done(fight.ask("equip", ANA, tokens=["aude"], sheet={"hits": 500}, side="turncoats"))
    assert fight.hits("aude") == 500
    assert "turncoats" not in str(fight.view("gm")).lower()


def test_approval_is_the_gms_to_give(fight):
    fight.settings["approval"] = True
    assert fight.act("go_prone", "aude", sender=ANA)["open"] is None
    question = fight.shows[-1]["open"]["subject"]
    assert (fight.shows[-1]["users"], fight.shows[-1]["gms"]) == ([], True)
    assert fight.view("question", ANA, subject=question) is None
    assert refused(fight.ask("answer", ANA, question=question, answer=True), "not_your_question")
    again = fight.act("attack", "aude", "wulf", ANA)
    assert (again["status"], again["open"]) == ("refused", None)
    assert refused(fight.ask("cancel", BEN, question=question), "gm_only")
    done(fight.ask("cancel", ANA, question=question))


def test_a_die_is_asked_of_its_own_player_alone(fight):
    fight.settings["real_dice"] = True
    question = fight.act("attack", "aude", "wulf", ANA, REAL_DICE)["open"]["subject"]
    assert fight.view("question", BEN, subject=question) is None
    assert fight.view("question", ANA, subject=question)
    assert refused(fight.ask("answer", BEN, question=question, answer=1), "not_your_question")


def test_a_player_cannot_walk_away_from_a_die_once_thrown(fight):
    fight.settings["real_dice"] = True
    question = fight.act("attack", "aude", "wulf", ANA, REAL_DICE)["open"]["subject"]
    question = fight.ask("answer", ANA, question=question, answer=99)["open"]["subject"]
    assert refused(fight.ask("cancel", ANA, question=question), "gm_only")
    done(fight.ask("cancel", question=question))


def test_a_player_types_dice_only_while_the_gm_allows_it(fight):
    fight.settings["real_dice"] = True
    question = fight.act("attack", "aude", "wulf", ANA, REAL_DICE)["open"]["subject"]
    fight.settings["real_dice"] = False
    assert refused(fight.ask("answer", ANA, question=question, answer=95), "no_real_dice")
    done(fight.ask("cancel", question=question))
    done(fight.act("attack", "aude", "wulf", ANA, REAL_DICE))


def test_a_players_drag_is_not_forced_through_as_the_gms_is(fight):
    fight.do("adjust", "aude", add=["paralysed"])
    fight.put("aude", 0, -3, path=[[0, -3]])
    fight.sync(ANA)
    assert fight.tokens["aude"]["place"]["y"] == 0
    assert fight.shows[-1]["users"] == ["ana"]


def test_a_choice_is_amended_by_its_own_player_alone(fight):
    done(fight.ask("equip", tokens=["aude"], sheet=SWORDSMAN | {"skills": {"long_blades": [30, 100]}}))
    fight.throw("attack", "aude", "wulf", [50, 40])
    (button,) = fight.last_card["buttons"]
    assert refused(fight.ask("press", BEN, button=button["id"]), "not_yours")
    assert fight.view("options", BEN, subject=button["id"]) is None
    assert fight.view("options", ANA, subject=button["id"])


def test_a_preset_of_the_gms_is_refused_as_one_that_does_not_exist(local_daemon, table):
    (local_daemon.data / "house-rules.toml").write_text('[presets.villain]\nname = "Villain"\nhits = 333\n')
    local_daemon.look_around()
    table.settings["player_sheets"] = True
    table.put("aude", owners=["ana"])
    for preset in "villain", "nothing":
        assert refused(table.ask("equip", ANA, tokens=["aude"], preset=preset), "gm_only")
    done(table.ask("equip", tokens=["aude"], preset="villain"))


def test_any_player_opens_the_report_from_the_last_card(fight):
    fight.combat = None
    fight.sync()
    (button,) = fight.last_card["buttons"]
    assert done(fight.ask("press", BEN, button=button["id"]))["open"]["name"] == "report"

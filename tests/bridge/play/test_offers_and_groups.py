"""Free attacks, groups and the parry slider, through the daemon."""

import re

from testkit.client import ANA, SWORDSMAN, done


def walk_away(table):
    table.put("aude", 0, -6, path=[[0, -6]])
    table.sync()


def test_a_free_attack_made_from_the_panel_greys_its_button(fight):
    walk_away(fight)
    card = fight.last_card
    (button,) = card["buttons"]
    fight.throw("attack", "wulf", "aude", [20])
    assert card["buttons"][0]["stale"]
    fight.put("aude", 0, 0)
    fight.sync()
    assert fight.ask("press", button=button["id"])["status"] != "done"
    assert fight.act("attack", "wulf", "aude", free=True, force=True)["status"] == "refused"
    fight.throw("attack", "wulf", "aude", [20])  # the round's own is left


def test_the_gm_alone_is_told_of_a_hidden_foes_free_attack(fight):
    fight.put("wulf", hidden=True)
    fight.sync()
    fight.shows.clear()
    walk_away(fight)
    (show,) = fight.shows
    assert (show["gms"], show["users"]) == (True, [])
    assert "Wulf → Aude" in show["text"]


def test_a_group_stops_at_the_blow_that_fells(fight):
    fight.enlist("odo", 1, 0, 270, "danes", SWORDSMAN)
    fight.do("adjust", "aude", hits=1)
    blow = {"do": "attack", "target": "aude", "modifier": 60}
    reply = done(fight.ask("group", actions=[blow | {"by": "wulf"}, blow | {"by": "odo"}]))
    assert reply["text"] == "Odo was skipped: Aude was already down."


def test_sliding_posts_no_card_but_a_frenzy_does(fight):
    cards, stance = len(fight.cards), {"do": "stance", "by": "aude"}
    for parry in 10, 20, 30:
        done(fight.ask("act", envelope={"values": {"parry": parry}}, action=stance))
    assert len(fight.cards) == cards
    done(fight.ask("act", envelope={"values": {"frenzied": True}}, action=stance))
    assert len(fight.cards) == cards + 1


def slide(table, by, parry):
    done(table.ask("act", envelope={"values": {"parry": parry}}, action={"do": "stance", "by": by}))


def parry_of(table, token):
    return int(
        re.search(r"'name': 'parry', 'label': 'Parry', 'value': (\d+)", str(table.view("panel", token=token)))[1]
    )


def test_one_undo_takes_back_a_fighters_run_of_slides(fight):
    slide(fight, "wulf", 5)
    for parry in 10, 20, 30:
        slide(fight, "aude", parry)
    done(fight.ask("undo"))
    assert (parry_of(fight, "aude"), parry_of(fight, "wulf")) == (0, 5)
    done(fight.ask("redo"))
    assert parry_of(fight, "aude") == 30


def test_a_group_waits_for_no_defenders_real_die(fight):
    fight.enlist("odo", 1, 0, 270, "danes", SWORDSMAN)
    fight.settings["real_dice"] = True
    done(fight.ask("view", ANA, {"real_dice": True}, name="question"))
    disarm = {"do": "disarm", "target": "aude", "force": True}
    done(fight.ask("group", actions=[disarm | {"by": "wulf"}, disarm | {"by": "odo"}]))
    assert fight.view("question", ANA) is None

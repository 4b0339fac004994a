"""Nothing lost, and nothing applied twice."""

import random

import pytest
from websockets import ConnectionClosed

from bridge.storage.journal import SNAPSHOT_EVERY
from testkit.client import ANA, BEN, SWORDSMAN, done, duel
from testkit.process import Daemon

BLOW = {"type": "act", "action": {"do": "attack", "by": "aude", "target": "wulf", "modifier": 60}}
STAGES = ["before_commit", "after_commit", "after_delivery"]


def again(table, request):
    """As the module sends a request a second time: the same id, and the scene measured afresh."""
    return table.send(request | {"mark": table.mark, "facts": table.facts()})


def test_a_double_click_is_applied_once(fight):
    request = fight.request(BLOW)
    first, after = fight.send(request), fight.documents()
    assert again(fight, request) == first
    assert fight.send(request) == first  # even with the mark from before
    assert fight.say("recall", id=request["id"], user="gm") == first
    assert fight.documents() == after


def test_an_id_is_its_senders_and_for_one_request(fight):
    request = fight.request({"type": "act", "action": {"do": "adjust", "by": "wulf", "hits": 5}})
    done(fight.send(request))
    assert again(fight, request | {"intent": {"type": "undo"}})["code"] == "reused_id"
    assert fight.say("recall", id=request["id"], user="ana")["status"] == "unknown"


def test_nothing_is_served_until_the_last_delivery_is_written(fight):
    before = fight.documents()
    fight.do("adjust", "wulf", hits=5)
    fight.restore(before)
    assert fight.act("adjust", "wulf", hits=6)["code"] == "behind"
    assert fight.hits("wulf") == 5


def test_two_players_strike_one_target_at_once(fight):
    fight.enlist("bero", 1.5, 1.5, 270, "franks", SWORDSMAN, owners=["ben"])
    cards = len(fight.cards)
    blows = [
        fight.request({"type": "act", "action": {"do": "attack", "by": by, "target": "wulf"}}, sender)
        for by, sender in (("aude", ANA), ("bero", BEN))
    ]
    done(fight.send(blows[0]))
    assert fight.send(blows[1])["code"] == "behind"
    done(again(fight, blows[1]))
    assert len(fight.cards) == cards + 2


def evening(table, disturb):
    duel(table)
    for _ in range(3):
        for by, target in (("aude", "wulf"), ("wulf", "aude")):
            disturb(table, {"type": "act", "action": {"do": "attack", "by": by, "target": target, "force": True}})
        disturb(table, {"type": "undo"})
        table.round += 1
        disturb(table, {"type": "sync"})
    return table.seen()


def test_killed_at_every_stage_it_ends_as_if_undisturbed(sit, daemon, tmp_path):
    stages = STAGES * 4
    random.Random(1).shuffle(stages)

    def kill(table, intent):
        request = table.request(intent)
        daemon.fail(stage := stages.pop())
        with pytest.raises(ConnectionClosed):
            table.send(request)
        assert daemon.process.wait(10) == -9
        daemon.start()
        table.connect()
        if intent["type"] != "sync":
            fate = table.say("recall", id=request["id"], user="gm")["status"]
            assert fate == ("unknown" if stage == "before_commit" else "done")
        done(again(table, request))

    with Daemon(tmp_path / "calm", "--seed", 1) as calm:
        expected = evening(sit(calm, "w"), lambda table, intent: done(table.ask(**intent)))
    assert evening(sit(daemon, "w"), kill) == expected
    assert not stages


def test_a_die_already_thrown_outlives_the_daemon(sit, daemon):
    table = duel(sit(daemon))
    reply = table.act("attack", "aude", "wulf", envelope={"real_dice": True})
    reply = table.ask("answer", question=reply["open"]["subject"], answer=98)
    daemon.kill()
    daemon.start()
    table.connect()
    table.sync()
    assert table.shows[-1]["open"] == reply["open"]
    done(table.roll(reply, [37]))
    assert "98" in table.last_card["html"]


def test_an_exception_is_logged_and_leaves_the_encounter_as_it_was(sit, daemon):
    table = duel(sit(daemon))
    before = table.seen()
    daemon.fail("bug")
    request = table.request({"type": "act", "action": {"do": "adjust", "by": "aude", "hits": 5}})
    assert table.send(request)["code"] == "internal"
    assert "a bug, on purpose" in daemon.log
    table.sync()
    assert table.seen() == before
    done(again(table, request))


def test_one_tab_writes_and_the_next_takes_over_when_it_leaves(fight, sit, local_daemon):
    second = sit(local_daemon, fight.world, user="Second")
    assert second.admission == {"type": "standby", "writer": "Gisela"}
    second.restore(fight.documents())
    assert second.ask("sync")["code"] == "out_of_order"
    fight.close()
    assert second.hear() == {"type": "elected"}
    assert second.hello()["type"] == "welcome"
    second.do("attack", "aude", "wulf", envelope={"id": "its own"})


def test_a_tab_can_take_over(fight, sit, local_daemon):
    second = sit(local_daemon, fight.world, user="Second")
    assert second.say("take_over") == {"type": "elected"}
    assert fight.hear() == {"type": "standby", "writer": "Second"}
    assert fight.ask("sync")["code"] == "out_of_order"


@pytest.mark.parametrize(("choice", "hits", "round"), [("rewind", 900, 1), ("update", 700, 2), ("afresh", 700, 1)])
def test_a_restored_world_is_not_written_until_the_gm_chooses(fight, choice, hits, round):
    fight.do("adjust", "wulf", hits=900)
    backup = fight.documents()
    fight.next_round()
    fight.do("adjust", "wulf", hits=700)
    fight.restore(backup)
    assert [each["choice"] for each in fight.connect()["choices"]] == ["keep", "rewind", "update", "afresh"]
    assert fight.ask("sync")["code"] == "out_of_order"
    assert fight.documents() == backup
    assert fight.settle(choice)["type"] == "welcome"
    fight.do("adjust", "wulf", bleeding=1)
    assert (fight.hits("wulf"), fight.round) == (hits, round)


def test_a_copied_world_goes_its_own_way(fight, sit, local_daemon):
    fight.do("adjust", "wulf", hits=900)
    copy = sit(local_daemon)
    copy.settings = fight.settings
    copy.restore(fight.documents())
    assert copy.connect()["type"] == "mismatch"
    copy.settle("rewind")
    done(copy.ask("undo"))
    fight.do("adjust", "wulf", bleeding=1)
    assert (fight.hits("wulf"), copy.hits("wulf")) == (900, 1000)


def test_fighters_read_back_from_a_snapshot_take_their_turns_in_the_same_order(sit, local_daemon):
    tables = steady, reconnected = sit(local_daemon), sit(local_daemon)
    for table in tables:
        for x, name in enumerate(("zeno", "aude", "milo")):
            table.enlist(name, 3 * x, 0, 0, "franks", SWORDSMAN, owners=["ana"])
        for hits in range(SNAPSHOT_EVERY):
            table.do("adjust", "aude", hits=1000 - hits)
    reconnected.connect()
    for table in tables:
        table.next_round()
    assert reconnected.last_card["html"] == steady.last_card["html"]

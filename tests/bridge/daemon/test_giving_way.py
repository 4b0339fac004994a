"""One world's long request pauses for the others."""

import asyncio
import json
import random
from functools import partial

import pytest
from msgspec.structs import replace
from websockets.asyncio.client import connect

from bridge import pausing
from bridge.daemon import server as server_module
from bridge.daemon.server import Server, listening
from bridge.install import package
from bridge.pausing import in_slices, sorted_giving_way
from testkit.client import done, duel
from testkit.transport import ORIGIN


@pytest.fixture(autouse=True)
def pausing_at_every_chance(monkeypatch):
    monkeypatch.setattr(pausing, "SLICE", 0)


@pytest.mark.parametrize(
    "intent", [{"type": "view", "name": "report"}, {"type": "undo"}, {"type": "play_npcs", "preview": False}]
)
def test_a_request_comes_to_the_same_though_another_world_commits_in_every_pause(local_daemon, sit, intent):
    plain, paused, other = (duel(sit(local_daemon)) for _ in range(3))
    for table in (plain, paused):
        table.do("attack", "aude", "wulf")
    replies, pauses = [plain.ask(**intent)], 0
    for _ in in_slices(lambda: replies.append(paused.ask(**intent))):
        pauses += 1
        other.do("adjust", "aude", hits=900 - pauses)
    assert pauses
    for table in (plain, paused):
        table.connect()  # so that its steps are read from the journal
        done(table.ask("undo"))
    assert replies[0] == replies[1]
    assert plain.states == paused.states
    assert other.hits("aude") == 900 - pauses


def test_another_world_is_answered_first_and_another_tab_of_the_same_waits(local_daemon, sit):
    big, small = duel(sit(local_daemon)), duel(sit(local_daemon))
    for table in (big, small):
        table.close()
    heard = []

    async def ask(name, socket, message):
        await socket.send(json.dumps(message))
        heard.append((name, json.loads(await socket.recv())["type"]))

    async def play():
        async with listening(Server(local_daemon.conversation), 0) as (_, port):
            writer, standby, other = [await tab(port, table) for table in (big, big, small)]
            big._measured = small._measured = None
            window = asyncio.create_task(ask("window", writer, big.request({"type": "view", "name": "gm"})))
            await asyncio.sleep(0)
            await asyncio.gather(
                window,
                ask("standby", standby, {"type": "take_over"}),
                ask("other", other, {"type": "recall", "user": "gm", "id": "none"}),
            )

    asyncio.run(play())
    assert heard[0] == ("other", "reply")
    assert dict(heard)["window"] in ("reply", "delivery")  # and not "standby"
    assert dict(heard)["standby"] == "elected"


def test_a_request_keeps_its_rules_though_they_are_reloaded_in_a_pause(local_daemon, sit):
    conversation, table = local_daemon.conversation, duel(sit(local_daemon))
    look = partial(table.view, "panel", token="aude", target="wulf")
    seen, reloaded = [look()], replace(conversation.rulebook, weapons={})
    for _ in in_slices(lambda: seen.append(look())):
        conversation.rulebook = reloaded
    assert seen[0] == seen[1]
    assert conversation.rulebook is reloaded


@pytest.mark.parametrize("mishap", ["hung_up", "revoked", "second_tab", "stopped"])
def test_a_paused_request_is_committed_whole_whatever_befalls_its_connection(local_daemon, sit, monkeypatch, mishap):
    """A restore, too, begins by stopping the server."""
    monkeypatch.setattr(server_module, "LOOP_TURNS", 200)
    conversation = local_daemon.conversation
    big, small = duel(sit(local_daemon)), duel(sit(local_daemon))
    whole = big.hits("aude")
    big.do("adjust", "aude", hits=5)
    for table in (big, small):
        table.close()

    async def play():
        async with listening(server := Server(conversation), 0) as (_, port):
            writer, _other = [await tab(port, table) for table in (big, small)]
            second = await connect(f"ws://127.0.0.1:{port}/", origin=ORIGIN, proxy=None)
            big._measured = None
            await writer.send(json.dumps(big.request({"type": "undo"})))
            while not server._paused:  # noqa: ASYNC110
                await asyncio.sleep(0)
            world = conversation.world(big.world)
            if mishap == "hung_up":
                writer.transport.abort()
            elif mishap == "revoked":
                with monkeypatch.context() as patch:
                    patch.setattr(conversation.access, "holds", lambda pairing: False)
                    server.close_revoked()
            elif mishap == "second_tab":
                await second.send(json.dumps(hello_of(big)))
                assert json.loads(await second.recv())["type"] == "standby"
            while server._paused and mishap != "stopped":
                assert conversation.world(big.world) is world
                await asyncio.sleep(0)
        assert not server._paused

    asyncio.run(play())
    big.connect()
    assert big.hits("aude") == whole
    done(big.ask("redo"))
    assert big.hits("aude") == 5


async def tab(port, table):
    socket = await connect(f"ws://127.0.0.1:{port}/", origin=ORIGIN, proxy=None)
    await socket.send(json.dumps(hello_of(table)))
    await socket.recv()
    return socket


def hello_of(table):
    return {
        "type": "hello",
        "protocol": 1,
        "version": package.version(),
        "token": table.token,
        "world": table.world,
        "mark": table.mark,
        "user": "Gisela",
    }


def test_a_list_of_many_runs_comes_out_in_order():
    names = [(f"{number:04}",) for number in range(1001)]
    assert list(sorted_giving_way(random.Random(1).sample(names, len(names)))) == names

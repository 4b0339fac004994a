"""Any web page can open a socket to this computer."""

import asyncio
import io
import json
import sqlite3
import zipfile
from contextlib import AsyncExitStack, closing
from http.client import HTTPConnection

import pytest
from websockets import ConnectionClosed, InvalidStatus, State
from websockets.asyncio.client import connect

from bridge.daemon import server
from bridge.daemon.conversation import Conversation
from bridge.daemon.jobs import BackgroundJobs
from bridge.daemon.rate_limiter import RateLimiter
from bridge.install import package
from bridge.play.dice_source import DiceSource
from bridge.storage.access import Access
from bridge.storage.journal import Journal
from rules_core import Rulebook
from testkit.client import ANA, BEN, duel
from testkit.process import ORIGIN, Daemon, estoc


def dial(daemon, origin=ORIGIN):
    return connect(daemon.url, origin=origin, proxy=None)


async def say(socket, type, **fields):
    await socket.send(json.dumps({"type": type, **fields}))
    return json.loads(await asyncio.wait_for(socket.recv(), 10))


async def hello(socket, token, **fields):
    return await say(
        socket, "hello", **{"protocol": 1, "version": package.version(), "token": token, "world": "w"} | fields
    )


def fetch(daemon, path, method="GET"):
    with closing(HTTPConnection("127.0.0.1", daemon.port, timeout=10)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        return response.status, response.read()


def test_it_serves_the_manifest_and_the_zip_that_it_names(shared_daemon):
    manifest = json.loads(fetch(shared_daemon, "/module.json")[1])
    assert manifest["download"] == f"http://127.0.0.1:{shared_daemon.port}/estoc.zip"
    archive = zipfile.ZipFile(io.BytesIO(fetch(shared_daemon, "/estoc.zip")[1]))
    assert json.loads(archive.read("module.json")) == manifest
    assert {*manifest["esmodules"], *manifest["styles"]} <= set(archive.namelist())
    assert fetch(shared_daemon, "/estoc.zip", "HEAD") == (200, b"")


@pytest.mark.parametrize("path", ["/", "/journal.sqlite", "/estoc.mjs", "/../access.sqlite"])
def test_it_serves_no_other_file(shared_daemon, path):
    assert fetch(shared_daemon, path)[0] == 404


@pytest.mark.parametrize("origin", [None, "null", "file://"])
async def test_a_missing_or_null_origin_is_refused(shared_daemon, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await dial(shared_daemon, origin)


async def test_nothing_is_served_without_a_token(shared_daemon):
    request = {"id": "1", "sender": {"id": "gm", "gm": True}, "mark": "", "facts": {"scene": "s"}, "intent": {}}
    async with dial(shared_daemon) as socket:
        assert (await hello(socket, "guess"))["code"] == "bad_token"
        for type, fields in {"request": request, "take_over": {}, "settle": {"choice": "afresh"}}.items():
            assert (await say(socket, type, **fields))["code"] == "out_of_order"
        assert (await say(socket, "recall", id="1", user="gm"))["code"] == "out_of_order"


async def test_a_code_works_once_and_its_token_from_one_origin_and_neither_is_kept(tmp_path):
    with Daemon(tmp_path, "--log-json", "--record", tmp_path / "recording") as daemon:
        async with dial(daemon) as socket, dial(daemon, "https://other.example") as other:
            token = (await say(socket, "pair", code=f" {daemon.code.lower().replace('-', ' ')} "))["token"]
            assert (await hello(socket, token))["type"] == "welcome"
            assert (await hello(socket, token, misspelt=1))["field"] == "misspelt"
            assert (await say(socket, "pair", code=daemon.code))["code"] == "bad_code"
            assert (await hello(other, token))["code"] == "bad_token"
    kept = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file() and file.name != "banner.txt")
    assert b'"welcome"' in kept
    assert not any(secret.encode() in kept for secret in (token, daemon.code, daemon.code.replace("-", "")))
    assert "paired" in [json.loads(line)["event"] for line in daemon.log.splitlines()]


async def test_a_code_lasts_ten_minutes(shared_daemon):
    for age, answer in ((590, "paired"), (601, "error")):
        code = estoc("pair", "--data-dir", shared_daemon.data).stdout.split()[2]
        with closing(sqlite3.connect(shared_daemon.data / "access.sqlite")) as db, db:
            db.execute("UPDATE codes SET expires = expires - ?", (age,))
        async with dial(shared_daemon) as socket:
            assert (await say(socket, "pair", code=code))["type"] == answer


async def test_wrong_codes_lock_out_their_own_origin_alone(daemon):
    async with dial(daemon, "https://other.example") as guesser, dial(daemon) as gm:
        codes = [(await say(guesser, "pair", code="AAAA-AAAA"))["code"] for _ in range(5)]
        assert codes == ["bad_code"] * 5
        assert (await say(guesser, "pair", code=daemon.code))["code"] == "too_many"
        assert (await say(gm, "pair", code=daemon.code))["type"] == "paired"


def test_a_revoked_token_is_shut_out(sit, daemon):
    table = sit(daemon)
    id, *_, origin, label = estoc("pair", "--list", "--data-dir", daemon.data).stdout.split()
    assert (origin, label) == (ORIGIN, "test")
    assert estoc("pair", "--revoke", id, "--data-dir", daemon.data).returncode == 0
    with pytest.raises(ConnectionClosed, match="1008"):
        table.hear()
    assert table.connect()["code"] == "bad_token"


async def test_strangers_are_few_and_cannot_crowd_out_the_gm(shared_daemon):
    async with AsyncExitStack() as stack:
        gm = await stack.enter_async_context(dial(shared_daemon))
        crowd = [await stack.enter_async_context(dial(shared_daemon, "https://other.example")) for _ in range(40)]
        assert (await hello(gm, shared_daemon.token_for(), world="crowded"))["type"] == "welcome"
        await asyncio.wait_for(crowd[24].wait_closed(), 5)
        assert sum(socket.state is State.OPEN for socket in crowd) == 15


async def test_a_stranger_may_say_only_twenty_things(shared_daemon):
    async with dial(shared_daemon) as socket:
        for _ in range(20):
            await say(socket, "take_over")
        await asyncio.wait_for(socket.wait_closed(), 5)
        assert socket.close_code == 1013


async def test_a_stranger_is_short_lived_and_the_daemon_listens_on_loopback_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "STRANGER_LIFE", 0.05)
    with closing(Journal(tmp_path)) as journal, closing(Access(tmp_path)) as access:
        conversation = Conversation(journal, access, Rulebook.standard(), DiceSource(), BackgroundJobs(tmp_path))
        async with server.listening(server.Server(conversation), 0) as (host, port):
            assert host == "127.0.0.1"
            async with connect(f"ws://{host}:{port}/", origin=ORIGIN, proxy=None) as socket:
                await asyncio.wait_for(socket.wait_closed(), 5)
                assert socket.close_code == 1013


@pytest.mark.parametrize(
    ("fields", "remedy"),
    [
        ({"version": "0.0.9"}, "update the module"),
        ({"version": "99.0.0"}, "update Estoc on the GM"),
        ({"version": "99.0.0", "protocol": 2, "novelty": True}, "update Estoc on the GM"),
    ],
)
def test_different_versions_say_which_to_update(sit, shared_daemon, fields, remedy):
    error = sit(shared_daemon, **fields).admission
    assert error["code"] == "version"
    assert remedy in error["text"]


def test_a_player_who_floods_is_refused_and_nobody_else_is(table):
    duel(table)
    texts = {table.ask("sync", ANA)["text"] for _ in range(200)}
    assert texts == {"", "Too many requests: at most 20 a second."}
    table.sync(BEN)
    table.sync()


def test_an_allowance_is_earned_back():
    now = [0.0]
    allowance = RateLimiter(3, 2, lambda: now[0])
    for _ in range(3):
        assert allowance.allows("ana")
        allowance.spend("ana")
    assert not allowance.allows("ana")
    now[0] = 0.5
    assert allowance.allows("ana")

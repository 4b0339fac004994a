"""Recordings are played again over a real socket, and by `estoc replay`."""

import asyncio
import json
from contextlib import AsyncExitStack, closing

import pytest
from websockets.asyncio.client import connect

from bridge.daemon.recording.lines import Left, Start
from bridge.daemon.recording.replay import ORIGIN, Stage
from bridge.daemon.server import Server, listening
from rules_core import Rulebook
from testkit.client import Client, done, duel
from testkit.process import ROOT, Daemon, estoc, refusal

CONVERSATIONS = sorted((ROOT / "fixtures/conversations").glob("*.jsonl"))


@pytest.mark.parametrize("file", CONVERSATIONS, ids=lambda file: file.stem)
async def test_a_recorded_conversation_goes_the_same_way_over_a_socket(file, tmp_path):
    actions = 0
    async with AsyncExitStack() as stack:
        stage = stack.enter_context(closing(Stage(tmp_path)))
        for number, line in stage.cues(file):
            if isinstance(line, Start):
                host, port = await stack.enter_async_context(listening(Server(stage.conversation), 0))
                sockets = {}
                continue
            if line.peer not in sockets:
                dialling = connect(f"ws://{host}:{port}/", origin=ORIGIN, proxy=None, max_size=None)
                sockets[line.peer] = await stack.enter_async_context(dialling)
            if isinstance(line, Left):
                await sockets[line.peer].close()
            else:
                await sockets[line.peer].send(stage.frame(line), text=True)
                actions += len(line.steps)
            async with asyncio.timeout(10):
                answers = [(peer, json.loads(await sockets[peer].recv())) for peer, _ in line.answers]
            assert stage.differences(line, answers) == [], f"line {number}"
    assert actions >= 5


@pytest.mark.parametrize("file", CONVERSATIONS, ids=lambda file: file.stem)
def test_estoc_replay_finds_no_difference(file):
    result = estoc("replay", file)
    assert result.returncode == 0, result.stdout + result.stderr


def test_an_earlier_releases_recording_is_played_up_to_the_first_rule_that_has_changed():
    """Its first shot into a melee misses by less than the penalty, and now strays (MIS-8): a second attack die."""
    result = estoc("replay", ROOT / "fixtures/journals/0.1.0.jsonl")
    assert result.returncode == 1
    assert "line 16 differs, after 10 messages that agree" in result.stdout
    assert "dice.attack: recorded [25], now [25," in result.stdout
    assert "Estoc 0.1.0 recorded it" in result.stdout


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """Of true dice and house rules, begun in the middle of a fight, and carried on after a crash."""
    folder = tmp_path_factory.mktemp("recorded")
    file = folder / "evening.jsonl"
    with Daemon(folder) as daemon, closing(Client(daemon)) as table:
        table.connect()
        duel(table)
        daemon.stop()
        (daemon.data / "house-rules.toml").write_text(
            f"[attack_tables.{Rulebook.standard().weapons['spatha'].table}]\nhits = 400\n"
        )
        daemon.command += ["--record", file]
        daemon.start()
        table.connect()
        table.throw("attack", "aude", "wulf", [60, 10], modifier=41)
        table.next_round()
        daemon.kill()
        daemon.start()
        table.connect()
        done(table.ask("undo"))
        table.do("attack", "wulf", "aude", force=True)
    return file


def test_a_recording_brings_its_own_dice_rulebook_and_past(recording):
    result = estoc("replay", recording)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "no difference" in result.stdout


def edited(recording, folder, old, new):
    text = recording.read_text(encoding="utf-8")
    assert old in text
    (folder / "edited.jsonl").write_text(text.replace(old, new), encoding="utf-8")
    return folder / "edited.jsonl"


def test_a_changed_ledger_is_shown(recording, tmp_path):
    result = estoc("replay", edited(recording, tmp_path, '"value":41', '"value":42'))
    assert result.returncode == 1
    assert "value: recorded 42, now 41" in result.stdout


def test_changed_prose_is_no_difference(recording, tmp_path):
    assert estoc("replay", edited(recording, tmp_path, '"html":"', '"html":"Once, ')).returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":1', '"format":2', "newer Estoc"),
        ('{"line":"start"', "[fighters]", "not a recording"),
        ('"line":"said"', '"line":"sai', "is damaged"),
        ('"weapons":', '"weapons":7,"x":', "is damaged"),
    ],
)
def test_a_bad_recording_is_one_sentence(recording, tmp_path, old, new, cause):
    assert cause in refusal("replay", edited(recording, tmp_path, old, new))


def test_recording_never_overwrites_another_file(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("My campaign")
    assert "not a recording" in refusal("serve", "--port", 0, "--record", notes, "--data-dir", tmp_path)
    assert notes.read_text() == "My campaign"

"""What Windows, macOS and a moved Foundry do differently, played on this machine."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from bridge.daemon import logs
from bridge.install.foundry_data import usual_places
from bridge.storage import database
from testkit.process import ROOT, estoc, refusal

SCHEMA = ["CREATE TABLE blows (hits)"]


def python(program, *arguments, **options):
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=ROOT, **options)


@pytest.fixture
def usual(tmp_path, monkeypatch):
    """Foundry's usual folder, in an empty home."""
    for name in ("HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    folder = usual_places()[0]
    for name in ("Config", "Data"):
        (folder / name).mkdir(parents=True)
    return folder


def set_data_path(folder, path, encoding="utf-8"):
    options = json.dumps({"port": 30000, "dataPath": path and str(path)}, ensure_ascii=False)
    (folder / "Config/options.json").write_text(options, encoding)


def installed(folder):
    return (folder / "Data/modules/estoc/module.json").exists()


@pytest.mark.parametrize(("named", "encoding"), [(False, "utf-8"), (True, "utf-8-sig")])
def test_the_module_goes_where_data_path_says_and_the_doctor_looks_there(usual, tmp_path, named, encoding):
    moved = tmp_path / "Jeux de rôle"
    (moved / "Data").mkdir(parents=True)
    estoc("install-module")
    set_data_path(usual, moved, encoding)
    doctor = ["doctor", "--port", 0, "--data-dir", tmp_path / "data", *(["--foundry", usual] if named else [])]
    assert f"It is not in {moved}" in estoc(*doctor).stdout
    assert str(moved) in estoc("install-module", *([usual] if named else [])).stdout
    assert installed(moved)


@pytest.mark.parametrize("to_itself", [True, False])
def test_a_data_path_that_moves_nothing(usual, to_itself):
    set_data_path(usual, usual if to_itself else None)
    estoc("install-module")
    assert installed(usual)


def test_a_data_path_that_is_not_there_is_told_unless_the_folder_was_named(usual, tmp_path):
    set_data_path(usual, tmp_path / "unplugged")
    assert "unplugged, where there is none" in refusal("install-module")
    assert not installed(usual)
    estoc("install-module", usual)
    assert installed(usual)


@pytest.mark.parametrize("text", ['{"dataPath": "D:\\Foundry"}', "[]", '{"dataPath": 3}'])
def test_options_that_cannot_be_read_are_named(usual, text):
    (usual / "Config/options.json").write_text(text)
    assert "options.json" in refusal("install-module")
    estoc("install-module", usual / "Data")
    assert installed(usual)


FLOOD = """
import logging, sys, structlog
from bridge.daemon import logs
logs.configure(as_json=True)
for number in range(2 * logs.MOST_WAITING):
    structlog.get_logger().info("blow", number=number)
logging.getLogger("asyncio").error("late")
print("played on", flush=True)
if sys.stdin.readline():
    logging.getLogger("asyncio").error("freed")
"""


def test_a_console_that_takes_nothing_stops_neither_play_nor_exit():
    with python(FLOOD, stdin=subprocess.DEVNULL) as process:
        try:
            assert process.wait(30) == 0
        finally:
            process.kill()
        assert process.stdout.read() == "played on\n"


def test_a_freed_console_gets_the_lines_in_order_and_the_count_of_those_dropped():
    with python(FLOOD, stdin=subprocess.PIPE) as process:
        assert process.stdout.readline() == "played on\n"
        lines = [process.stderr.readline() for _ in range(logs.MOST_WAITING)]
        print(file=process.stdin, flush=True)
        logged = [json.loads(line) for line in lines + process.stderr.readlines()]
    # If the log's thread lags, lines are dropped before the pipe is full too, and there are several counts.
    dropped = [line["lines"] for line in logged if "lines" in line]
    *flood, freed = (line for line in logged if "lines" not in line)
    numbers = [line["number"] for line in flood if line["event"] == "blow"]
    assert numbers == sorted(numbers)
    assert (freed["event"], freed["source"]) == ("freed", "asyncio")
    assert dropped
    assert len(flood) + sum(dropped) == 2 * logs.MOST_WAITING + 1


def test_wildcards_are_expanded_on_windows_whose_shell_leaves_them(tmp_path):
    (tmp_path / "Foundry user data/Data").mkdir(parents=True)
    as_on_windows = (
        "import os, types, typer.core; typer.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'});"
        "from bridge.cli import main; main()"
    )
    python(as_on_windows, "install-module", tmp_path / "Foundry*").communicate()
    assert installed(tmp_path / "Foundry user data")


@pytest.mark.skipif(os.name == "nt", reason="It reads //tmp/x as /tmp/x")
def test_a_file_on_a_network_share_is_read(tmp_path):
    file = tmp_path / "fights #1.sqlite"
    database.connect(file, SCHEMA).close()

    class OnShare(type(file)):
        def absolute(self):
            return PureWindowsPath(f"/{self}")

    assert database.inspect(OnShare(file), 1, thoroughly=True) == 1


def test_commits_ask_macos_for_a_full_flush(tmp_path):
    with closing(database.connect(tmp_path / "fights.sqlite", SCHEMA)) as db:
        assert db.execute("PRAGMA fullfsync").fetchone() == (1,)

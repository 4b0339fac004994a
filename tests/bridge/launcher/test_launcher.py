"""What the launcher's window shows and does, with a real daemon and no screen."""

import http.client
import json
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace
from typing import get_args

import pytest
from websockets.sync.client import connect

from bridge.daemon import running
from bridge.install import package
from bridge.launcher import instance
from bridge.launcher.choices import FILE, LauncherChoices, read_choices
from bridge.launcher.launcher import Launcher
from bridge.launcher.module_update import ModuleUpdate
from bridge.launcher.sections import LauncherButton, sections
from bridge.storage import backup
from bridge.storage.lock import sole_use
from bridge.text import LANGUAGES, Speaker
from testkit.client import Client, done, duel
from testkit.process import estoc
from testkit.transport import ORIGIN


def shown(launcher, language="en"):
    return {section.title: section for section in sections(launcher, Speaker(language))}


def tab(launcher, world, **hello):
    """Pair with the code in the window, and say hello."""

    def dial():
        return connect(f"ws://{package.HOST}:{launcher.port}/", origin=ORIGIN, proxy=None).__enter__()

    with dial() as line:
        line.send(json.dumps({"type": "pair", "code": shown(launcher)["Pairing code"].value, "label": "GM"}))
        token = json.loads(line.recv(30))["token"]
    client = Client(SimpleNamespace(token_for=lambda: token, connect=dial), world, **hello)
    client.connect()
    return closing(client)


def test_from_a_first_start_to_a_connected_world(usual, launch, until):
    (usual / "Data").mkdir(parents=True)
    launcher = launch()
    assert "restart" in shown(launcher)["Module"].text
    assert "Manage Modules" in shown(launcher)["Waiting for Foundry"].text
    assert "En attente de Foundry" in shown(launcher, "fr")
    with tab(launcher, "hastings"):
        until(launcher, lambda: launcher.worlds and not launcher.pairing.code)
        assert shown(launcher)["Connected: hastings"].tone == "good"
        assert (shown(launcher)["Pairing code"].value, shown(launcher)["Pairing code"].buttons) == ("", ("new_code",))
        launcher.new_code()
        until(launcher, lambda: launcher.pairing.code)
        with tab(launcher, "senlac", mark="from another journal"):
            until(launcher, lambda: len(launcher.worlds) == 2)
            assert "answer the question" in shown(launcher)["Connected: hastings, senlac"].text
    until(launcher, lambda: not launcher.worlds)
    assert "connects by itself" in shown(launcher)["Waiting for Foundry"].text


def test_the_command_line_shares_the_pairings_with_the_window(launch):
    """A second connection in the daemon's process would drop its locks, and another process then delete its log."""
    launcher = launch()
    assert "No browser" in estoc("pair", "--list", "--data-dir", launcher.data).stdout
    with tab(launcher, "hastings"):
        assert ORIGIN in estoc("pair", "--list", "--data-dir", launcher.data).stdout


@pytest.mark.parametrize("renewed", ["before", "after"])
def test_the_code_in_the_window_works_after_a_restore_from_foundry(launch, until, renewed):
    def renew():
        until(launcher, lambda: not launcher.pairing.code)
        launcher.new_code()
        until(launcher, lambda: launcher.pairing.code)

    launcher = launch()
    file = backup.shelve(launcher.data)
    with tab(launcher, "hastings") as table:
        until(launcher, lambda: launcher.worlds)
        if renewed == "before":
            renew()
        done(table.ask("restore", name=file.name))
        until(launcher, lambda: any(launcher.data.glob(f"{backup.SET_ASIDE}*")) and not launcher.worlds)
    if renewed == "after":
        renew()
    with tab(launcher, "senlac"):
        until(launcher, lambda: launcher.worlds and not launcher.pairing.code)
        assert shown(launcher)["Connected: senlac"].tone == "good"
        assert shown(launcher)["Pairing code"].buttons == ("new_code",)


def test_neither_a_page_nor_a_file_is_given_the_code(launch):
    launcher = launch()
    for path in ("/", "/module.json", "/code", "/quit"):
        with closing(http.client.HTTPConnection(package.HOST, launcher.port)) as web:
            web.request("GET", path)
            assert launcher.pairing.code.encode() not in web.getresponse().read()
    code = launcher.pairing.code.encode()
    launcher.close()
    assert not any(code in file.read_bytes() for file in launcher.data.rglob("*") if file.is_file())


def test_without_foundry_it_offers_the_manifest_and_remembers_a_chosen_folder(launch, tmp_path):
    launcher = launch()
    assert shown(launcher)["Module"].value == f"http://127.0.0.1:{launcher.port}/module.json"
    (tmp_path / "Jeux/Data").mkdir(parents=True)
    launcher.choose_foundry(tmp_path / "Jeux")
    launcher.choose_foundry(tmp_path)
    assert "is not in" in shown(launcher)["Module"].text
    launcher.close()
    assert launch().module[:2] == ("current", tmp_path / "Jeux/Data/modules")


def test_a_taken_port_is_told_and_another_is_remembered(data, launch, until, free_port):
    port = read_choices(data / "launcher").port
    with socket.create_server((package.HOST, port)):
        launcher = launch()
        failure = shown(launcher)["Estoc is not running"]
        assert f"Port {port} is not free" in failure.text
        assert "choose_port" in failure.buttons
        assert "Pairing code" not in shown(launcher)
        launcher.choose_port(other := free_port())
        until(launcher)
    assert f"Set the port to {other}" in shown(launcher)["Waiting for Foundry"].text
    assert read_choices(data / "launcher").port == other


def test_a_daemon_in_a_terminal_is_told_until_it_stops(data, launch, until):
    with sole_use(data):
        launcher = launch()
        assert "Another Estoc is using" in shown(launcher)["Estoc is not running"].text
    launcher.start()
    until(launcher)
    assert "Waiting for Foundry" in shown(launcher)


def test_a_damaged_journal_is_repaired_from_the_window(data, launch, until):
    first = launch()
    with tab(first, "hastings") as table:
        duel(table)
    first.close()
    journal = data / "journal.sqlite"
    journal.write_bytes(journal.read_bytes()[:18] + b"\x09" + journal.read_bytes()[19:])
    launcher = launch()
    assert "repair" in shown(launcher)["Estoc is not running"].buttons
    launcher.repair()
    until(launcher)
    assert {"Waiting for Foundry", "The journal was repaired"} <= shown(launcher).keys()


def test_a_data_folder_that_cannot_be_made_is_told(launch, tmp_path):
    (tmp_path / "file").touch()
    assert (
        f"cannot write in its data folder, {tmp_path}" in shown(launch(tmp_path / "file"))["Estoc is not running"].text
    )


def test_bad_house_rules_and_bugs_are_told(data, launch, until, monkeypatch):
    (data / "house-rules.toml").write_text("= =")
    launcher = launch()
    assert "house-rules.toml" in shown(launcher)["Estoc is not running"].text
    monkeypatch.setattr(running, "run", lambda *_: 1 / 0)
    launcher.start()
    until(launcher)
    assert "ZeroDivisionError" in shown(launcher)["Estoc is not running"].text


def test_a_second_start_calls_the_first_and_says_if_it_is_another_version(data, launch, until, monkeypatch):
    first = launch()
    assert not first.was_called()
    monkeypatch.setattr(instance, "package", SimpleNamespace(version=lambda: "9.0.0"))
    with ThreadPoolExecutor() as pool:
        second = pool.submit(Launcher(data).start)
        until(first, second.done)
    assert second.result() is False
    assert "To use 9.0.0" in shown(first)["Another version was started"].text


def test_a_second_start_that_gets_no_answer_says_so(launch, monkeypatch):
    launch()
    monkeypatch.setattr(instance, "PATIENCE", 0)
    assert "Another Estoc is using" in shown(launch())["Estoc is not running"].text


def test_quitting_while_it_starts_frees_the_folder(data, launch):
    launcher = Launcher(data)
    launcher.start()
    launcher.close()
    assert launch().failure is None


def test_backups_leave_this_computers_choices_alone(data, launch, tmp_path):
    launch().close()
    backup.back_up(data, tmp_path / "saved.zip")
    with zipfile.ZipFile(tmp_path / "saved.zip") as archive:
        assert [name for name in archive.namelist() if "launcher" in name] == []
    backup.restore(tmp_path / "saved.zip", data)
    assert (data / "launcher" / FILE).exists()


@pytest.mark.parametrize("text", [b"", b'{"port": 70000}', b'{"foundry": "\xff"}'])
def test_choices_that_cannot_be_read_are_the_defaults(tmp_path, text):
    (tmp_path / FILE).write_bytes(text)
    assert read_choices(tmp_path) == LauncherChoices()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_button_and_state_has_its_words(language):
    keys = [f"launcher_button.{name}" for name in get_args(LauncherButton)]
    keys += [f"module_update.{state}" for state in get_args(ModuleUpdate.__annotations__["state"])]
    assert [key for key in keys if not Speaker(language).knows(key)] == []

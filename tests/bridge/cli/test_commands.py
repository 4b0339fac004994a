"""Starting the daemon, installing the module, and the doctor."""

import json
import os
import re
import shlex
import signal
import socket
import zipfile

import pytest
from websockets.sync.client import connect

from bridge.install import package
from bridge.install.foundry_data import usual_places
from testkit.client import SWORDSMAN, done
from testkit.process import ORIGIN, Daemon, estoc, refusal


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


@pytest.fixture
def at_home(tmp_path):
    """Options for a command whose home and working folder are empty."""
    return {"cwd": tmp_path, "env": os.environ | {"HOME": str(tmp_path), "LOCALAPPDATA": str(tmp_path)}}


def test_with_no_command_it_serves_until_ctrl_c(tmp_path):
    daemon = Daemon(tmp_path)
    daemon.command.remove("serve")
    with daemon:
        daemon.process.send_signal(signal.SIGINT)
        assert daemon.process.wait(10) == 0
    assert "Traceback" not in daemon.log


def test_the_command_that_the_banner_gives_for_another_code_is_for_this_daemon(tmp_path, at_home):
    with Daemon(tmp_path / "my games") as daemon:
        command = re.search(r"`estoc (pair.*)`", (tmp_path / "my games/banner.txt").read_text())[1]
        code = estoc(*shlex.split(command), **at_home).stdout.split()[2]
        with connect(daemon.url, origin=ORIGIN, proxy=None) as tab:
            tab.send(json.dumps({"type": "pair", "code": code}))
            assert json.loads(tab.recv(10))["type"] == "paired"


def test_a_busy_port_is_one_sentence(tmp_path, busy_port):
    assert refusal("serve", "--port", busy_port, "--data-dir", tmp_path).startswith(f"Port {busy_port} is in use")


def test_a_data_folder_that_cannot_be_made_is_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "--data-dir" in refusal("serve", "--port", 0, "--data-dir", tmp_path / "file/data")


def test_house_rules_reach_a_running_daemon_and_broken_ones_are_reported(sit, daemon):
    table, rules = sit(daemon), daemon.data / "house-rules.toml"
    table.put("aude")
    table.settings["reveal"] = True
    rules.write_text('[presets.giant]\nname = "Giant"\nhits = 333\n')
    assert "changed rules" in table.hear()["text"]
    rules.write_text("[presets.giant]\nhitz = 1\n")
    assert "hitz" in table.hear()["text"]
    done(table.ask("equip", tokens=["aude"], preset="giant"))
    assert table.hits("aude") == 333
    daemon.stop()
    assert "hitz" in refusal("serve", "--port", 0, "--data-dir", daemon.data)


def test_a_fighter_whose_weapon_left_the_rulebook_does_not_stop_the_fight(sit, daemon):
    table, rules = sit(daemon), daemon.data / "house-rules.toml"
    rules.write_text(
        '[weapons.glass]\nname = "Glass"\nfamily = "knives"\n'
        'length = 0.5\ntable = "dagger"\ncritical = "slash"\nfumble = 2\n'
    )
    assert "changed rules" in table.hear()["text"]
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN | {"weapon": "glass"})
    table.enlist("wulf", 0, 1, 180, "danes", SWORDSMAN)
    rules.unlink()
    table.hear()
    table.next_round()
    assert table.view("panel", token="aude", target="wulf")
    table.do("attack", "wulf", "aude")


@pytest.mark.parametrize("named", ["", "Data", "Data/modules"])
def test_the_module_is_installed_over_an_older_one(tmp_path, named):
    (target := tmp_path / "Data/modules/estoc").mkdir(parents=True)
    (target / "outdated.mjs").touch()
    assert estoc("install-module", tmp_path / named).returncode == 0
    assert sorted(file.relative_to(target) for file in target.rglob("*") if file.is_file()) == package.module_files()
    assert list(target.parent.iterdir()) == [target]


def test_the_module_goes_to_foundrys_usual_place_or_else_into_a_zip(tmp_path, at_home, monkeypatch):
    assert estoc("install-module", **at_home).returncode == 0
    assert "module.json" in zipfile.ZipFile(tmp_path / "estoc.zip").namelist()
    monkeypatch.setattr(os, "environ", at_home["env"])
    (usual_places()[0] / "Data").mkdir(parents=True)
    assert estoc("install-module", **at_home).returncode == 0
    assert (usual_places()[0] / "Data/modules/estoc/module.json").is_file()


def test_the_modules_zip_replaces_only_an_earlier_one(tmp_path):
    assert [estoc("install-module", tmp_path / "estoc.zip").returncode for _ in range(2)] == [0, 0]
    with zipfile.ZipFile(backup := tmp_path / "backup.zip", "w") as archive:
        archive.writestr("journal.sqlite", "fights")
    before = backup.read_bytes()
    assert "left as it is" in refusal("install-module", backup)
    assert backup.read_bytes() == before


def test_a_mistyped_folder_is_not_made(tmp_path):
    assert "There is no folder" in refusal("install-module", tmp_path / "Fondry")


def test_the_doctor_finds_all_well(shared_daemon, tmp_path):
    estoc("install-module", tmp_path)
    result = estoc("doctor", "--port", shared_daemon.port, "--data-dir", shared_daemon.data, "--foundry", tmp_path)
    assert result.returncode == 0, result.stdout
    assert "The daemon is running" in result.stdout
    assert f"Module: Version {package.version()}" in result.stdout


def test_the_doctor_names_every_problem(tmp_path, busy_port):
    (tmp_path / "journal.sqlite").write_text("damaged" * 100)
    (tmp_path / "house-rules.toml").write_text("nonsense = 1")
    (tmp_path / "Data/modules/estoc").mkdir(parents=True)
    (tmp_path / "Data/modules/estoc/module.json").write_text(json.dumps({"version": "0.0.1"}))
    result = estoc("doctor", "--port", busy_port, "--data-dir", tmp_path, "--foundry", tmp_path)
    problems = [line.split()[1].strip(":") for line in result.stdout.splitlines() if line.startswith("problem")]
    assert (result.returncode, problems) == (1, ["Port", "Journal", "Rules", "Module"])

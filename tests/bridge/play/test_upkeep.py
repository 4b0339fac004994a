"""The Setup window's house rules, backups and doctor's report, over the protocol."""

import json
import time
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import asdict
from websockets import ConnectionClosed

from bridge.errors import UserError
from bridge.house_rules.starter import starter
from bridge.house_rules.switches import write_switches, written_switches
from bridge.storage import backup
from bridge.text import LANGUAGES, Speaker
from rules_core import Rulebook
from testkit.client import ANA, done, duel
from testkit.command import estoc


def tab(table, name):
    return json.dumps(table.view("setup", state={"tabs": {"setup": name}}), ensure_ascii=False)


def await_words(table, name, words):
    deadline = time.monotonic() + 30
    while words not in (shown := tab(table, name)):
        assert time.monotonic() < deadline, shown
        time.sleep(0.05)
    return shown


def switch(table, **values):
    return table.ask("switch_rules", envelope={"values": values})


def test_a_switch_is_in_force_at_once_and_only_it_is_written(table, local_daemon):
    assert "Your file" not in tab(table, "house_rules")
    done(switch(table, exhaustion=True, morale=True))
    assert local_daemon.conversation.rulebook.rulings.optional.exhaustion
    assert (local_daemon.data / "house-rules.toml").read_text(encoding="utf-8") == "[optional]\nexhaustion = true\n"
    assert tab(table, "house_rules").count("Your file") == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# à nous\n[optional]\nmorale = true  # Léa\n", "# à nous\n[optional]\nmorale = false  # Léa\n"),
        ("\ufeff[optional]\r\naxe_zones = false\r\n", "\ufeff[optional]\r\naxe_zones = false\r\nmorale = false\r\n"),
        ("optional = { morale = true } # ours\n", "optional = { morale = false } # ours\n"),
        ("optional.axe_zones = false\n", "optional.axe_zones = false\noptional.morale = false\n"),
        ("[weapons.spear]\nlength = 2.10", "[weapons.spear]\nlength = 2.10\n[optional]\nmorale = false\n"),
    ],
)
def test_the_file_stays_as_its_gm_wrote_it(tmp_path, before, after):
    (file := tmp_path / "house-rules.toml").write_bytes(before.encode())
    write_switches(tmp_path, {"morale": False})
    assert file.read_bytes().decode() == after


def test_the_starter_file_gains_one_line(tmp_path):
    (file := tmp_path / "house-rules.toml").write_text(starter(), encoding="utf-8")
    write_switches(tmp_path, {"morale": False})
    assert file.read_text(encoding="utf-8").replace("morale = false\n", "", 1) == starter()
    assert written_switches(tmp_path) == {"morale": False}


@pytest.mark.parametrize("content", [b"[optional\n", b"[position]\nfrnot = 3\n", "# é".encode("cp1252")])
def test_a_broken_file_is_named_and_left_alone(table, local_daemon, content):
    (file := local_daemon.data / "house-rules.toml").write_bytes(content)
    assert "until this is mended" in tab(table, "house_rules")
    reply = switch(table, exhaustion=True)
    assert (reply["status"], file.read_bytes()) == ("refused", content)
    assert str(file) in reply["text"]
    assert not local_daemon.conversation.rulebook.rulings.optional.exhaustion


@pytest.mark.parametrize("values", [{"moral": False}, {"morale": "no"}])
def test_a_wrong_switch_is_an_error(table, local_daemon, values):
    assert switch(table, **values)["code"] == "malformed"
    assert not (local_daemon.data / "house-rules.toml").exists()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_switch_has_its_words(language):
    for name in asdict(Rulebook.standard().rulings.optional):
        assert all(Speaker(language).knows(f"switches.{part}.{name}") for part in ("name", "meaning"))


def test_all_of_it_is_the_gms(table):
    replies = [table.ask(intent, ANA) for intent in ("switch_rules", "back_up", "examine", "copy_report")]
    replies.append(table.ask("restore", ANA, name="any.zip"))
    assert {reply["text"] for reply in replies} == {Speaker().say("daemon.gm_only")}


def test_a_backup_made_in_play_is_restored_by_the_running_daemon_and_what_it_replaces_is_kept(daemon, sit):
    table = sit(daemon)
    table.settings["reveal"] = True
    duel(table)
    done(table.ask("back_up"))
    assert table.ask("back_up")["status"] == "refused"
    await_words(table, "backups", ".zip is made")
    (made,), then = backup.shelved(daemon.data), table.documents()
    table.do("adjust", "wulf", hits=7)
    done(switch(table, exhaustion=True))
    later = table.documents()

    def restore(file, documents):
        done(table.ask("restore", name=file.name))
        with pytest.raises(ConnectionClosed):
            await_words(table, "backups", "was not restored")
        table.restore(documents)
        deadline = time.monotonic() + 10
        while True:
            try:
                return table.connect()
            except OSError:
                assert time.monotonic() < deadline
                time.sleep(0.05)

    assert restore(made, then)["type"] == "welcome"
    assert f"{made.name} is restored" in table.hear()["text"]
    table.sync()
    assert table.hits("wulf") == 1000
    assert not (daemon.data / "house-rules.toml").exists()

    replaced, _ = backup.shelved(daemon.data)
    assert restore(replaced, later)["type"] == "welcome"
    table.sync()
    assert (table.hits("wulf"), written_switches(daemon.data)) == (7, {"exhaustion": True})
    assert "Traceback" not in daemon.log


def test_a_backup_that_the_daemon_could_not_start_on_is_not_restored(fight, local_daemon):
    (shelf := local_daemon.data / backup.SHELF).mkdir()
    with zipfile.ZipFile(shelf / "old.zip", "w") as archive:
        archive.comment = backup.LABEL
        archive.writestr("house-rules.toml", "[optional")
    done(fight.ask("restore", name="old.zip"))
    assert "old.zip/house-rules.toml: it is not valid TOML" in await_words(fight, "backups", "was not restored")
    assert fight.ask("restore", name="../journal.sqlite")["text"] == "That backup is no longer there."


def test_a_restore_that_cannot_move_a_file_moves_the_others_back(tmp_path, monkeypatch):
    for name in ("a.txt", "house-rules.toml"):
        (tmp_path / name).write_text("# then", encoding="utf-8")
    file, rename = backup.shelve(tmp_path), Path.rename
    (tmp_path / "a.txt").write_text("now", encoding="utf-8")
    before = sorted(tmp_path.rglob("*"))

    def rename_unless_open(source, target):
        if source == tmp_path / "house-rules.toml":
            raise PermissionError(13, "It is open")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename_unless_open)
    with pytest.raises(UserError, match="It is open"):
        backup.put_in_place(file, tmp_path)
    assert (sorted(tmp_path.rglob("*")), (tmp_path / "a.txt").read_text(encoding="utf-8")) == (before, "now")


def test_the_report_is_the_command_lines_and_holds_no_key(daemon, sit):
    table = sit(daemon)
    assert table.ask("copy_report")["status"] == "refused"
    done(table.ask("examine"))
    await_words(table, "doctor", '"copy_report"')
    report = done(table.ask("copy_report"))["keepsake"]["text"]
    printed = estoc("doctor", "--data-dir", daemon.data, "--port", daemon.port).stdout
    steady = [[line for line in text.splitlines() if " Data: " not in line] for text in (report, printed)]
    assert steady[0] == steady[1]
    assert f"The daemon is running on port {daemon.port}." in report
    assert table.token not in report
    assert daemon.code not in report

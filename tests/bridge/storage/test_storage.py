"""The data folder: full, damaged, shared, old, new, and moved to another machine."""

import json
import resource
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing

import pytest

from bridge.storage import database, journal
from testkit.client import done, duel
from testkit.process import ROOT, Daemon, estoc, refusal

RELEASES = sorted((ROOT / "fixtures/journals").glob("*.sqlite"))


@pytest.fixture
def played(sit, daemon):
    """A table whose Aude has 900 hits, and whose daemon has stopped."""
    table = duel(sit(daemon))
    table.do("adjust", "aude", hits=900)
    assert daemon.stop() == 0
    return table


def failure_to_start(folder):
    return refusal("serve", "--port", 0, "--data-dir", folder)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_full_disk_applies_nothing_and_play_resumes_once_there_is_room(sit, daemon):
    table = duel(sit(daemon))
    before, (_, unlimited) = table.seen(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (1, unlimited))  # the log's disk is full too
    error = table.act("adjust", "aude", hits=5)
    assert error["code"] == "storage"
    assert "journal.sqlite" in error["text"]
    assert "room" in error["text"]
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    table.sync()
    assert table.seen() == before
    table.do("adjust", "aude", bleeding=1)
    assert table.hits("aude") == 1000


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"not a database" * 100,
        lambda whole: whole[:6000],
        lambda whole: whole[:4096] + bytes(len(whole) - 4096),
    ],
    ids=["overwritten", "cut short", "zeroed"],
)
def test_a_damaged_journal_is_named_and_left_as_it_is(played, daemon, damage):
    file = daemon.data / journal.FILE
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert failure_to_start(daemon.data).startswith(f"{file} is damaged")
    assert file.read_bytes() == damaged


@pytest.mark.parametrize(
    "damage",
    [
        lambda file, log: file.write_bytes(b""),
        lambda file, log: file.unlink(),
        lambda file, log: log.write_bytes(bytes(512) + log.read_bytes()[512:]),
    ],
    ids=["journal emptied", "journal gone", "log zeroed"],
)
def test_the_log_that_a_crash_leaves_is_not_thrown_away(sit, daemon, tmp_path, damage):
    duel(sit(daemon))
    daemon.kill()
    file, log, folder = daemon.data / journal.FILE, daemon.data / "journal.sqlite-wal", ("--data-dir", daemon.data)
    damage(file, log)
    before = log.read_bytes()
    assert log.name in failure_to_start(daemon.data)
    assert "damaged" in refusal("backup", tmp_path / "all.zip", *folder)
    assert "problem  Journal" in estoc("doctor", "--port", 0, "--foundry", tmp_path, *folder).stdout
    assert log.read_bytes() == before


def test_a_damaged_entry_is_an_error_when_it_is_read(played, daemon):
    with closing(sqlite3.connect(daemon.data / journal.FILE)) as db, db:
        db.execute("UPDATE entries SET time = time + 1 WHERE id = (SELECT max(id) - 1 FROM entries)")
    daemon.start()
    played.connect()
    done(played.ask("undo"))
    error = played.ask("undo")
    assert error["code"] == "storage"
    assert "damaged" in error["text"]


def test_two_daemons_cannot_share_a_folder(shared_daemon):
    assert failure_to_start(shared_daemon.data).startswith("An Estoc daemon is already using")


def test_a_newer_journal_is_refused_untouched(played, daemon):
    file = daemon.data / journal.FILE
    with closing(sqlite3.connect(file)) as db:
        db.executescript("CREATE TABLE omens (omen); PRAGMA user_version = 99")
    before = file.read_bytes()
    assert "newer Estoc" in failure_to_start(daemon.data)
    assert file.read_bytes() == before


def contents(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def test_a_migration_keeps_the_entries_and_a_copy_of_the_old_file(tmp_path):
    file = shutil.copyfile(RELEASES[0], tmp_path / journal.FILE)
    before = contents(file)
    later = (*journal.MIGRATIONS, "ALTER TABLE entries ADD COLUMN note TEXT DEFAULT 'migrated'")
    with closing(database.connect(file, later, journal.FUNCTIONS)) as db:
        assert db.execute("SELECT DISTINCT note FROM entries").fetchall() == [("migrated",)]
    assert contents(file)[0] == len(later)
    assert contents(tmp_path / "journal.sqlite.v1") == before


def test_a_migration_that_fails_changes_nothing(tmp_path):
    file = shutil.copyfile(RELEASES[0], tmp_path / journal.FILE)
    before = contents(file)
    with pytest.raises(database.StorageError):
        database.connect(file, (*journal.MIGRATIONS, "DROP TABLE entries", "DROP TABLE nothing"), journal.FUNCTIONS)
    assert contents(file) == before


def as_kept(states, kept):
    """The tokens' states, without the fields that badges have gained since that release."""
    return {
        key: state | {"badge": {name: state["badge"][name] for name in kept[key]["badge"]}}
        for key, state in states.items()
    }


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_the_journal_of_every_release_opens_and_its_fight_goes_on(sit, tmp_path, release):
    """Beside each is its world as it then stood, and its tokens' states when the first round began."""
    kept = json.loads(release.with_suffix(".json").read_bytes())
    daemon = Daemon(tmp_path)
    daemon.data.mkdir()
    shutil.copyfile(release, daemon.data / journal.FILE)
    with daemon:
        table = sit(daemon, "kept")
        table.restore(kept["world"] | {"ids": iter(range(1000, 2000))})
        assert table.connect()["type"] == "welcome"
        table.sync()
        assert as_kept(table.states, kept["world"]["states"]) == kept["world"]["states"]
        assert table.view("gm", state={"tabs": {"gm": "ledgers"}})
        for verb, states in (("undo", kept["first_states"]), ("redo", kept["world"]["states"])):
            for _ in range(kept["steps"]):
                done(table.ask(verb))
            assert as_kept(table.states, states) == states
        table.next_round()


def test_state_is_whole_after_more_entries_than_a_snapshot_holds(sit, daemon):
    table = duel(sit(daemon))
    for hits in range(999, 699, -1):
        table.do("adjust", "aude", hits=hits)
    daemon.kill()
    daemon.start()
    table.connect()
    for _ in range(100):
        done(table.ask("undo"))
    assert table.hits("aude") == 800


def test_a_dropped_weapon_is_journalled_once_and_lies_there_after_a_restart(sit, daemon):
    table = duel(sit(daemon))
    table.do("drop", "aude")
    table.do("adjust", "aude", hits=900)
    with closing(journal.Journal(daemon.data, read_only=True)) as read:
        assert sum(b'"item"' in entry.changes for entry in read.audited()) == 1
    daemon.kill()
    daemon.start()
    table.connect()
    table.do("pick_up", "aude")


def test_a_backup_of_a_running_daemon_is_restored_on_another_machine(sit, daemon, tmp_path):
    table = duel(sit(daemon))
    table.do("adjust", "aude", hits=900)
    (daemon.data / "house-rules.toml").write_text("# Mine\n")
    assert estoc("backup", tmp_path / "all.zip", "--data-dir", daemon.data).returncode == 0
    assert "already using" in refusal("restore", tmp_path / "all.zip", "--data-dir", daemon.data)

    table.daemon = other = Daemon(tmp_path / "other")
    assert estoc("restore", tmp_path / "all.zip", "--data-dir", other.data).returncode == 0
    assert (other.data / "house-rules.toml").read_text() == "# Mine\n"
    with other:
        assert table.connect()["type"] == "welcome"
        done(table.ask("undo"))
        assert table.hits("aude") == 1000


def test_neither_a_backup_nor_a_restore_destroys_anything(played, daemon, tmp_path):
    folder, file = ("--data-dir", daemon.data), daemon.data / journal.FILE
    estoc("backup", tmp_path / "all.zip", *folder)
    assert "already exists" in refusal("backup", tmp_path / "all.zip", *folder)
    (tmp_path / "cut.zip").write_bytes((tmp_path / "all.zip").read_bytes()[:-200])
    zipfile.ZipFile(tmp_path / "other.zip", "w").close()
    file.write_bytes(b"damaged" * 100)
    for name in ("cut.zip", "other.zip"):
        assert "is no backup" in refusal("restore", tmp_path / name, *folder)
    assert "damaged" in refusal("backup", tmp_path / "bad.zip", *folder)
    assert not (tmp_path / "bad.zip").exists()
    assert estoc("restore", tmp_path / "all.zip", *folder).returncode == 0
    assert [each.read_bytes() for each in daemon.data.glob("before-restore-*/journal.sqlite")] == [b"damaged" * 100]
    daemon.start()
    assert played.connect()["type"] == "welcome"


def test_a_restore_lets_no_revoked_browser_back_in_and_shuts_no_newer_one_out(played, sit, daemon, tmp_path):
    folder = "--data-dir", daemon.data
    estoc("backup", tmp_path / "all.zip", *folder)
    estoc("pair", "--revoke", estoc("pair", "--list", *folder).stdout.split()[0], *folder)
    newer = sit(daemon.start())
    daemon.kill()
    assert estoc("restore", tmp_path / "all.zip", *folder).returncode == 0
    daemon.start()
    assert played.connect()["code"] == "bad_token"
    assert newer.connect()["type"] == "welcome"


def test_a_restore_leaves_a_folder_of_other_files_alone(played, daemon, tmp_path):
    estoc("backup", tmp_path / "all.zip", "--data-dir", daemon.data)
    (documents := tmp_path / "Documents").mkdir()
    (documents / "campaign.odt").touch()
    assert "none of Estoc's" in refusal("restore", tmp_path / "all.zip", "--data-dir", documents)
    assert [each.name for each in documents.iterdir()] == ["campaign.odt"]

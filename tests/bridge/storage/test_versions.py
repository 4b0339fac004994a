"""Stored values of other versions: older ones are migrated, newer ones are named, and readers write nothing."""

import json
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from bridge.daemon.recording.replay import replay
from bridge.errors import UserError
from bridge.install.journal_check import check_journal
from bridge.play.state.pending import Initiator
from bridge.play.state.scene import SceneLog
from bridge.play.state.steps import Step
from bridge.roster import store as roster_store
from bridge.roster.in_play import fighters_in
from bridge.storage import journal, lock, versions
from bridge.storage.backup import back_up, restore
from bridge.storage.database import NewerData, StorageError, UnknownField
from bridge.storage.journal import Journal, kind_of
from bridge.storage.migrations import MIGRATIONS, VERSION, index_cells, rename_sender
from bridge.storage.store import Store
from bridge.storage.versions import Upgrade, schemas_of
from bridge.tables import corrections_file
from bridge.tables.store import stored_tables
from rules_core.state.fighter import Fighter
from testkit.client import done
from testkit.in_process import InProcessDaemon
from testkit.process import ROOT
from testkit.stored_schemas import KINDS, schemas_for

FIRST = ROOT / "fixtures/journals/0.1.0.sqlite"  # Gisela's attack waits there for its die
GISELA = Initiator("gm", gm=True, name="Gisela")


@pytest.fixture
def folder(tmp_path):
    """A data folder as 0.1.0 left it."""
    folder = shutil.copytree(ROOT / "fixtures/tables/stored-v1", tmp_path / "data")
    shutil.copyfile(FIRST, folder / journal.FILE)
    return folder


def execute(folder, query, *arguments):
    with closing(sqlite3.connect(folder / journal.FILE)) as db, db:
        return db.execute(query, arguments).fetchall()


def make_newer(folder):
    """Add an entry as the next version would write it."""
    with pytest.MonkeyPatch.context() as patch, closing(Journal(folder)) as opened:
        patch.setattr(journal, "VERSION", VERSION + 1)
        opened.append("kept", {}, b"[]", None, None, None)


def structure(schema, schemas):
    """A schema with its references spelt out, so that renaming a class or reordering a union is no change."""
    if isinstance(schema, list):
        return [structure(each, schemas) for each in schema]
    if not isinstance(schema, dict):
        return schema
    parts = {key: structure(part, schemas) for key, part in schema.items() if key not in ("$ref", "discriminator")}
    if "anyOf" in parts:
        parts["anyOf"] = sorted(json.dumps(each, sort_keys=True) for each in parts["anyOf"])
    if name := schema.get("$ref"):
        parts["$ref"] = structure(schemas.get(name, "recursive"), {k: v for k, v in schemas.items() if k != name})
    return parts


@pytest.mark.parametrize("kind", KINDS)
def test_no_stored_type_changes_without_a_new_version(kind):
    now, stored = schemas_for({kind: KINDS[kind]}), schemas_of(VERSION)
    same = structure(now[kind], now) == structure(stored.get(kind), stored)
    changed = [name for name in now if now[name] != stored.get(name)]
    assert same, f"{changed} changed: add a version, as docs/storage.md says"


def test_every_stored_type_refuses_a_field_that_it_does_not_know():
    schemas = schemas_of(VERSION).items()
    assert [name for name, each in schemas if "properties" in each and each.get("additionalProperties", True)] == []


@pytest.mark.parametrize("version", range(1, VERSION))
def test_every_migration_names_a_type_of_its_version(version):
    assert MIGRATIONS[version].keys() <= schemas_of(version).keys()


def test_every_key_of_a_played_fight_is_of_a_declared_kind(sit, local_daemon, fight):
    fight.do("drop", "aude")
    with closing(Journal(local_daemon.data, read_only=True)) as read:
        assert {"fight", "fighter", "ground"} <= set(map(kind_of, read.values(fight.world))) <= KINDS.keys()


def test_a_sender_becomes_an_initiator():
    assert rename_sender({"sender": {"id": "ana"}, "dice": {}}) == {"initiator": {"id": "ana"}, "dice": {}}


def test_bands_become_indexes():
    table = {"name": "stick", "source": "", "columns": [[[1, {}], [3, {"hits": 2}]], [[2, {}], [3, {"hits": 2}]]]}
    assert index_cells(table) == table | {"cells": [{}, {"hits": 2}], "columns": [[0, 0, 1, 1], [0, 0, 0, 1]]}


def test_one_migration_reaches_its_type_wherever_it_is_nested():
    upgrade = Upgrade(schemas_of(1), {"Wounds": lambda wounds: {"harm": wounds["lost"]}})

    def values(wounds):
        fighter = {"id": "wounds", "side": "danes", "wounds": wounds}
        step = {"before": {"fighters": {"a": fighter, "b": None}}, "after": {"fighters": {"wounds": fighter}}}
        return {"fighter": fighter, "actor": {"wounds": wounds}, "steps": [step], "corrections": {"wounds": "lost"}}

    assert {kind: upgrade.apply(value, kind) for kind, value in values({"lost": 7}).items()} == values({"harm": 7})


def test_a_migration_finds_its_own_member_of_a_union():
    upgrade = Upgrade(schemas_of(1), {"Attack": lambda attack: attack | {"seen": True}})
    steps = [{"action": {"do": "attack"}, "buttons": [{"offer": {"do": "attack"}}, {"offer": {"do": "drop"}}]}]
    seen = {"do": "attack", "seen": True}
    assert upgrade.apply([*steps, {"action": None}], "steps") == [
        {"action": seen, "buttons": [{"offer": seen}, {"offer": {"do": "drop"}}]},
        {"action": None},
    ]


def test_an_action_left_waiting_by_the_first_release_can_be_answered(sit, folder):
    ((changes,),) = execute(folder, "SELECT changes FROM entries ORDER BY id DESC LIMIT 1")
    ((question, pending),) = json.loads(changes)["fight/field"]["waiting"].items()
    assert pending["sender"]["name"] == "Gisela"
    with InProcessDaemon(folder.parent) as daemon:
        table = sit(daemon, "kept")
        table.restore(json.loads(FIRST.with_suffix(".json").read_bytes())["world"] | {"ids": iter(range(1000, 2000))})
        table.connect()
        table.sync()
        done(table.roll(table.ask("answer", question=question, answer=50), []))


def test_old_values_are_migrated_from_an_entry_a_snapshot_and_a_rewind(folder, monkeypatch):
    def initiators(values):
        return [each.initiator for each in msgspec.json.decode(values["fight/field"], type=SceneLog).waiting.values()]

    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 1)
    ((mark,),) = execute(folder, "SELECT mark FROM entries ORDER BY id DESC LIMIT 1")
    with closing(Journal(folder)) as opened:
        assert initiators(opened.values("kept")) == initiators(opened.values_at(mark)) == [GISELA]
        opened.append("another", {"corrections": msgspec.Raw(b"{}")}, b"[]", None, None, None)
        assert dict(execute(folder, "SELECT DISTINCT world, version FROM snapshot")) == {"kept": 1, "another": VERSION}
        assert initiators(opened.values("kept")) == [GISELA]


def test_steps_and_the_roster_are_migrated_as_they_are_read(folder, monkeypatch):
    later = {"Step": lambda step: step | {"card": "migrated"}, "Sheet": lambda sheet: sheet | {"hits": 77}}
    today = versions.upgrade_from
    monkeypatch.setattr(versions, "upgrade_from", lambda n: Upgrade(schemas_of(1), later) if n == 1 else today(n))
    with closing(Journal(folder, read_only=True)) as opened:
        assert Store(opened, "kept").step((13, 0), Step).card == "migrated"
    assert {preset["hits"] for preset in roster_store.roster_presets(folder).values()} == {77}


def test_a_recording_that_found_an_action_waiting_in_the_first_release_replays():
    verdict = replay(ROOT / "fixtures/conversations/0.1.0/found-waiting.jsonl")
    assert (verdict.actions, verdict.differences) == (1, ())


def test_export_doctor_and_backup_leave_an_old_journal_as_it_is(folder, tmp_path):
    assert sorted(fighter.id for fighter in fighters_in(folder)) == ["aude", "bayan", "mare", "wulf"]
    assert check_journal(folder / journal.FILE).startswith("Sound; entries: 14,")
    back_up(folder, tmp_path / "all.zip")
    assert (folder / journal.FILE).read_bytes() == FIRST.read_bytes()
    assert [each.name for each in folder.glob("journal*")] == [journal.FILE]


def test_a_reader_sees_one_moment_of_a_journal_in_use_and_cannot_write(local_daemon, fight):
    with closing(Journal(local_daemon.data, read_only=True)) as read:
        before = read.values(fight.world)
        fight.do("adjust", "aude", hits=900)
        assert read.values(fight.world) == before
        with pytest.raises(StorageError):
            read.append("another", {}, b"[]", None, None, None)


def test_values_from_a_newer_estoc_are_named_and_left(folder):
    make_newer(folder)
    before = (folder / journal.FILE).read_bytes()
    for read in (lambda: Journal(folder), lambda: check_journal(folder / journal.FILE)):
        with pytest.raises(NewerData, match="newer Estoc"):
            read()
    assert (folder / journal.FILE).read_bytes() == before


def test_a_backup_is_restored_if_older_and_refused_if_newer(folder, tmp_path):
    back_up(folder, tmp_path / "older.zip")
    restore(tmp_path / "older.zip", other := tmp_path / "other")
    assert len(list(fighters_in(other))) == 4
    make_newer(folder)
    back_up(folder, tmp_path / "newer.zip")
    with pytest.raises(NewerData, match=r"newer\.zip"):
        restore(tmp_path / "newer.zip", other)
    assert len(list(fighters_in(other))) == 4


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("roster.json", roster_store.roster_presets),
        ("tables/corrections.json", corrections_file.load),
        ("tables/attack-dagger.json", stored_tables),
    ],
)
def test_a_file_from_a_newer_estoc_is_named(folder, name, read):
    (folder / name).write_text(json.dumps({"version": VERSION + 1}))
    with pytest.raises(NewerData):
        read(folder)


@pytest.mark.parametrize(
    ("key", "value", "type"),
    [
        ("fight/field", {"omen": 1}, SceneLog),
        ("fighter/field/aude", {"id": "aude", "side": "franks", "wounds": {"omen": 1}}, Fighter),
    ],
)
def test_an_unknown_field_is_named_and_is_no_damage(tmp_path, key, value, type):
    with closing(Journal(tmp_path)) as opened:
        store = Store(opened, "world")
        store.put(key, value)
        with pytest.raises(UnknownField, match="does not know, `omen`"):
            store.get(key, type)


@pytest.mark.parametrize(
    ("name", "read"), [("roster.json", roster_store.roster_presets), ("tables/attack-dagger.json", stored_tables)]
)
def test_an_unknown_field_in_a_file_is_named_with_the_file(folder, name, read):
    file = folder / name
    file.write_bytes(file.read_bytes().replace(b'"hits":', b'"omen":'))
    with pytest.raises(UnknownField, match=f"{file.name} .*`omen`"):
        read(folder)


def test_an_old_value_that_no_migration_can_read_is_damaged(folder):
    execute(folder, "UPDATE entries SET changes = ? WHERE id = 14", b'{"fight/field":{"waiting":{"a":3}}}')
    with pytest.raises(UserError, match="is damaged"):
        list(fighters_in(folder))


def test_the_lock_and_the_first_release_exclude_each_other(tmp_path):
    """0.1.0 held an exclusive SQLite transaction on the file."""
    with closing(sqlite3.connect(tmp_path / lock.FILE, timeout=0, isolation_level=None)) as old:
        with lock.sole_use(tmp_path), pytest.raises(sqlite3.OperationalError, match="locked"):
            old.execute("BEGIN EXCLUSIVE")
        old.execute("BEGIN EXCLUSIVE")
        with pytest.raises(lock.FolderInUse), lock.sole_use(tmp_path):
            pass

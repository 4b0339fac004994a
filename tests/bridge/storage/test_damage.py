"""Damage is named and never played, an honest crash is no damage, and a repair saves all that is sound."""

import os
import random
import shutil
import sqlite3
import zlib
from collections import Counter
from contextlib import closing

import pytest
from msgspec import DecodeError, Raw, json

from bridge.errors import UserError
from bridge.install.journal_check import check_journal
from bridge.install.repair import repair
from bridge.roster import store as roster_store
from bridge.roster.in_play import fighters_in
from bridge.storage import checked_files, database, entries, lock, pages, tally
from bridge.storage.backup import back_up
from bridge.storage.database import Damaged, StorageError
from bridge.storage.journal import FILE, Journal
from testkit.client import Client, done, duel
from testkit.in_process import InProcessDaemon
from testkit.process import ROOT, estoc

FLIPS = 1000 if os.environ.get("ESTOC_LONG") else 40
LOG, TALLY = f"{FILE}-wal", FILE + tally.SUFFIX
HITS = 900, 800, 700, 600, 377


def play(daemon, crashed):
    """Wound Aude five times, and copy the folder as a kill would then leave it."""
    table = Client(daemon, "kept")
    table.connect()
    duel(table).do("attack", "aude", "wulf")
    for hits in HITS:
        table.do("adjust", "aude", hits=hits)
    shutil.copytree(daemon.data, crashed, ignore=shutil.ignore_patterns("*-shm"))
    table.close()
    return table


@pytest.fixture
def table(tmp_path):
    """Its daemon has stopped in `data`, and was killed in `crashed`."""
    with InProcessDaemon(tmp_path) as daemon:
        return play(daemon, tmp_path / "crashed")


def after_a_crash(table, tmp_path):
    shutil.rmtree(table.daemon.data)
    return (tmp_path / "crashed").rename(table.daemon.data)


def flip(file, bit):
    data = bytearray(file.read_bytes())
    data[bit // 8] ^= 1 << bit % 8
    file.write_bytes(data)


def stored(folder):
    return {name: (folder / name).read_bytes() for name in (FILE, LOG) if (folder / name).exists()}


def all_of(folder):
    with closing(Journal(folder, read_only=True)) as read:
        return list(read.audited()), read.values("kept")


def damage_entry(folder, id):
    """Flip a bit in every copy of an entry."""
    contents = all_of(folder)[0][id - 1].row()[-2]
    for name, data in stored(folder).items():
        (folder / name).write_bytes(data.replace(contents[:40], contents[:39] + bytes([contents[39] ^ 1])))


def execute(folder, query):
    with closing(sqlite3.connect(folder / FILE)) as db:
        db.executescript(query)


@pytest.mark.parametrize(("left", "name"), [("data", FILE), ("crashed", LOG)])
def test_a_flipped_bit_is_named_or_changes_nothing_and_costs_at_most_one_entry(table, tmp_path, left, name):
    original, folder, chance, ends = tmp_path / left, tmp_path / "flipped", random.Random(12), Counter()
    used = [at for at, byte in enumerate((original / name).read_bytes()) if byte or at < 100]
    written, values = all_of(shutil.copytree(original, folder))
    for _ in range(FLIPS):
        shutil.rmtree(folder)
        shutil.copytree(original, folder)
        flip(folder / name, bit := chance.choice(used) * 8 + chance.randrange(8))
        before = stored(folder)
        try:
            check_journal(folder / FILE)
        except Damaged:
            ends["named"] += 1
        else:
            assert all_of(folder) == (written, values), bit
            Journal(folder).close()
            ends["harmless"] += 1
            continue
        with pytest.raises(Damaged):
            back_up(folder, tmp_path / "all.zip")
        report = repair(folder)
        assert stored(next(folder.glob("before-repair-*"))).items() >= before.items(), bit
        saved, now = all_of(folder)
        lost = [old.id for old, new in zip(written, saved, strict=False) if new.world is None]
        assert len(saved) >= len(written), bit
        assert len(lost) <= 1, bit
        assert [line.split(",")[0].split(".")[0] for line in report if "Lost" in line] == [
            f"Lost: entry {id}" for id in lost
        ]
        if not lost or left == "data":
            assert now["fighter/field/aude"] == values["fighter/field/aude"], bit
        ends["lost an entry"] += len(lost)
    print(name, dict(ends))
    assert ends["named"] > FLIPS / 2


@pytest.mark.parametrize(
    ("in_leaf", "bit"),
    [(False, 8 * 18 + 3), (False, 8 * 63 + 2), (True, 2), (True, 8 * 4 + 2)],
    ids=["write version", "our version", "a leaf's type", "a leaf's count"],
)
def test_a_damaged_header_is_named_and_costs_nothing(tmp_path, in_leaf, bit):
    with closing(Journal(tmp_path)) as opened:
        for hits in HITS:
            opened.append("kept", {"corrections": Raw(b'{"a":"%d"}' % hits)}, b"[]", None, None, None)
    with closing(database.read_only(tmp_path / FILE)) as db:
        ((root,),) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
    whole = all_of(tmp_path)
    flip(tmp_path / FILE, bit + (8 * pages.PAGE * (root - 1) if in_leaf else 0))
    with pytest.raises(Damaged):
        Journal(tmp_path)
    assert "Nothing was lost." in repair(tmp_path)
    assert all_of(tmp_path) == whole


def test_no_flipped_bit_of_a_checked_file_is_read(tmp_path):
    file, whole = tmp_path / "roster.json", checked_files.file_bytes("presets", {"aude": {"hits": 377}})
    file.write_bytes(whole)
    assert bytes(checked_files.value_in(file, "roster")) == b'{"aude":{"hits":377}}'
    file.write_bytes(json.format(whole).replace(b"\n", b"\r\n"))
    assert json.decode(checked_files.value_in(file, "roster")) == {"aude": {"hits": 377}}
    for bit in range(8 * len(whole)):
        file.write_bytes(whole)
        flip(file, bit)
        with pytest.raises(DecodeError):
            checked_files.value_in(file, "roster")


def test_a_changed_roster_is_neither_played_nor_backed_up(tmp_path):
    roster_store.save(folder := tmp_path / "data", {"aude": {"hits": 377}})
    file = roster_store.roster_file(folder)
    file.write_bytes(file.read_bytes().replace(b":377}", b":177}"))
    for use in (lambda: roster_store.roster_presets(folder), lambda: back_up(folder, tmp_path / "all.zip")):
        with pytest.raises(UserError, match=r"roster\.json is damaged"):
            use()


@pytest.mark.parametrize(
    "damage",
    [
        lambda log: flip(log, 8 * (log.stat().st_size - 100)),
        lambda log: log.write_bytes(log.read_bytes()[:-1]),
        lambda log: log.unlink(),
    ],
    ids=["flipped", "cut short", "deleted"],
)
def test_a_log_that_lost_the_latest_action_stops_the_daemon_and_is_kept(table, tmp_path, damage):
    damage((folder := tmp_path / "crashed") / LOG)
    before = stored(folder)
    with pytest.raises(Damaged, match=r"ends at entry .*--repair"):
        Journal(folder)
    assert stored(folder).items() >= before.items()


@pytest.mark.parametrize("left", [None, b"", bytes(12), b"\xff" * 12, tally.RECORD.pack(3, entries.checksum(3))])
def test_a_power_cut_in_the_middle_of_a_commit_is_no_damage(table, tmp_path, left):
    """The last commit is torn, and the tally, which is never flushed, is missing, garbled or behind."""
    folder = after_a_crash(table, tmp_path)
    (folder / LOG).write_bytes((folder / LOG).read_bytes()[:-2000])
    (folder / TALLY).unlink()
    if left is not None:
        (folder / TALLY).write_bytes(left)
    assert check_journal(folder / FILE).startswith("Sound")
    Journal(folder).close()
    assert {each.id: each.wounds.lost for each in fighters_in(folder)}["aude"] == 1000 - HITS[-2]


def test_a_journal_that_was_moved_away_is_not_missed(table, tmp_path):
    for name in (FILE, LOG):
        (tmp_path / "crashed" / name).unlink()
    Journal(tmp_path / "crashed").close()
    assert check_journal(tmp_path / "crashed" / FILE) == "Empty."


def test_a_repair_recovers_what_follows_a_bad_frame(table, tmp_path):
    folder = after_a_crash(table, tmp_path)
    flip(folder / LOG, 8 * 100)
    assert "Nothing was lost." in repair(folder)
    with table.daemon:
        assert table.connect()["type"] == "welcome"
        done(table.ask("undo"))
        assert table.hits("aude") == HITS[-2]


@pytest.mark.parametrize("back", [0, 2])
def test_after_a_repair_the_fight_goes_on_and_undo_stops_at_the_lost_entry(table, back):
    folder = table.daemon.data
    damage_entry(folder, id := len(all_of(folder)[0]) - back)
    assert f"damaged (entry {id})" in estoc("doctor", "--port", 0, "--data-dir", folder).stdout
    result = estoc("doctor", "--repair", "--port", 0, "--data-dir", folder)
    assert (result.returncode, f"Lost: entry {id}," in result.stdout) == (0, True)
    with table.daemon:
        assert table.connect()["type"] == "welcome"
        table.sync()
        assert table.hits("aude") == 377
        assert table.view("gm", state={"tabs": {"gm": "ledgers"}})
        assert [table.ask("undo")["status"] for _ in range(back + 1)] == ["done"] * back + ["refused"]
        assert table.hits("aude") == HITS[-1 - back]
        table.next_round()


def test_a_world_that_is_ahead_of_the_repaired_journal_is_asked_and_goes_on(table, tmp_path):
    folder = after_a_crash(table, tmp_path)
    damage_entry(folder, len(all_of(folder)[0]))
    assert any("check the fighters" in line for line in repair(folder))
    with table.daemon:
        assert table.connect()["type"] == "mismatch"
        table.settle("update")
        table.sync()
        assert table.hits("aude") == HITS[-2]
        table.next_round()


def test_a_repair_leaves_a_sound_journal_and_a_running_daemon_alone(table):
    folder = table.daemon.data
    assert "nothing to repair" in repair(folder)[0]
    damage_entry(folder, 2)
    with lock.sole_use(folder), pytest.raises(lock.FolderInUse):
        repair(folder)
    assert not list(folder.glob("before-repair-*"))


def test_rows_of_any_length_are_read_from_their_pages(tmp_path):
    with closing(Journal(tmp_path)) as opened:
        for size in (0, 3900, 4100, 4700, 9000, 70_000):
            opened.append("kept", {}, b"[]", None, None, random.Random(size).randbytes(size))
    with closing(database.read_only(tmp_path / FILE)) as db:
        assert set(db.execute("SELECT * FROM entries")) <= set(pages.rows_in(tmp_path / FILE))


@pytest.fixture
def first_release(tmp_path):
    shutil.copyfile(ROOT / "fixtures/journals/0.1.0.sqlite", tmp_path / FILE)
    return tmp_path


@pytest.mark.parametrize("column", ["steps", "reply", "delivery", "changes"])
def test_damage_from_before_checksums_is_named_and_repaired(first_release, column):
    execute(first_release, f"UPDATE entries SET {column} = x'7b7b' WHERE id = 9")
    before = stored(first_release)[FILE]
    with pytest.raises(Damaged, match="entry 9"):
        Journal(first_release)
    assert stored(first_release)[FILE] == before
    assert repair(first_release)[0].endswith("13 of 14.")
    assert len(list(fighters_in(first_release))) == 4


def test_the_doctor_decodes_old_steps(first_release):
    execute(first_release, """UPDATE entries SET steps = CAST('[{"id":3}]' AS BLOB) WHERE id = 9""")
    with pytest.raises(StorageError, match="entry 9"):
        check_journal(first_release / FILE)


def test_an_old_misspelt_field_is_repaired_even_after_the_migration(first_release):
    execute(first_release, "UPDATE entries SET steps = CAST(replace(steps, 'parent', 'pabent') AS BLOB) WHERE id = 13")
    Journal(first_release).close()
    with pytest.raises(Damaged, match="entry 13"):
        check_journal(first_release / FILE)
    assert repair(first_release)[0].endswith("13 of 14.")


def test_an_old_snapshot_is_held_against_the_entries(first_release):
    with closing(sqlite3.connect(first_release / FILE)) as db, db:
        rows = db.execute("SELECT changes FROM entries ORDER BY id").fetchall()
        values = {key: value for (each,) in rows for key, value in json.decode(each, type=dict[str, Raw]).items()}
        db.executemany(
            "INSERT INTO snapshot VALUES ('kept', ?, ?)", [(key, bytes(each)) for key, each in values.items()]
        )
        db.execute("UPDATE snapshot_at SET entry = 14")
    assert check_journal(first_release / FILE).startswith("Sound")
    execute(first_release, """UPDATE snapshot SET value = CAST(replace(value, '"lost":35', '"lost":15') AS BLOB)""")
    with pytest.raises(Damaged, match="differ"):
        Journal(first_release)
    assert "fighter/field/wulf" in repair(first_release)[1]
    assert {each.id: each.wounds.lost for each in fighters_in(first_release)}["wulf"] == 35


def test_an_attack_takes_less_than_half_a_page(table):
    """Two rows then share a page, which keeps the journal under 3 kB an action."""
    (attack,) = (entry for entry in all_of(table.daemon.data)[0] if b'"do":"attack"' in entry.steps)
    assert len(attack.row()[-2]) < 1900


def test_the_dictionary_that_stored_entries_need_never_changes():
    assert zlib.crc32(entries.DICTIONARY) == 2588814302

"""The journal: one row for each request that changed something, only ever appended to.

A world's state is a set of keyed JSON values, and an entry holds those that it changed. So a commit is one insert,
whatever the size or length of the fight. A snapshot follows a little behind, so that a start reads only the last few
entries.

Each row says which version its values have. They are migrated as they are read, and an entry is never rewritten.
Whatever is read is first held against its checksum.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw, json

from bridge.storage import database, tally
from bridge.storage.database import Damaged
from bridge.storage.entries import JournalEntry, checksum, compressed
from bridge.storage.entries import Values as Values
from bridge.storage.migrations import VERSION
from bridge.storage.snapshot import GONE as GONE
from bridge.storage.snapshot import Snapshot
from bridge.storage.versions import check_version, migrated

FILE = database.JOURNAL
SNAPSHOT_EVERY = 256  # entries

MIGRATIONS = (
    """
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, world TEXT NOT NULL, time INTEGER NOT NULL, mark TEXT,
        user TEXT, request TEXT, body BLOB, reply BLOB,
        changes BLOB NOT NULL, steps BLOB NOT NULL, delivery BLOB
    );
    CREATE UNIQUE INDEX requests ON entries (world, user, request) WHERE request IS NOT NULL;
    CREATE TABLE snapshot (world TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (world, key));
    CREATE TABLE snapshot_at (entry INTEGER NOT NULL);
    INSERT INTO snapshot_at VALUES (0)
    """,
    """
    ALTER TABLE entries ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE snapshot ADD COLUMN version INTEGER NOT NULL DEFAULT 1
    """,
    """
    DROP INDEX requests;
    ALTER TABLE entries RENAME TO unchecked;
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, world TEXT, time INTEGER NOT NULL, mark TEXT, user TEXT, request TEXT,
        version INTEGER NOT NULL, contents BLOB NOT NULL, checksum INTEGER NOT NULL
    );
    CREATE UNIQUE INDEX requests ON entries (world, user, request) WHERE request IS NOT NULL;
    INSERT INTO entries
        SELECT id, world, time, mark, user, request, version, compressed(body, reply, changes, steps, delivery), 0
        FROM unchecked;
    UPDATE entries SET checksum = checksum(id, world, time, mark, user, request, version, contents);
    DROP TABLE unchecked;
    ALTER TABLE snapshot_at ADD COLUMN checksum INTEGER;
    UPDATE snapshot_at
        SET checksum = checksum(entry) + (SELECT coalesce(sum(checksum(world, key, value, version)), 0) FROM snapshot)
    """,
)
FUNCTIONS = checksum, compressed
INSERT = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"


class Receipt(NamedTuple):
    """A request that was applied, and what it was told."""

    user: str
    request: str
    body: bytes
    reply: bytes


def kind_of(key: str) -> str:
    """Return the kind of value that is stored under a key."""
    return key.partition("/")[0]


def overlay(values: Values, changes: Values) -> None:
    """Apply changes to values, in place."""
    for key, value in changes.items():
        if value == GONE:
            values.pop(key, None)
        else:
            values[key] = value.copy()  # or it would keep its whole entry in memory


@cache
def todays_layout() -> set[str]:
    with closing(sqlite3.connect(":memory:")) as db:
        database.migrate(db, 0, MIGRATIONS, FUNCTIONS)
        return database.layout_of(db)


def format_of(file: Path) -> int:
    """Return the version of a journal's SQL tables. A newer one that has today's tables is a damaged number."""
    try:
        return database.inspect(file, len(MIGRATIONS), thoroughly=False)
    except database.NewerData:
        with database.explaining(file), closing(database.read_only(file)) as db:
            if database.layout_of(db) == todays_layout():
                raise Damaged(file, "its version") from None
        raise


class Journal:
    """The journal of a data folder. Every method raises `StorageError` if the file fails it, and then changed nothing.

    Only the holder of the folder's lock may open it to write, since that migrates the file. With `read_only`, it shows
    the file as it was when opened, whether or not a daemon is running.
    """

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.file = folder / FILE
        committed = tally.committed(self.file)
        outdated = self.file.exists() and format_of(self.file) < len(MIGRATIONS)
        if self.file.exists() and not read_only:
            database.guard_header(self.file)
            # A writer would throw away the rest of a damaged log, and a migration put checksums on old damage.
            with closing(Journal(folder, read_only=True)) as found:
                if outdated:
                    found.audit()
        self._db = (database.connect_to_read if read_only else database.connect)(self.file, MIGRATIONS, FUNCTIONS)
        self._tally: tally.TallyFile | None = None
        self._appended: dict[int, JournalEntry] = {}  # since the snapshot, which then need not read them back
        try:
            self._last: int = self._ask("SELECT coalesce(max(id), 0) FROM entries")[0][0]
            self._snapshot_at = self._snapshot().entry
            self._check_end(max(committed, self._snapshot_at))
            if not read_only:
                self._tally = tally.TallyFile(self.file)
                self._tally.note(self._last)
        except database.StorageError:
            self.close()
            raise

    @contextmanager
    def decoding(self, part: str = "") -> Iterator[None]:
        """Report what cannot be decoded as damage to this part of the file."""
        try:
            yield
        except (DecodeError, UnicodeDecodeError, TypeError) as error:
            raise Damaged(self.file, part) from error

    def close(self) -> None:
        if self._appended:  # a second copy of the latest state, for a repair
            self._take_snapshot()
        self._db.close()
        if self._tally:
            self._tally.close()
            self._tally = None

    @property
    def next_id(self) -> int:
        return self._last + 1

    def append(
        self,
        world: str,
        changes: Values,
        steps: bytes,
        receipt: Receipt | None,
        mark: str | None,
        delivery: bytes | None,
    ) -> None:
        """Add an entry, durably. Its values and steps are of today's version."""
        user, request, body, reply = receipt or (None,) * 4
        contents = body, reply, json.encode(changes), steps, delivery
        entry = JournalEntry(self.next_id, world, int(time.time()), mark, user, request, VERSION, *contents)
        self._ask(INSERT, *entry.row())
        self._last += 1
        self._appended[entry.id] = entry
        if self._tally:
            self._tally.note(self._last)
        if self._last - self._snapshot_at >= SNAPSHOT_EVERY:
            self._take_snapshot()

    def worlds(self) -> list[str]:
        return [world for (world,) in self._ask("SELECT DISTINCT world FROM entries WHERE world IS NOT NULL")]

    def values(self, world: str) -> Values:
        """Return a world's state now."""
        return self._values_of(world, self._brought_to(self._last, self._snapshot()))

    def values_at(self, mark: str) -> Values | None:
        """Return the state of the world that was given this mark, as it was then. It reads the whole journal."""
        for entry, world in self._ask("SELECT id, world FROM entries WHERE mark = ? ORDER BY id DESC LIMIT 1", mark):
            return self._values_of(world, self._brought_to(entry, Snapshot()))
        return None

    def knows(self, mark: str) -> bool:
        return bool(self._ask("SELECT 1 FROM entries WHERE mark = ? LIMIT 1", mark))

    def receipt(self, world: str, user: str, request: str) -> Receipt | None:
        for (id,) in self._ask(
            "SELECT id FROM entries WHERE world = ? AND user = ? AND request = ?", world, user, request
        ):
            entry = self._entry(id)
            if (entry.world, entry.user, entry.request) != (world, user, request) or not (entry.body and entry.reply):
                raise Damaged(self.file, "its index of requests")
            return Receipt(user, request, entry.body, entry.reply)
        return None

    def steps(self, entry: int) -> list[Raw]:
        found = self._entry(entry)
        with self.decoding(f"entry {entry}"):
            return json.decode(migrated(Raw(found.steps), "steps", found.version, self.file), type=list[Raw])

    def delivery(self, entry: int) -> bytes:
        """Return an entry's delivery, exactly as it was sent."""
        if delivery := self._entry(entry).delivery:
            return delivery
        raise Damaged(self.file, f"entry {entry}")

    def audit(self) -> None:
        """Check every page and entry, and that the snapshot is what the entries make."""
        for _ in self.audited():
            pass

    def audited(self) -> Iterator[JournalEntry]:
        """Yield every entry, in the course of an `audit`."""
        stored, replayed = self._snapshot(), Snapshot()
        for entry in map(self._entry, range(1, self.next_id)):
            with self.decoding(f"entry {entry.id}"):
                entry.check()
                replayed.apply(entry)
            if entry.id == stored.entry and replayed != stored:
                raise Damaged(self.file, "its snapshot and its entries differ")
            yield entry
        database.inspect(self.file, len(MIGRATIONS), thoroughly=True)

    def _check_end(self, committed: int) -> None:
        """Check the tables, that no committed entry is missing, and the entries that every world's state rests on."""
        with database.explaining(self.file):
            if database.layout_of(self._db) != todays_layout():
                raise Damaged(self.file, "its tables")
        if self._last < committed:
            raise Damaged(self.file, f"it ends at entry {self._last:,} of {committed:,}")
        for id in range(self._snapshot_at or 1, self.next_id):
            with self.decoding(f"entry {id}"):
                check_version(self._entry(id).version, self.file)  # no earlier entry is newer

    def _ask(self, query: str, *arguments: object) -> list[Any]:
        with database.explaining(self.file):
            return self._db.execute(query, arguments).fetchall()

    def _entry(self, id: int) -> JournalEntry:
        with self.decoding(f"entry {id}"):
            for row in self._ask("SELECT * FROM entries WHERE id = ?", id):
                return JournalEntry.of(row)
            raise DecodeError("it is missing")

    def _snapshot(self) -> Snapshot:
        with self.decoding("its snapshot"), database.explaining(self.file):
            return Snapshot.read(self._db)

    def _brought_to(self, last: int, start: Snapshot) -> Snapshot:
        """Return what the entries up to `last` make of a snapshot."""
        snapshot = Snapshot(start.entry, dict(start.values))
        for id in range(start.entry + 1, last + 1):
            with self.decoding(f"entry {id}"):
                snapshot.apply(self._appended.get(id) or self._entry(id))
        return snapshot

    def _values_of(self, world: str, snapshot: Snapshot) -> Values:
        with self.decoding():
            return {
                key: migrated(Raw(value), kind_of(key), version, self.file)
                for (owner, key), (value, version) in snapshot.values.items()
                if owner == world
            }

    def _take_snapshot(self) -> None:
        with suppress(database.StorageError), database.explaining(self.file):  # the entries are safe without it
            stored = self._snapshot()
            self._brought_to(self._last, stored).write(self._db, stored)
            self._snapshot_at = self._last
        self._appended.clear()

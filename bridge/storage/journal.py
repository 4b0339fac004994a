"""The journal: one row for each request that changed something, only ever appended to.

A world's state is a set of keyed JSON values, and an entry holds those that it changed. So a commit is one insert,
whatever the size or length of the fight. A snapshot follows a little behind, so that a start reads only the last few
entries.

Each row says which version its values have. They are migrated as they are read, and an entry is never rewritten.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw, json

from bridge.storage import database
from bridge.storage.migrations import VERSION
from bridge.storage.versions import check_version, migrated

FILE = "journal.sqlite"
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
)

Values = dict[str, Raw]
GONE = Raw(b"null")  # the change that deletes a key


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


class Journal:
    """The journal of a data folder. Every method raises `StorageError` if the file fails it, and then changed nothing.

    Only the holder of the folder's lock may open it to write, since that migrates the file. With `read_only`, it shows
    the file as it was when opened, whether or not a daemon is running.
    """

    def __init__(self, folder: Path, *, read_only: bool = False) -> None:
        self.file = folder / FILE
        self._db = (database.connect_to_read if read_only else database.connect)(self.file, MIGRATIONS)
        try:
            last = self._ask("SELECT id, version FROM entries ORDER BY id DESC LIMIT 1")
            self._last: int = last[0][0] if last else 0
            self._snapshot_at: int = self._ask("SELECT coalesce(max(entry), 0) FROM snapshot_at")[0][0]
            with self.decoding():
                check_version(last[0][1] if last else VERSION, self.file)  # no earlier entry is newer
        except database.StorageError:
            self.close()
            raise

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Report what cannot be decoded as damage to this file."""
        try:
            yield
        except (DecodeError, UnicodeDecodeError, TypeError) as error:
            raise database.damaged(self.file) from error

    def close(self) -> None:
        self._db.close()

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
        row = (self.next_id, world, int(time.time()), mark, *(receipt or (None,) * 4), json.encode(changes), steps)
        self._ask("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row, delivery, VERSION)
        self._last += 1
        if self._last - self._snapshot_at >= SNAPSHOT_EVERY:
            with suppress(database.StorageError):  # the entry is safe, and the next one tries again
                self._take_snapshot()

    def worlds(self) -> list[str]:
        return [world for (world,) in self._ask("SELECT DISTINCT world FROM entries")]

    def values(self, world: str) -> Values:
        """Return a world's state now."""
        snapshot = self._ask("SELECT key, value, version FROM snapshot WHERE world = ?", world)
        query = "SELECT changes, version FROM entries WHERE id > ? AND world = ? ORDER BY id"
        return self._replayed(snapshot, self._ask(query, self._snapshot_at, world))

    def values_at(self, mark: str) -> Values | None:
        """Return the state of the world that was given this mark, as it was then. It reads the whole journal."""
        for entry, world in self._ask("SELECT id, world FROM entries WHERE mark = ? ORDER BY id DESC LIMIT 1", mark):
            with database.explaining(self.file):
                query = "SELECT changes, version FROM entries WHERE id <= ? AND world = ? ORDER BY id"
                return self._replayed((), self._db.execute(query, (entry, world)))
        return None

    def knows(self, mark: str) -> bool:
        return bool(self._ask("SELECT 1 FROM entries WHERE mark = ? LIMIT 1", mark))

    def receipt(self, world: str, user: str, request: str) -> Receipt | None:
        query = "SELECT user, request, body, reply FROM entries WHERE world = ? AND user = ? AND request = ?"
        rows = self._ask(query, world, user, request)
        return Receipt(*rows[0]) if rows else None

    def steps(self, entry: int) -> list[Raw]:
        blob, version = self._blob("steps", entry)
        with self.decoding():
            return json.decode(migrated(Raw(blob), "steps", version, self.file), type=list[Raw])

    def delivery(self, entry: int) -> bytes:
        """Return an entry's delivery, exactly as it was sent."""
        return self._blob("delivery", entry)[0]

    def _blob(self, column: str, entry: int) -> tuple[bytes, int]:
        match self._ask(f"SELECT {column}, version FROM entries WHERE id = ?", entry):
            case [(bytes() as blob, version)]:
                return blob, version
        raise database.damaged(self.file)

    def _ask(self, query: str, *arguments: object) -> list[Any]:
        with database.explaining(self.file):
            return self._db.execute(query, arguments).fetchall()

    def _replayed(self, snapshot: Iterable[tuple[str, bytes, int]], entries: Iterable[tuple[bytes, int]]) -> Values:
        """Return what these entries make of this snapshot. Only each key's last value is migrated."""
        with self.decoding():
            latest = {key: (Raw(value), version) for key, value, version in snapshot}
            for blob, version in entries:
                for key, value in json.decode(blob, type=Values).items():
                    latest[key] = value.copy(), version  # or it would keep its whole entry in memory
            return {
                key: migrated(value, kind_of(key), version, self.file)
                for key, (value, version) in latest.items()
                if value != GONE
            }

    def _take_snapshot(self) -> None:
        tail = self._ask("SELECT world, changes, version FROM entries WHERE id > ? ORDER BY id", self._snapshot_at)
        with self.decoding():
            latest = {
                (world, key): (value, version)
                for world, blob, version in tail
                for key, value in json.decode(blob, type=Values).items()
            }
        with database.explaining(self.file), self._db:
            self._db.execute("BEGIN")
            for (world, key), (value, version) in latest.items():
                if value == GONE:
                    self._db.execute("DELETE FROM snapshot WHERE world = ? AND key = ?", (world, key))
                else:
                    self._db.execute("REPLACE INTO snapshot VALUES (?, ?, ?, ?)", (world, key, bytes(value), version))
            self._db.execute("UPDATE snapshot_at SET entry = ?", (self._last,))
        self._snapshot_at = self._last

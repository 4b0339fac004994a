"""The journal: one row for each request that changed something, only ever appended to.

A world's state is a set of keyed JSON values, and an entry holds those that it changed. So a commit is one insert,
whatever the size or length of the fight. A snapshot follows a little behind, so that a start reads only the last few
entries.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, Raw, json

from bridge.storage import database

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
)

Values = dict[str, Raw]
GONE = Raw(b"null")  # the change that deletes a key


class Receipt(NamedTuple):
    """A request that was applied, and what it was told."""

    user: str
    request: str
    body: bytes
    reply: bytes


def overlay(values: Values, changes: Values) -> None:
    for key, value in changes.items():
        if value == GONE:
            values.pop(key, None)
        else:
            values[key] = value.copy()  # or it would keep its whole entry in memory


class Journal:
    """Every method raises `StorageError` if the file fails it, and then has changed nothing."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / FILE
        self._db = database.connect(self.file, MIGRATIONS)
        self._last: int = self._ask("SELECT coalesce(max(id), 0) FROM entries")[0][0]
        self._snapshot_at: int = self._ask("SELECT coalesce(max(entry), 0) FROM snapshot_at")[0][0]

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
        row = (self.next_id, world, int(time.time()), mark, *(receipt or (None,) * 4), json.encode(changes), steps)
        self._ask("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row, delivery)
        self._last += 1
        if self._last - self._snapshot_at >= SNAPSHOT_EVERY:
            with suppress(database.StorageError):  # the entry is safe, and the next one tries again
                self._take_snapshot()

    def worlds(self) -> list[str]:
        return [world for (world,) in self._ask("SELECT DISTINCT world FROM entries")]

    def values(self, world: str) -> Values:
        """A world's state now."""
        values = {key: Raw(value) for key, value in self._ask("SELECT key, value FROM snapshot WHERE world = ?", world)}
        tail = self._ask("SELECT changes FROM entries WHERE id > ? AND world = ? ORDER BY id", self._snapshot_at, world)
        return self._replayed(values, tail)

    def values_at(self, mark: str) -> Values | None:
        """The state of the world that was given this mark, as it was then. It reads the whole journal."""
        for entry, world in self._ask("SELECT id, world FROM entries WHERE mark = ? ORDER BY id DESC LIMIT 1", mark):
            with database.explaining(self.file):
                query = "SELECT changes FROM entries WHERE id <= ? AND world = ? ORDER BY id"
                return self._replayed({}, self._db.execute(query, (entry, world)))
        return None

    def knows(self, mark: str) -> bool:
        return bool(self._ask("SELECT 1 FROM entries WHERE mark = ? LIMIT 1", mark))

    def receipt(self, world: str, user: str, request: str) -> Receipt | None:
        query = "SELECT user, request, body, reply FROM entries WHERE world = ? AND user = ? AND request = ?"
        rows = self._ask(query, world, user, request)
        return Receipt(*rows[0]) if rows else None

    def steps(self, entry: int) -> bytes:
        return self._blob("SELECT steps FROM entries WHERE id = ?", entry)

    def delivery(self, entry: int) -> bytes:
        return self._blob("SELECT delivery FROM entries WHERE id = ?", entry)

    def _blob(self, query: str, entry: int) -> bytes:
        match self._ask(query, entry):
            case [(bytes() as blob,)]:
                return blob
        raise database.damaged(self.file)

    def _ask(self, query: str, *arguments: object) -> list[Any]:
        with database.explaining(self.file):
            return self._db.execute(query, arguments).fetchall()

    def _changes(self, blob: bytes) -> Values:
        try:
            return json.decode(blob, type=Values)
        except (DecodeError, UnicodeDecodeError, TypeError) as error:
            raise database.damaged(self.file) from error

    def _replayed(self, values: Values, rows: Iterable[tuple[bytes]]) -> Values:
        for (blob,) in rows:
            overlay(values, self._changes(blob))
        return values

    def _take_snapshot(self) -> None:
        tail = self._ask("SELECT world, changes FROM entries WHERE id > ? ORDER BY id", self._snapshot_at)
        latest = {(world, key): value for world, blob in tail for key, value in self._changes(blob).items()}
        with database.explaining(self.file), self._db:
            self._db.execute("BEGIN")
            for (world, key), value in latest.items():
                if value == GONE:
                    self._db.execute("DELETE FROM snapshot WHERE world = ? AND key = ?", (world, key))
                else:
                    self._db.execute("REPLACE INTO snapshot VALUES (?, ?, ?)", (world, key, bytes(value)))
            self._db.execute("UPDATE snapshot_at SET entry = ?", (self._last,))
        self._snapshot_at = self._last

"""The journal's snapshot: every world's values as of one entry, under one checksum."""

import sqlite3
from dataclasses import dataclass, field
from typing import Self

from msgspec import DecodeError, Raw

from bridge.storage.entries import JournalEntry, checksum

GONE = Raw(b"null")  # the change that deletes a key


@dataclass
class Snapshot:
    """`values` are by world and key, each with its version."""

    entry: int = 0
    values: dict[tuple[str, str], tuple[bytes, int]] = field(default_factory=dict)

    @classmethod
    def read(cls, db: sqlite3.Connection) -> Self:
        """Return the stored snapshot. Raises `DecodeError` if it is not as it was written."""
        rows = db.execute("SELECT world, key, value, version FROM snapshot").fetchall()
        values = {(world, key): (value, version) for world, key, value, version in rows}
        match db.execute("SELECT entry, checksum FROM snapshot_at").fetchall():
            case [(entry, stored)] if cls(entry, values).checksum() == stored:
                return cls(entry, values)
        raise DecodeError("its checksum is wrong")

    def checksum(self) -> int:
        return checksum(self.entry) + sum(checksum(*key, *value) for key, value in self.values.items())

    def apply(self, entry: JournalEntry) -> None:
        """Bring it up to a later entry."""
        self.entry = entry.id
        for key, value in entry.changed_values().items():
            if value == GONE:
                self.values.pop((entry.world or "", key), None)
            else:
                self.values[entry.world or "", key] = bytes(value), entry.version

    def write(self, db: sqlite3.Connection, stored: Self) -> None:
        """Store it in place of the `stored` one, all or nothing."""
        changed = [(*key, *value) for key, value in self.values.items() if stored.values.get(key) != value]
        with db:
            db.execute("BEGIN")
            db.executemany("DELETE FROM snapshot WHERE world = ? AND key = ?", stored.values.keys() - self.values)
            db.executemany("REPLACE INTO snapshot VALUES (?, ?, ?, ?)", changed)
            db.execute("UPDATE snapshot_at SET entry = ?, checksum = ?", (self.entry, self.checksum()))

"""What can still be read of a damaged journal, and a new journal to hold it."""

from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from msgspec import DecodeError, convert

from bridge.storage import database, tally
from bridge.storage.entries import JournalEntry
from bridge.storage.journal import FUNCTIONS, INSERT, MIGRATIONS
from bridge.storage.pages import rows_in
from bridge.storage.snapshot import Snapshot


class Salvage:
    """A journal's sound entries by number, its snapshot if that is sound, and how many entries it is known to have had.

    A journal from before checksums is not `checked`: all that can be said of its entries is that they have their shape.
    """

    def __init__(self, file: Path) -> None:
        self.snapshot = Snapshot()
        with (
            suppress(database.StorageError, DecodeError),
            database.explaining(file),
            closing(database.connect_to_read(file, MIGRATIONS, FUNCTIONS)) as db,
        ):
            self.snapshot = Snapshot.read(db)
        checked: dict[int, JournalEntry] = {}
        unchecked: dict[int, JournalEntry] = {}
        seen = set()
        for row in rows_in(file):
            with suppress(DecodeError):
                if len(row) == 9:
                    seen.add(row[0])
                    checked[row[0]] = JournalEntry.of(row)
                elif len(row) in (11, 12):  # the twelfth column, the version, came later
                    seen.add(row[0])
                    unchecked[row[0]] = convert((*row[:6], (*row, 1)[11], *row[6:11]), JournalEntry)
        self.checked = bool(checked)
        # With no checksum, a number far from all the others is itself damage.
        self.entries = checked or {id: entry for id, entry in unchecked.items() if {id - 1, id + 1} & (seen | {0})}
        self.last = max(tally.committed(file), self.snapshot.entry, *self.entries)
        seen.add(counted(file))
        while self.last + 1 in seen:  # unchecked, so believed only one step at a time
            self.last += 1


def counted(file: Path) -> int:
    """Return how many rows SQLite finds, readable or not: 0 if it cannot tell."""
    with suppress(database.StorageError), database.explaining(file), closing(database.read_only(file)) as db:
        return int(db.execute("SELECT count(*) FROM entries NOT INDEXED").fetchone()[0])
    return 0


def write_journal(file: Path, entries: Iterable[JournalEntry]) -> None:
    """Make a journal of these entries, which are numbered from 1 with no gap."""
    snapshot = Snapshot()
    with database.explaining(file), closing(database.connect(file, MIGRATIONS, FUNCTIONS)) as db:
        db.execute("BEGIN")
        for entry in entries:
            db.execute(INSERT, entry.row())
            snapshot.apply(entry)
        db.execute("COMMIT")
        snapshot.write(db, Snapshot())

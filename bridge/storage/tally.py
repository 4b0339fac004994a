"""The number of the journal's last entry, noted beside it so that a log that has lost its end is noticed.

It is written after the commit and never flushed. So a crash or a power cut can leave it behind the journal, or
unreadable, which both prove nothing; only damage leaves it ahead.
"""

import struct
from contextlib import suppress
from pathlib import Path

from bridge.storage.database import StorageError, start_of_log
from bridge.storage.entries import checksum

SUFFIX = "-tally"
RECORD = struct.Struct(">QI")  # an entry's number, and its checksum


def tally_of(journal: Path) -> Path:
    return journal.with_name(journal.name + SUFFIX)


def committed(journal: Path) -> int:
    """Return how many entries the journal has at least. Ask before opening it, since a daemon may be adding more."""
    with suppress(OSError, struct.error):
        entry, stored = RECORD.unpack(tally_of(journal).read_bytes())
        if checksum(entry) == stored and journal.exists():
            return int(entry)
    return 0


class TallyFile:
    """The tally of a journal that is open to write."""

    def __init__(self, journal: Path) -> None:
        self._journal, file = journal, tally_of(journal)
        try:
            file.touch()
            self._stream = file.open("r+b", buffering=0)
        except OSError as error:
            raise StorageError(f"Cannot write {file} ({error.strerror}): check that you may write there.") from error

    def note(self, entry: int) -> None:
        with suppress(OSError):  # the entry is committed, whatever happens here
            self._stream.seek(0)
            self._stream.write(RECORD.pack(entry, checksum(entry)))

    def close(self) -> None:
        """Call it once the journal is closed. With no log left, there is nothing to vouch for."""
        self._stream.close()
        if not start_of_log(self._journal):
            with suppress(OSError):
                tally_of(self._journal).unlink()

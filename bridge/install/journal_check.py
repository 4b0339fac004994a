"""The whole journal, decoded as the daemon would decode it."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Raw

from bridge.play.state.kinds import JOURNAL_KINDS
from bridge.play.state.steps import Step
from bridge.storage import database
from bridge.storage.entries import JournalEntry
from bridge.storage.journal import GONE, Journal, kind_of
from bridge.storage.migrations import VERSION
from bridge.storage.versions import decoded, migrated


def check_journal(file: Path) -> str:
    """Describe a sound journal. Raises `StorageError` for any other."""
    database.guard_log(file)
    database.guard_header(file)
    if not file.exists():
        return "Empty."
    with closing(Journal(file.parent, read_only=True)) as journal:
        for entry in journal.audited():
            with journal.decoding(f"entry {entry.id}"):
                steps_of(entry, file)
                dict(changes_of(entry, file))
        entries = journal.next_id - 1
    return f"Sound; entries: {entries:,}, in {file.stat().st_size / 2**20:.1f} MiB." if entries else "Empty."


def value_of(key: str, value: Raw, version: int, file: Path) -> Any:
    """Return a stored value as today's type, or None for a deletion. Raises `DecodeError` or `StorageError`."""
    if (kind := kind_of(key)) not in JOURNAL_KINDS:
        raise DecodeError(f"{kind} is no kind of value")
    try:
        return None if value == GONE else decoded(migrated(value, kind, version, file), JOURNAL_KINDS[kind], file)
    except database.UnknownField as error:
        if version < VERSION:  # all the fields of an earlier version are known
            raise DecodeError("a field's name is damaged") from error
        raise


def changes_of(entry: JournalEntry, file: Path) -> Iterator[tuple[str, Any]]:
    return ((key, value_of(key, value, entry.version, file)) for key, value in entry.changed_values().items())


def steps_of(entry: JournalEntry, file: Path) -> list[Step]:
    return list(value_of("steps", Raw(entry.steps), entry.version, file))

"""Importing files: each table comes in whole, or is left out with the reason."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from bridge.files.cells import prose
from bridge.files.reading import BadFile
from bridge.tables import store
from bridge.tables.findings import Draft, Table
from bridge.tables.sources import NoTable, drafts_in, language_of


@dataclass(frozen=True)
class Outcome:
    """What became of one table, or of a file that gave none. Nothing is lost by what is `passed over`."""

    file: Path
    sheet: str
    status: Literal["imported", "left out", "passed over"]
    reason: str = ""
    draft: Draft | None = None
    again: bool = False  # it replaces an earlier import


def import_files(
    files: Iterable[Path], data_dir: Path, *, accept_unreadable: bool = False, name: str | None = None
) -> Iterator[Outcome]:
    taken: dict[tuple[str, str], tuple[Path, Table]] = {}
    try:
        for file in files:
            found = list(drafts_in(file, name))
            if name and sum(isinstance(each, Draft) for _, each in found) > 1:
                found = [("", BadFile("holds several tables, which cannot share a name: import it without --name"))]
            for sheet, draft in found:
                if isinstance(draft, BadFile):
                    yield Outcome(
                        file, sheet, "passed over" if isinstance(draft, NoTable) else "left out", f"it {draft}"
                    )
                elif draft.table is None or draft.count("error"):
                    yield Outcome(file, sheet, "left out", "correct its errors", draft)
                elif first := taken.get((draft.kind, draft.name)):
                    yield twin(file, sheet, draft, *first)
                elif draft.count("unreadable") and not accept_unreadable:
                    remedy = "correct its unreadable cells, or take it with them marked: --accept-unreadable"
                    yield Outcome(file, sheet, "left out", remedy, draft)
                else:
                    again = store.file_of(data_dir, draft.kind, draft.name).exists()
                    store.save(data_dir, draft.kind, draft.name, replace(draft.table, source=prose(file.name)))
                    taken[draft.kind, draft.name] = file, draft.table
                    yield Outcome(file, sheet, "imported", draft=draft, again=again)
    finally:
        if taken:
            store.announce(data_dir)


def twin(file: Path, sheet: str, draft: Draft, first: Path, table: Table) -> Outcome:
    """A second file for a table that has just come in."""
    if draft.table == table:
        return Outcome(file, sheet, "passed over", f"it is the same as {first}")
    if language_of(file) != language_of(first):
        return Outcome(file, sheet, "passed over", f"it translates {first}: import it alone to use it instead")
    return Outcome(
        file, sheet, "left out", f"{first} gave this table already: import it alone to use it instead", draft
    )

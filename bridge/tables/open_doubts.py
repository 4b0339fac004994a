"""The results of a table in play that are still in doubt."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.tables.entries import entries_of
from bridge.tables.findings import Table
from rules_core.book.tables import AttackTable, Cell, Critical, Spot


class OpenDoubt(NamedTuple):
    """A doubtful result, whose fields are the reading suggested."""

    spot: Spot
    result: Cell | Critical


def open_doubts(table: Table, name: str) -> list[OpenDoubt]:
    """Return each doubt once, though its answer may serve several totals and armour types."""
    if isinstance(table, AttackTable):
        return list(doubtful_cells(table, name))
    return [OpenDoubt(spot, entry) for spot, entry in entries_of(table, name).items() if entry.unreadable is not None]


def doubtful_cells(table: AttackTable, name: str) -> Iterator[OpenDoubt]:
    listed: set[tuple[int, Cell]] = set()
    for armour, column in enumerate(table.columns, 1):
        doubtful = ((total, cell) for total, cell in enumerate(column) if total and cell.unreadable is not None)
        for total, cell in doubtful:
            in_run = total > 1 and column[total - 1] == cell
            if not in_run and not (cell.harms and (total, cell) in listed):
                listed.add((total, cell))
                yield OpenDoubt(Spot("attack", name, str(armour), total), cell)

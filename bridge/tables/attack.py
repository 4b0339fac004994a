"""Attack tables, from rows of cells in any format."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from bridge.files.cells import plain, prose, quoted
from bridge.tables.attack_cells import EXPONENT, cell_of, write_cell, write_result
from bridge.tables.doubts import Cause, doubted, filled
from bridge.tables.findings import MARK, Draft, Level, SourceRow, as_written
from bridge.tables.ranges import OPEN, Span, cover, ranged
from bridge.text.message import Message
from rules_core.book.tables import MISS, TYPE_LETTERS, AttackTable, Cell

__all__ = ["ARMOUR_TYPES", "read_attack", "write_cell"]

ARMOUR_TYPES = tuple(f"AT {armour}" for armour in range(1, 21))
USUAL_CAPS = (100, 105, 120, 135, 150)
FAULTS = {
    "finding.cell.empty": "",
    "finding.cell.exponent": rf"{EXPONENT.pattern}|[0-9]{{4,}}(?:\.0)?",
    "finding.cell.no_severity": "[0-9]+[kpust]",
    "finding.cell.unknown_type": "[0-9]+[a-j][a-z]",
    "finding.cell.trailing": "[0-9]+[a-j][gkpust][^a-z]+",
}


def read_attack(name: str, rows: Sequence[SourceRow], critical: str = "") -> Draft:
    draft = Draft("attack", name)
    placed = sorted(ranged(without_captions(rows, draft), draft), key=lambda each: each[:2])
    if not placed or placed[-1][1] < 1:
        draft.note("error", "", "finding.no_rows")
        return draft
    in_order = [row for _, _, row in placed]
    by_row = zip(*(read_column(in_order, armour, critical) for armour in ARMOUR_TYPES), strict=True)
    spans = [
        Span(first, first if last == OPEN else last, row.place(), cells)
        for (first, last, row), cells in zip(placed, by_row, strict=True)
    ]
    by_total = [(MISS,) * 20] * (1 + max(span.last for span in spans))
    for span in cover(spans, draft, start=None, end=None, hole=(Cell(unreadable="?"),) * 20, clash=either):
        for total in range(max(1, span.first), span.last + 1):
            by_total[total] = span.value
    if (cap := len(by_total) - 1) not in USUAL_CAPS:
        draft.note("warning", spans[-1].place, "finding.low_cap", cap=cap)
    columns, causes = zip(*map(doubted, zip(*by_total, strict=True)), strict=True)
    draft.table = AttackTable(name, filled(columns))
    for row, span in zip(in_order, spans, strict=True):
        note_doubts(row, span, draft.table, causes, draft)
    return draft


def without_captions(rows: Sequence[SourceRow], draft: Draft) -> Iterator[SourceRow]:
    """A printed table has rows with no range and no result, such as the names of the armour types."""
    for row in rows:
        words = [] if plain(row.label) else list(filter(None, map(prose, row.cells.values())))
        if words and not any(cell_of(each, "") for each in words):
            draft.note("warning", row.place(), "finding.remark", text=quoted(" ".join(words)))
        else:
            yield row


def either(one: tuple[Cell, ...], other: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return tuple(
        a if a == b else Cell(unreadable=as_written(f"{write_cell(a)} / {write_cell(b)}"))
        for a, b in zip(one, other, strict=True)
    )


def read_column(rows: Sequence[SourceRow], armour: str, critical: str) -> list[Cell]:
    """`rows` ascend. Cells left empty below a column's first hit are misses, as on a printed page."""
    values = [row.cells.get(armour, "") for row in rows]
    read = [cell_of(value if isinstance(value, str) else prose(value), critical) for value in values]
    first_hit = next((at for at, cell in enumerate(read) if cell and cell.harms), 0)

    def unread(at: int) -> Cell:
        text = plain(values[at])
        if not text and at < first_hit and armour in rows[at].cells:
            return MISS
        return Cell(unreadable=as_written(prose(values[at])[len(MARK) * text.startswith(MARK) :]))

    return [cell or unread(at) for at, cell in enumerate(read)]


def note_doubts(
    row: SourceRow, span: Span[tuple[Cell, ...]], table: AttackTable, causes: Sequence[dict[int, Cause]], draft: Draft
) -> None:
    """One finding for each cell in doubt, or for several side by side that have the same fault."""
    total = max(0, (span.first + span.last) // 2 if span.first > 0 else span.last)

    def doubt(index: int) -> tuple[Level, str] | None:
        value, reading = row.cells.get(ARMOUR_TYPES[index], ""), write_result(table.columns[index][total])
        if total in causes[index]:
            key = f"finding.doubt.{causes[index][total]}"
        elif span.value[index].unreadable is None:
            return None
        elif plain(value).startswith(MARK):
            return "warning", Message("finding.marked")
        else:
            key = next((key for key, form in FAULTS.items() if re.fullmatch(form, plain(value))), "finding.cell.unread")
        return "unreadable", Message(key, cell=quoted(value), reading=reading, letters=", ".join(TYPE_LETTERS))

    if all(column[total].unreadable is None for column in table.columns):
        return
    for found, indexes in groupby(range(len(ARMOUR_TYPES)), doubt):
        first, *others = (ARMOUR_TYPES[index] for index in indexes)
        if found:
            place = Message("place.through", first=row.place(first), last=others[-1]) if others else row.place(first)
            draft.note(found[0], place, found[1])

"""Attack tables: the grammar of a cell, and what makes one hard to believe."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bridge.files.cells import plain, prose, quoted
from bridge.tables.findings import MARK, Draft, Level, Row, as_written
from bridge.tables.names import table_name
from bridge.tables.ranges import OPEN, Span, cover, ranged
from rules_core.book.tables import MISS, TYPE_LETTERS, AttackTable, Cell, read_cell

ARMOUR_TYPES = tuple(f"AT {armour}" for armour in range(1, 21))
LETTERS = {name: letter for letter, name in TYPE_LETTERS.items()}
USUAL_CAPS = (100, 105, 120, 135, 150)
AS_TEXT = "format the cells as text and type it again"


def write_cell(cell: Cell) -> str:
    if cell.unreadable is not None:
        return f"{MARK} {cell.unreadable}"
    if not cell.harms:
        return "F" if cell.fumble else "-"
    return f"{cell.hits}{cell.severity}{LETTERS.get(cell.critical, f':{cell.critical}') if cell.critical else ''}"


@lru_cache(maxsize=4096)
def cell_of(text: str, critical: str) -> Cell | None:
    """`critical` is the table's own type, if it has one. A type with no letter follows a colon."""
    result, _, named = plain(text).partition(":")
    result = re.sub(r"[.,]0{1,2}$", "", result.replace(" ", ""))
    cell = read_cell("-" if re.fullmatch("-+", result) else result)
    if cell and cell.severity and not cell.critical:
        return Cell(cell.hits, cell.severity, table_name("critical", named) if named else critical)
    return None if named else cell


def cause(value: object) -> str:
    text = plain(value)
    if not text:
        return "the cell is empty: type - for a miss"
    if re.fullmatch(r"[0-9]+(?:[.,][0-9]+)?e[-+]?[0-9]+|[0-9]{4,}(?:\.0)?", text):
        return f"{quoted(value)} is a number that a spreadsheet made of a cell such as 12E: {AS_TEXT}"
    if re.fullmatch(r"[0-9]+[kpust]", text):
        return f"{quoted(value)} has a type but no severity"
    if re.fullmatch(r"[0-9]+[a-j][a-z]", text):
        return f"{quoted(value)} has an unknown type; the letters are {', '.join(TYPE_LETTERS)}"
    return f"{quoted(value)} is not a result such as -, 7, 9B, 9BS or F"


def read_attack(name: str, rows: Sequence[Row], critical: str = "") -> Draft:
    draft = Draft("attack", name)
    placed = sorted(ranged(without_captions(rows, draft), draft), key=lambda each: each[:2])
    if not placed or placed[-1][1] < 1:
        draft.note("error", "", "it has no rows of results")
        return draft
    in_order = [row for _, _, row in placed]
    columns = [read_column(in_order, armour, critical, draft) for armour in ARMOUR_TYPES]
    spans = [
        Span(first, first if last == OPEN else last, row.place(), cells)
        for (first, last, row), cells in zip(placed, zip(*columns, strict=True), strict=True)
    ]
    by_total = [(MISS,) * 20] * (1 + max(span.last for span in spans))
    for span in cover(spans, draft, start=None, end=None, hole=(Cell(unreadable="?"),) * 20, clash=either):
        for total in range(max(1, span.first), span.last + 1):
            by_total[total] = span.value
    if (cap := len(by_total) - 1) not in USUAL_CAPS:
        draft.note("warning", spans[-1].place, f"the table ends at {cap}, so no attack on it will total more")
    draft.table = AttackTable(name, tuple(zip(*by_total, strict=True)))
    return draft


def without_captions(rows: Sequence[Row], draft: Draft) -> Iterator[Row]:
    """A printed table has rows with no range and no result, such as the names of the armour types."""
    for row in rows:
        words = [] if plain(row.label) else list(filter(None, map(prose, row.cells.values())))
        if words and not any(cell_of(each, "") for each in words):
            draft.note("warning", row.place(), f"{quoted(' '.join(words))} is taken for a remark")
        else:
            yield row


def either(one: tuple[Cell, ...], other: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return tuple(
        a if a == b else Cell(unreadable=as_written(f"{write_cell(a)} / {write_cell(b)}"))
        for a, b in zip(one, other, strict=True)
    )


def read_column(rows: Sequence[Row], armour: str, critical: str, draft: Draft) -> list[Cell]:
    """`rows` ascend. Cells left empty below a column's first hit are misses, as on a printed page."""
    values = [row.cells.get(armour, "") for row in rows]
    read = [cell_of(value if isinstance(value, str) else prose(value), critical) for value in values]
    first_hit = next((at for at, cell in enumerate(read) if cell and cell.harms), 0)
    cells = []
    for at, (cell, value) in enumerate(zip(read, values, strict=True)):
        if cell is None and at < first_hit and not plain(value) and armour in rows[at].cells:
            cell = MISS
        elif cell is None and plain(value).startswith(MARK):
            cell = Cell(unreadable=as_written(prose(value)[len(MARK) :]))
            draft.note("warning", rows[at].place(armour), "marked as unreadable: landing on it asks the GM")
        elif cell is None:
            cell = Cell(unreadable=as_written(value))
            draft.note("unreadable", rows[at].place(armour), cause(value))
        cells.append(cell)

    for at, level, text in (*odd_hits(cells), *odd_letters(cells), *lost_severities(cells, values)):
        draft.note(level, rows[at].place(armour), text)
        if level == "unreadable":
            cells[at] = Cell(unreadable=as_written(values[at]))
    return cells


Doubt = tuple[int, Level, str]


def odd_hits(cells: Sequence[Cell]) -> Iterator[Doubt]:
    """Hits rise with the total: a leap that falls back, or a dip, is a slip of the typist's."""
    known = [(at, cell.hits) for at, cell in enumerate(cells) if cell.unreadable is None and not cell.fumble]
    level = 0  # the last hits that could be believed
    for index, (at, hits) in enumerate(known):
        if hits > 2 * level + 5:
            higher = [each for _, each in known[index + 1 :] if each]
            doubled = re.search(r"(\d)\1", str(hits))
            falls_back = any(level - 1 <= each <= hits // 2 for each in higher)
            if falls_back or (level and (hits >= 100 or (doubled and not higher and hits > 5 * level))):
                guess = ", perhaps a doubled digit" if doubled else ""
                yield at, "warning", f"implausible: {write_cell(cells[at])} after {level} hits{guess}; kept as written"
                continue
        elif 2 * hits + 5 < level:
            yield at, "warning", f"implausible: {write_cell(cells[at])} after {level} hits; kept as written"
            if any(2 * each + 5 >= level for _, each in known[index + 1 : index + 4]):
                continue
        level = hits


def odd_letters(cells: Sequence[Cell]) -> Iterator[Doubt]:
    """Fumbles lie below the hits, and severities rise with the total, give or take one."""
    first_hit = next((at for at, cell in enumerate(cells) if cell.harms), len(cells))
    for at in range(first_hit, len(cells)):
        if cells[at].fumble:
            yield at, "warning", "implausible: a fumble above a hit; kept as written"
    graded = [(at, ord(cell.severity)) for at, cell in enumerate(cells) if cell.severity]
    for index, (at, grade) in enumerate(graded[1:], 1):
        near = [each for _, each in graded[max(0, index - 2) : index] + graded[index + 1 : index + 3]]
        if grade < min(near) - 1 or (grade > max(near) + 1 and index + 1 < len(graded)):
            below = chr(graded[index - 1][1])
            yield at, "warning", f"implausible: {write_cell(cells[at])} after severity {below}; kept as written"


def lost_severities(cells: Sequence[Cell], values: Sequence[object]) -> Iterator[Doubt]:
    """Hits alone, above a critical. Where an E is due, a spreadsheet has taken the E for an exponent."""
    below = ""
    for at, cell in enumerate(cells):
        if cell.severity:
            below = cell.severity
        elif below and cell.hits:
            above = next((each.severity for each in cells[at:] if each.severity), "")
            e_is_due = below in "DE" and (above or "E") >= "E"
            if e_is_due and (isinstance(values[at], float) or below == above):
                yield (
                    at,
                    "unreadable",
                    f"{cell.hits} is a number where {cell.hits}E is due, as spreadsheets read it: {AS_TEXT}",
                )
            else:
                guess = f", perhaps {cell.hits}E turned into a number" if e_is_due else ""
                yield at, "warning", f"implausible: {cell.hits} has no severity above a {below}{guess}; kept as written"

"""Attack tables typed by thresholds: a row for each armour type, with the totals at which hits and severities begin."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from bridge.files.cells import plain, prose, quoted, whole
from bridge.files.reading import BadFile, NoTable
from bridge.files.writing import column_letters
from bridge.tables.findings import Draft, SourceRow
from bridge.tables.names import usual_name
from bridge.text.message import Message
from rules_core.book.tables import MISS, TYPE_LETTERS, AttackTable, Cell, shared

CAP = 150
BALL_CAP = 100
NEVER = 999
GRADES = tuple("ABCDEFGHIJ")
TINY_GRADES = ("TA", "TB", "TC", "TD", "TE")  # tiny criticals, which lie below the A
NEEDED = ("start", "low", "high")
HEADINGS = {
    "armour": "at ta ca armour armor armour_type armor_type armure armadura",
    "start": "start first_hit hits_from from debut seuil inicio umbral",
    "low": "low min min_hits least bas minimo",
    "high": "high max max_hits most haut maximo",
    "pattern": "pattern motif patron",
    "first": "first",
    "type": "type tipo",
    "fumble": "fumble maladresse pifia",
    "um": "um tsm jnm",
}
COLUMNS = {heading: name for name, usual in HEADINGS.items() for heading in usual.split()}
COLUMNS |= {grade.lower(): grade for grade in (*GRADES, *TINY_GRADES)}
LETTERS = TYPE_LETTERS | {"H": "heat", "C": "cold", "I": "impact", "E": "electricity"}
CODES = {"st": "strike", "sw": "sweep", "br": "brawl", "sd": "subdual"}


def column_of(heading: str) -> str | None:
    return COLUMNS.get(heading)


def is_header(headings: Sequence[str]) -> bool:
    return {"armour", *NEEDED} <= set(map(column_of, headings))


def place(row: SourceRow, column: str) -> str:
    return Message("place.cell", cell=f"{column_letters(row.indexes[column])}{row.number}")


def read_thresholds(name: str, rows: Sequence[SourceRow]) -> Draft:
    """Each row's label is its armour type. Raises `BadFile`."""
    draft = Draft("attack", name)
    rows = [row for row in rows if any(plain(row.cells.get(column)) for column in NEEDED)]
    if not rows:
        raise NoTable(Message("sheet.blank_form"))
    by_armour: dict[int, SourceRow] = {}
    for row in rows:
        found = re.fullmatch(r"(?:at|ta|ca)? ?0?(1?[1-9]|[12]0)(?:[.,]0+)?", plain(row.label))
        if not found or by_armour.setdefault(int(found[1]), row) is not row:
            draft.note("error", place(row, ""), "thresholds.armour", text=quoted(row.label))
    if draft.findings:
        return draft
    if missing := [str(armour) for armour in range(1, 21) if armour not in by_armour]:
        raise BadFile(Message("thresholds.unfinished", missing=", ".join(missing)))

    totals = {armour: numbers_of(row, draft) for armour, row in by_armour.items()}
    if draft.findings:
        return draft
    # A ball spell's table stops at 100: it has a result for the unmodified die, and no threshold above that.
    reached = max(each.get(key, 0) for each in totals.values() for key in GRADES if each.get(key, 0) <= CAP)
    cap = BALL_CAP if "um" in rows[0].indexes and 0 < reached <= BALL_CAP else CAP
    columns = (tuple(cells_of(by_armour[armour], totals[armour], cap, draft)) for armour in range(1, 21))
    draft.table = AttackTable(name, tuple(columns))
    for column in ("fumble", "um"):
        if any(plain(row.cells.get(column)) for row in rows):
            letter = column_letters(rows[0].indexes[column])
            draft.note("warning", Message("place.column", column=letter), "thresholds.unmodified")
    return draft


def numbers_of(row: SourceRow, draft: Draft) -> dict[str, int]:
    """A severity that is left empty is never reached."""
    numbers = {}
    for column in (*NEEDED, *TINY_GRADES, *GRADES, "first"):
        cell = row.cells.get(column)
        if column not in NEEDED and plain(cell) in ("", "-"):
            continue
        if re.fullmatch(r"[0-9]{1,3}(?:[.,]0+)?", plain(cell)):
            numbers[column] = whole(cell)
        else:
            draft.note("error", place(row, column), "thresholds.number", text=quoted(cell))
    if numbers.get("low", 0) > numbers.get("high", NEVER):
        draft.note("error", place(row, "low"), "thresholds.hits_fall", low=numbers["low"], high=numbers["high"])
    return numbers


def out_of_order(totals: Mapping[str, int], grades: Sequence[str], top: int) -> Iterator[tuple[str, range]]:
    """Each threshold that does not lie between its neighbours, and the totals that it leaves in doubt.

    One a little past the cap, or 999, is how people write "never".
    """
    given = [(grade, totals[grade]) for grade in grades if grade in totals]
    steps = [(grade, total) for grade, total in given if total <= CAP or 2 * CAP < total < NEVER]
    below, least = 0, totals["start"] // 2
    for (grade, total), (_, above) in pairwise([*steps, ("", NEVER)]):
        if total < (below or least) or (below or least) <= above < total:
            yield grade, range(max(below + 1, totals["start"]), min(above, top))
        else:
            below = total


def types_in(row: SourceRow, column: str, draft: Draft) -> list[str]:
    """A type of critical, or several letters that take turns. An empty type is the weapon's own."""
    text = plain(row.cells.get(column)).replace(" ", "")
    if named := CODES.get(prose(row.cells.get(column))) or usual_name("critical", text if len(text) > 3 else ""):
        return [named]
    if any(letter not in LETTERS for letter in text.upper()):
        draft.note("warning", place(row, column), "thresholds.type", text=quoted(row.cells[column]))
        return [""]
    return [LETTERS[letter] for letter in text.upper()] or [""]


def cells_of(row: SourceRow, totals: Mapping[str, int], cap: int, draft: Draft) -> Iterator[Cell]:
    """One armour type's results from 0 to the cap. Hits rise evenly, and are rounded down."""
    start, low, high = (totals[column] for column in NEEDED)
    slips = [*out_of_order(totals, TINY_GRADES, totals.get("A", NEVER)), *out_of_order(totals, GRADES, NEVER)]
    doubted = {total: f"{grade}: {totals[grade]}" for grade, between in slips for total in between}
    for grade, _ in slips:
        draft.note("unreadable", place(row, grade), "thresholds.order", grade=grade, total=totals[grade])
    sound = [grade for grade in (*TINY_GRADES, *GRADES) if grade in totals and grade not in dict(slips)]
    settled = totals.get("first", NEVER if plain(row.cells.get("pattern")) else 0)
    pattern = types_in(row, "pattern", draft)
    final = types_in(row, "type", draft) if settled <= cap else [""]
    if "um" in row.indexes:  # a spell's further letters are its secondary criticals
        final = final[:1]

    yield MISS
    for total in range(1, cap + 1):
        hits = 0 if total < start else high if start >= cap else low + (high - low) * (total - start) // (cap - start)
        grade = next((grade for grade in reversed(sound) if total >= totals[grade]), "")
        types = ["tiny"] if grade in TINY_GRADES else final if total >= settled else pattern
        critical = types[(total - start) % len(types)] if grade else ""
        yield shared(Cell(hits, grade[-1:], critical, unreadable=doubted.get(total)))

"""Finding the table in a sheet: its header, its kind and its rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise

from bridge.files.cells import plain, prose, quoted, slug
from bridge.files.reading import BadFile, Grid
from bridge.files.writing import column_letters
from bridge.tables import listing
from bridge.tables.attack import ARMOUR_TYPES, read_attack
from bridge.tables.bands import by_column, read_critical, read_fumbles, read_manoeuvre
from bridge.tables.findings import Draft, Finding, Row
from bridge.tables.names import QUALITIES, Kind, difficulty, table_name, usual_name
from bridge.tables.ranges import bounds
from bridge.tables.typed import prose_entry

MOST_TITLE_ROWS = 100
MOST_ROWS = 2000
NAMED = "table:"  # begins the cell in which an exported attack table gives its name
ROLL = ("roll", "range", "total", "result", "d100", "jet", "resultat", "tirada", "resultado")
ENDS = {("min", "max"), ("from", "to"), ("lower", "upper"), ("low", "high"), ("de", "a"), ("desde", "hasta")}
SYNONYMS = {"armor": "armour", "texte": "text", "texto": "text", "description": "text", "severite": "severity"}
LISTED = ("table", "severity", "difficulty", "percent", "armour", *listing.EFFECTS)

# Names a table of this kind, given the name that the sheet declares and the words of its titles.
Namer = Callable[[Kind, str, Sequence[str]], str]


def armour_type(heading: str) -> str | None:
    found = re.fullmatch(r"(?:at|ta|ca|armou?r_type)?_?0?([0-9]{1,2})(?:_0+)?", heading)
    return f"AT {found[1]}" if found and f"AT {found[1]}" in ARMOUR_TYPES else None


def severity(heading: str) -> str | None:
    found = re.fullmatch(r"(?:severity_|critical_)?([a-e])(?:_critical)?", heading)
    return found[1].upper() if found else heading if heading.removesuffix("_arms") in QUALITIES["large"] else None


def listed(heading: str) -> str | None:
    heading = SYNONYMS.get(heading, heading)
    return heading if heading in LISTED or listing.is_text(heading) else None


# How each layout knows its headings, and how many make a header.
LAYOUTS: dict[str, tuple[Callable[[str], str | None], int]] = {
    "attack": (armour_type, 10),
    "listing": (listed, 2),
    "manoeuvre": (difficulty, 4),
    "critical": (severity, 2),
    "fumble": (partial(usual_name, "fumble"), 2),
}


def filled_rows(grid: Grid) -> list[tuple[int, Sequence[object]]]:
    return [(number, row) for number, row in enumerate(grid.rows, 1) if any(cell != "" for cell in row)]


def with_ends_joined(rows: list[tuple[int, Sequence[object]]]) -> list[tuple[int, Sequence[object]]]:
    """Ranges typed in two columns, such as "min" and "max", become one column. Other cells keep their place."""

    def joined(row: Sequence[object], index: int) -> list[object]:
        ends = row[index : index + 2]
        label = "roll" if tuple(map(slug, ends)) in ENDS else " to ".join(filter(None, map(prose, ends)))
        return [*row[:index], label, "", *row[index + 2 :]]

    for at, ((_, row), (_, first)) in enumerate(pairwise(rows[:MOST_TITLE_ROWS])):
        if bounds(row[0]):
            break
        for index, pair in enumerate(pairwise(map(slug, row))):
            if pair in ENDS and any(map(bounds, first[index + 1 : index + 2])):  # "Dé, A" heads a critical table
                return rows[:at] + [(number, joined(below, index)) for number, below in rows[at:]]
    return rows


def holds_table(grid: Grid) -> bool:
    try:
        return find_header(filled_rows(grid)) is not None
    except BadFile:
        return True


def read_sheet(grid: Grid, name: Namer, language: str) -> list[Draft]:
    """Nothing, if the sheet holds no table. Raises `BadFile`."""
    filled = with_ends_joined(filled_rows(grid))
    if (header := find_header(filled)) is None:
        return []
    at, layout, indexes = header
    if len(filled) > MOST_ROWS:
        raise BadFile(f"has over {MOST_ROWS} rows, which no table has: keep one table to a sheet")
    titles = [text for _, row in reversed(filled[: at + 1]) for cell in row if (text := prose(cell))]
    declared = next((title[len(NAMED) :] for title in titles if title.lower().startswith(NAMED)), "")
    titles = [title for title in titles if not LAYOUTS[layout][0](slug(title))]
    findings: list[Finding] = []
    rows = list(rows_under(filled[at][1], filled[at + 1 :], indexes, findings))

    words = partial(prose_entry, language)
    if layout == "attack":
        if missing := [armour for armour in ARMOUR_TYPES if armour not in indexes]:
            raise BadFile(f"has no column for {', '.join(missing)} in row {filled[at][0]}: an attack table has all 20")
        drafts = [read_attack(name("attack", declared, titles), rows)]
    elif layout == "listing":
        drafts = read_listing(rows, lambda kind, table: name(kind, table or declared, titles), language)
    elif layout == "manoeuvre":
        drafts = [read_manoeuvre(by_column(rows), words)]
    elif layout == "critical":
        drafts = [read_critical(name("critical", declared, titles), by_column(rows), words)]
    else:
        drafts = read_fumbles(by_column(rows), words)
    if not drafts:
        raise BadFile("has a header but no rows of results")
    declared = declared.strip() or (prose(rows[0].cells.get("table")) if rows else "")
    if declared and len(drafts) == 1 and drafts[0].name != table_name(drafts[0].kind, declared):
        findings.append(Finding("warning", "", f"it calls itself {quoted(declared)}, but is taken as {drafts[0].name}"))
    for draft in drafts:
        draft.findings += findings
    return drafts


def find_header(rows: Sequence[tuple[int, Sequence[object]]]) -> tuple[int, str, dict[str, int]] | None:
    """Its place among the rows, its layout, and the index of each column; the ranges' is under ""."""
    for at, (number, row) in enumerate(islice(rows, MOST_TITLE_ROWS)):
        headings = [slug(cell) for cell in row]
        for layout, (known, enough) in LAYOUTS.items():
            found = [(key, index) for index, heading in enumerate(headings) if heading and (key := known(heading))]
            if layout in ("critical", "fumble") and not set(ROLL).isdisjoint(headings):
                enough = 1
            if len(dict(found)) < enough or (layout == "listing" and set(ROLL).isdisjoint(headings)):
                continue
            if twice := [key for key, index in found if dict(found)[key] != index]:
                raise BadFile(f"has two columns for {twice[0]} in row {number}: correct its header")
            indexes = dict(found)
            return (
                at,
                layout,
                indexes | {"": range_column(headings, [row for _, row in rows[at + 1 : at + 30]], indexes)},
            )
    return None


def range_column(headings: Sequence[str], rows: Sequence[Sequence[object]], taken: dict[str, int]) -> int:
    """The one headed as such, else the other column with most ranges in it."""

    def likelihood(index: int) -> tuple[bool, int]:
        headed = index < len(headings) and headings[index] in ROLL
        return headed, sum(index < len(row) and bounds(row[index]) is not None for row in rows)

    free = [index for index in range(len(headings)) if index not in taken.values()]
    if not free:
        raise BadFile('has no column of ranges in its header: add one, headed "roll"')
    return max(free, key=likelihood)


def rows_under(
    header: Sequence[object],
    rows: Sequence[tuple[int, Sequence[object]]],
    indexes: dict[str, int],
    findings: list[Finding],
) -> Iterator[Row]:
    unused: dict[int, None] = {}
    taken = set(indexes.values())
    for number, row in rows:
        cells = {key: row[index] for key, index in indexes.items() if index < len(row)}
        label = cells.pop("", "")
        if bounds(label) is None:
            if all(slug(cell) == slug(header[indexes[key]]) for key, cell in cells.items()) and len(cells) > 1:
                continue  # the header again, atop another page
            if not any(map(slug, (label, *cells.values()))):
                continue  # a ruled line
            if not any(map(plain, cells.values())) and not re.match("[0-9]", plain(label)):
                findings.append(Finding("warning", f"row {number}", f"{quoted(label)} is taken for a remark"))
                continue
        others = (index for index, cell in enumerate(row) if index not in taken and cell not in ("", label))
        unused |= dict.fromkeys(index for index in others if plain(row[index]))
        yield Row(label, cells, number, indexes)
    for index in unused:
        heading = prose(header[index]) if index < len(header) else ""
        if heading:
            findings.append(Finding("warning", f"column {column_letters(index)}", f"{quoted(heading)} is not used"))
        else:  # most often a separator typed twice, which shifts the rest of its row
            number = next(number for number, row in rows if index < len(row) and plain(row[index]))
            text = "it lies under no heading: if its row has slipped, put it back; else head or delete the column"
            findings.append(Finding("error", f"cell {column_letters(index)}{number}", text))


def read_listing(rows: Sequence[Row], name: Callable[[Kind, str], str], language: str) -> list[Draft]:
    read = partial(listing.entry, language)
    if not rows:
        return []
    if "difficulty" in rows[0].indexes:
        return [read_manoeuvre(listing.columns_of(rows, "difficulty"), read)]
    tables: dict[str, list[Row]] = {}
    table = slug(rows[0].cells.get("table"))
    for row in rows:
        table = (bounds(row.label) and slug(row.cells.get("table"))) or table
        tables.setdefault(table, []).append(row)
    if "severity" not in rows[0].indexes:
        if len(tables) > 1:
            return read_fumbles(listing.columns_of(rows, "table"), read)
        return read_fumbles(listing.columns_of(rows, "", name("fumble", table)), read)
    names = {table: name("critical", table) if len(tables) == 1 else table_name("critical", table) for table in tables}
    return [read_critical(names[table], listing.columns_of(own, "severity"), read) for table, own in tables.items()]

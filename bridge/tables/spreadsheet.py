"""From a sheet to its tables: the rows under its header, shared out by table and read as their layout asks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bridge.files.cells import plain, prose, quoted, slug
from bridge.files.reading import BadFile, CellGrid, NoTable
from bridge.files.writing import column_letters
from bridge.tables import listing
from bridge.tables.attack import ARMOUR_TYPES, read_attack
from bridge.tables.bands import by_column, read_critical, read_fumbles, read_manoeuvre
from bridge.tables.effect_columns import as_listed
from bridge.tables.findings import Draft, Finding, SourceRow
from bridge.tables.headers import ROLL, Header, Line, find_header, with_ends_joined
from bridge.tables.names import Kind, fumble_column, table_name, usual_name, usual_name_in
from bridge.tables.naming import Named, Naming
from bridge.tables.ranges import bounds
from bridge.tables.thresholds import read_thresholds
from bridge.tables.typed import prose_entry
from bridge.text.message import Message
from rules_core.book.built_in import FUMBLE_COLUMNS

MOST_ROWS = 2000
NAMED = "table:"  # begins the cell in which an exported attack table gives its name
FUMBLES = "fumble|maladresse|pifia"
SPELLS = "spell|magi[ace]|sorts?(?:_|$)|hechizo|elemental"
LISTS = ("name", "nom", "nombre", "item", "weapon", "arme", "arma", "attack", "creature")  # head a list's first column


def filled_lines(grid: CellGrid) -> list[Line]:
    lines: list[Line] = [(number, row) for number, row in enumerate(grid.rows, 1) if any(cell != "" for cell in row)]
    return with_ends_joined(lines)


def holds_table(grid: CellGrid) -> bool:
    try:
        return find_header(filled_lines(grid)) is not None
    except BadFile:
        return True


def read_sheet(grid: CellGrid, naming: Naming, language: str) -> list[Draft]:
    """Nothing, if the sheet has no header and nothing says what else it is. Raises `BadFile`."""
    lines = filled_lines(grid)
    if is_list(lines):
        raise NoTable(Message("sheet.list", heading=quoted(lines[0][1][0])))
    if (header := find_header(lines)) is None:
        check_fumbles(lines, naming)
        return []
    if len(lines) > MOST_ROWS:
        raise BadFile(Message("sheet.too_many_rows", most=str(MOST_ROWS)))
    at, layout, indexes = header
    number, headings = lines[at]
    if layout == "attack" and (missing := [armour for armour in ARMOUR_TYPES if armour not in indexes]):
        raise BadFile(Message("sheet.missing_armour", missing=", ".join(missing), row=str(number)))
    if layout == "thresholds":
        indexes = indexes | {"": indexes["armour"]}

    # Of the header, only the corner over the ranges can be a title: the rest names columns.
    above = [cell for _, row in reversed(lines[:at]) for cell in row]
    titles = list(filter(None, map(prose, (headings[indexes[""]], *above))))
    declared = next((title[len(NAMED) :] for title in titles if title.lower().startswith(NAMED)), "")
    findings: list[Finding] = []
    stacked = stacked_tables(lines[at + 1 :], indexes[""]) if layout in ("attack", "critical") else {}
    below = [line for line in lines[at + 1 :] if line[0] not in stacked]
    rows = list(rows_under(headings, below, indexes, findings))
    if not rows:
        raise BadFile(Message("sheet.no_rows"))
    if layout == "listing":
        rows = list(as_listed(rows, findings))

    sheet = Worksheet(header, naming, declared.strip(), titles, language)
    drafts = sheet.read(rows, stacked)
    if not drafts:
        raise BadFile(Message("sheet.no_rows"))
    declared = sheet.declared or prose(rows[0].cells.get("table"))
    if declared and len(drafts) == 1 and drafts[0].name != table_name(drafts[0].kind, declared):
        drafts[0].note("warning", "", "sheet.renamed", declared=quoted(declared), name=drafts[0].name)
        # An export keeps its "table" when it is renamed on purpose. Two other names that disagree leave a doubt.
        exported = sheet.declared or slug(headings[indexes["table"]]) == "table"
        drafts[0].guessed |= not (exported or naming.given) and usual_name(drafts[0].kind, declared) is not None
    for draft in drafts:
        draft.findings += findings
    return drafts


def is_list(lines: Sequence[Line]) -> bool:
    """A row for each weapon or creature, and no rolls."""
    if not lines[1:] or slug(lines[0][1][0]) not in LISTS or any(slug(cell) in ROLL for cell in lines[0][1]):
        return False
    names = {slug(row[0]) for _, row in lines[1:] if not bounds(row[0])}
    return len(names) * 2 > len(lines)


def check_fumbles(lines: Sequence[Line], naming: Naming) -> None:
    """Says why a sheet of fumbles has no column that Estoc knows. Raises `BadFile`."""
    headings = next(([*map(prose, row)] for _, row in lines if any(slug(cell) in ROLL for cell in row)), [])
    if headings and naming.says(FUMBLES, ()):
        if naming.says(SPELLS, headings):
            raise NoTable(Message("sheet.spell_fumbles"))
        raise BadFile(Message("sheet.no_weapon", columns=", ".join(FUMBLE_COLUMNS)))


def stacked_tables(lines: Sequence[Line], rolls: int) -> dict[int, str]:
    """By row number, the titles of tables typed under the first: a lone cell, after which the rolls begin again."""
    titles: dict[int, str] = {}
    seen: set[tuple[int, int]] = set()
    title = None
    for number, row in lines:
        if span := bounds(row[rolls]) if rolls < len(row) else None:
            if title and (not seen or any(first <= span[0] <= last for first, last in seen)):
                titles[title[0]] = title[1]
                seen.clear()
            seen.add(span)
            title = None
        elif sum(cell != "" for cell in row) == 1 and slug(text := next(cell for cell in row if cell != "")):
            title = number, prose(text)
    return titles if seen and any(number > lines[0][0] for number in titles) else {}


def rows_under(
    header: Sequence[object], lines: Sequence[Line], indexes: dict[str, int], findings: list[Finding]
) -> Iterator[SourceRow]:
    unused: dict[int, None] = {}
    taken = set(indexes.values())
    for number, row in lines:
        cells = {key: row[index] for key, index in indexes.items() if index < len(row)}
        label = cells.pop("", "")
        if bounds(label) is None:
            if all(slug(cell) == slug(header[indexes[key]]) for key, cell in cells.items()) and len(cells) > 1:
                continue  # the header again, atop another page
            if not any(map(slug, (label, *cells.values()))):
                continue  # a ruled line
            others = [cell for key, cell in cells.items() if indexes[key] != indexes[""]]
            if not any(map(plain, others)) and not re.match("[0-9]", plain(label)):
                remark = Message("finding.remark", text=quoted(label))
                findings.append(Finding("warning", Message("place.row", row=str(number)), remark))
                continue
        beside = (index for index, cell in enumerate(row) if index not in taken and cell not in ("", label))
        unused |= dict.fromkeys(index for index in beside if plain(row[index]))
        yield SourceRow(label, cells, number, indexes)
    for index in unused:
        letters = column_letters(index)
        if heading := prose(header[index]) if index < len(header) else "":
            text = Message("sheet.unused_column", heading=quoted(heading))
            findings.append(Finding("warning", Message("place.column", column=letters), text))
        else:  # most often a separator typed twice, which shifts the rest of its row
            number = next(number for number, row in lines if index < len(row) and plain(row[index]))
            place = Message("place.cell", cell=f"{letters}{number}")
            findings.append(Finding("error", place, Message("sheet.no_heading")))


def by_table(rows: Sequence[SourceRow], stacked: dict[int, str], kind: Kind) -> dict[str, list[SourceRow]]:
    """A row that names no table continues that of the row above, as under a merged cell."""
    tables: dict[str, list[SourceRow]] = {}
    table = prose(rows[0].cells.get("table"))
    titles = sorted(stacked.items(), reverse=True)
    for row in rows:
        while titles and titles[-1][0] < row.number:
            table = titles.pop()[1]
        table = (bounds(row.label) and prose(row.cells.get("table"))) or table
        tables.setdefault(table and (usual_name_in(kind, table) or slug(table)), []).append(row)
    return tables


def as_attack_row(row: SourceRow) -> SourceRow:
    """With "F*" for a fumble, I for an impact critical, and a mark on the rows of the unmodified die."""
    cells = {key: cell for key, cell in row.cells.items() if key not in ("table", "um")}
    for key, cell in cells.items():
        if isinstance(cell, str) and (ending := cell.rstrip()[-1:]) and ending in "*Ii":
            cells[key] = re.sub(r"(?i)(?<=[0-9][a-j])i$", ":impact", re.sub(r"(?i)^f\*$", "F", cell.strip()))
    return replace(row, label=f"UM {prose(row.label)}" if plain(row.cells.get("um")) else row.label, cells=cells)


@dataclass(frozen=True)
class Worksheet:
    """What is known of a sheet once its header is found. `declared` is from a "table:" cell."""

    header: Header
    naming: Naming
    declared: str
    titles: Sequence[str]
    language: str

    def read(self, rows: Sequence[SourceRow], stacked: dict[int, str]) -> list[Draft]:
        layout = self.header.layout
        if layout == "manoeuvre":
            return [read_manoeuvre(by_column(rows), partial(prose_entry, self.language))]
        if layout == "fumble":
            return read_fumbles(by_column(rows), partial(prose_entry, self.language))
        if layout == "listing" and "difficulty" in self.header.indexes:
            return [read_manoeuvre(listing.columns_of(rows, "difficulty"), partial(listing.entry, self.language))]
        if layout == "listing" and "severity" not in self.header.indexes:
            return self.listed_fumbles(rows)

        kind: Kind = "attack" if layout in ("attack", "thresholds") else "critical"
        tables, drafts = by_table(rows, stacked, kind), []
        for table, own in tables.items():
            if len(tables) == 1:
                named = self.naming.choose(kind, table or self.declared, self.titles)
            elif table:
                named = Named(table_name(kind, table))
            else:  # the first of several, whose title is above the header
                title = next(filter(None, (usual_name_in(kind, each) for each in self.titles if len(each) > 1)), None)
                named = Named(title) if title else self.naming.choose(kind, "".join(self.titles[1:2]))
            drafts.append(self.table(named.name, own))
            drafts[-1].guessed = named.guessed
        return drafts

    def table(self, name: str, rows: Sequence[SourceRow]) -> Draft:
        if self.header.layout == "thresholds":
            return read_thresholds(name, rows)
        if self.header.layout == "attack":
            return read_attack(name, [as_attack_row(row) for row in rows])
        if self.header.layout == "listing":
            return read_critical(name, listing.columns_of(rows, "severity"), partial(listing.entry, self.language))
        columns = {column: own for column, own in by_column(rows).items() if column != "table"}
        return read_critical(name, columns, partial(prose_entry, self.language))

    def listed_fumbles(self, rows: Sequence[SourceRow]) -> list[Draft]:
        """Rows with no severity. Raises `BadFile`."""
        read, tables = partial(listing.entry, self.language), list(by_table(rows, {}, "fumble"))
        if len(tables) > 1:
            return read_fumbles(listing.columns_of(rows, "table"), read)
        declared = tables[0] or self.declared
        name, guessed = self.naming.choose("fumble", declared, self.titles)
        said = self.naming.says(FUMBLES, self.titles)
        if not (said or fumble_column(name)):
            raise BadFile(Message("sheet.no_severity"))
        drafts = read_fumbles(listing.columns_of(rows, "", name), read)
        unsaid = not (said or declared or self.naming.given)
        for draft in drafts:  # "polearm" could as well be another kind of table
            draft.guessed = guessed or (unsaid and usual_name("attack", name) is not None)
        return drafts

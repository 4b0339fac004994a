"""From a path to the tables in it, whatever their format."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from bridge.files.cells import prose, words
from bridge.files.reading import TEXT_SHEETS, WORKBOOKS, BadFile, read_grids, read_json
from bridge.tables import rolemaster_core, rolemaster_ss
from bridge.tables.findings import Draft
from bridge.tables.names import Kind, table_name, usual_name, usual_name_in
from bridge.tables.spreadsheet import MOST_ROWS, holds_table, read_sheet

# In a folder, a workbook that Estoc cannot read is looked at too, so that the GM is told of it.
SUFFIXES = (".json", *TEXT_SHEETS, *WORKBOOKS, ".xls", ".xlsb", ".xlsm", ".fods", ".numbers")
LANGUAGES = ("en", "fr", "es")
HEADERS = "armour types 1 to 20, severities A to E, difficulties or kinds of weapon"


class NoTable(BadFile):
    """A file that belongs in a folder of tables, but is none that Estoc uses."""


def files_in(path: Path) -> list[Path]:
    """Hidden files, and the locks that spreadsheets leave beside an open one, are not the GM's."""
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES and file.is_file())
    return sorted(
        file for file in found if not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )


def language_of(file: Path) -> str:
    """As in `es/slash.json` or `slash_es.json`; else English."""
    return next(
        (each for each in (*words(file.stem)[-1:], file.absolute().parent.name.lower()) if each in LANGUAGES), "en"
    )


def choose_name(given: str | None, names: Sequence[str], kind: Kind, declared: str, titles: Sequence[str]) -> str:
    """`names` are the sheet's and the file's: a usual one beats what the table declares, which beats its title."""

    def usual(candidates: Iterable[str]) -> str | None:
        return next(filter(None, (usual_name_in(kind, each) for each in candidates)), None)

    # One letter names a type of critical in "critical-table-k", but is too little to overrule what a table declares.
    telling = [each for each in names if len(each) > 1 or not declared]
    return table_name(kind, given or usual(telling) or declared.strip() or usual(titles) or names[0])


def drafts_in(file: Path, name: str | None = None) -> Iterator[tuple[str, Draft | BadFile]]:
    """Each table with its sheet's name, if the file has several; or why the file or a sheet gives none."""
    suffix, language = file.suffix.lower(), language_of(file)
    try:
        if file.is_dir():
            raise BadFile("is a folder with no JSON, CSV, TSV, XLSX or ODS file")
        if suffix == ".json":
            yield from (("", draft) for draft in from_json(read_json(file), file.stem, name, language))
        elif suffix in (*TEXT_SHEETS, *WORKBOOKS):
            yield from from_spreadsheet(file, name, language)
        else:
            raise BadFile("is not JSON, CSV, TSV, XLSX or ODS: save it as one" if file.exists() else "does not exist")
    except BadFile as error:
        yield "", error


def from_spreadsheet(file: Path, name: str | None, language: str) -> list[tuple[str, Draft | BadFile]]:
    grids = [grid for grid in read_grids(file) if any(cell != "" for row in grid.rows for cell in row)]
    several = sum(map(holds_table, grids)) > 1 if len(grids) > 1 else False
    found: list[tuple[str, Draft | BadFile]] = []
    for grid in grids:
        sheet = prose(grid.name) if len(grids) > 1 else ""
        namer = partial(choose_name, name, [grid.name] if several else [file.stem, grid.name])
        try:
            drafts = read_sheet(grid, namer, language)
            found += [(sheet, draft) for draft in drafts] or [(sheet, NoTable("holds no table"))]
        except BadFile as error:
            found.append((sheet, error))
    if all(isinstance(each, NoTable) for _, each in found):
        fault = NoTable if file.suffix.lower() == ".txt" else BadFile  # most often a folder's notes
        raise fault(f"has no header row: one row must name the {HEADERS}")
    return found


def from_json(json: object, stem: str, name: str | None, language: str) -> list[Draft]:
    if isinstance(json, list) and json and all(isinstance(each, str) for each in json):
        raise NoTable("is an index of tables")
    document: dict[str, Any] = lowered(json) if isinstance(json, dict) else {"rows": json}
    named = partial(choose_name, name, [stem], titles=())
    rows, columns = document.get("rows") or document.get("ranges"), document.get("map") or document.get("results")
    parts = columns.values() if isinstance(columns, dict) else [rows]
    if sum(len(part) for part in parts if isinstance(part, list | dict)) > MOST_ROWS:
        raise BadFile(f"has over {MOST_ROWS} rows, which no table has: check the file")

    if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
        rows = [lowered(row) for row in rows]
        keys = {key for row in rows for key in row}
        if "result" in keys:
            return [rolemaster_ss.attack(named("attack", ""), document, rows)]
        if "lower" in keys:
            return [rolemaster_ss.critical(named("critical", ""), rows, language)]
        if any(usual_name("fumble", key) for key in keys):
            return rolemaster_ss.fumbles(rows, language)
        if {"min", "code"} <= keys:
            raise NoTable("is a static manoeuvre table: Estoc has those bands already")
    elif isinstance(columns, dict) and all(isinstance(column, dict) for column in columns.values()):
        if any("successpercent" in lowered(column) for column in columns.values()):
            raise NoTable("is a static manoeuvre table: Estoc has those bands already")
        if "results" in document:
            return [rolemaster_core.manoeuvre(columns, language)]
        if any(usual_name("fumble", column) for column in columns):
            return rolemaster_core.fumbles(columns, language)
        return [rolemaster_core.critical(named("critical", prose(document.get("type"))), columns, language)]
    raise BadFile("is not an attack, critical, fumble or moving manoeuvre table of RolemasterSS or rolemaster-core")


def lowered(document: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in document.items()}

"""From a path to the tables in it, whatever their format."""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import Any

from bridge.files.cells import prose, words
from bridge.files.reading import TEXT_SHEETS, WORKBOOKS, BadFile, read_grids, read_json
from bridge.files.reading import NoTable as NoTable
from bridge.files.sent import UserFile
from bridge.tables import rolemaster_core, rolemaster_ss
from bridge.tables.findings import Draft
from bridge.tables.names import usual_name
from bridge.tables.naming import Naming
from bridge.tables.spreadsheet import MOST_ROWS, holds_table, read_sheet
from bridge.text.message import Message

# In a folder, a workbook that Estoc cannot read is looked at too, so that the GM is told of it.
SUFFIXES = (".json", *TEXT_SHEETS, *WORKBOOKS, ".xls", ".xlsb", ".xlsm", ".fods", ".numbers")
LANGUAGES = ("en", "fr", "es")


def files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES and file.is_file())
    return sorted((file for file in found if not is_hidden(file.relative_to(path).parts)), key=reading_order)


def is_hidden(parts: Iterable[str]) -> bool:
    """Whether a path within a folder is not the GM's: a hidden file, or the lock beside an open spreadsheet."""
    return any(part.startswith((".", "~$")) for part in parts)


def reading_order(file: PurePath) -> tuple[str, ...]:
    return *file.parent.parts, file.stem, file.suffix  # "mace" before "mace (1)"


def language_of(file: UserFile) -> str:
    """As in `es/slash.json` or `slash_es.json`; else English."""
    return next(
        (each for each in (*words(file.stem)[-1:], file.absolute().parent.name.lower()) if each in LANGUAGES), "en"
    )


def drafts_in(file: UserFile, name: str | None = None) -> Iterator[tuple[str, Draft | BadFile]]:
    """Each table with its sheet's name, if the file has several; or why the file or a sheet gives none."""
    suffix, language = file.suffix.lower(), language_of(file)
    try:
        if file.is_dir():
            raise BadFile(Message("file.empty_folder"))
        if suffix == ".json":
            yield from (("", draft) for draft in from_json(read_json(file), file.stem, name, language))
        elif suffix in (*TEXT_SHEETS, *WORKBOOKS):
            yield from from_spreadsheet(file, name, language)
        else:
            raise BadFile(Message("file.other_format" if file.exists() else "file.missing"))
    except BadFile as error:
        yield "", error


def from_spreadsheet(file: UserFile, name: str | None, language: str) -> list[tuple[str, Draft | BadFile]]:
    grids = [grid for grid in read_grids(file) if any(cell != "" for row in grid.rows for cell in row)]
    several = sum(map(holds_table, grids)) > 1 if len(grids) > 1 else False
    found: list[tuple[str, Draft | BadFile]] = []
    headless = NoTable(Message("sheet.no_table"))
    for grid in grids:
        sheet = prose(grid.name) if len(grids) > 1 else ""
        naming = Naming(name, grid.name) if several else Naming(name, file.stem, grid.name)
        try:
            drafts = read_sheet(grid, naming, language)
            for draft in drafts if grid.guessed else ():
                if isinstance(draft, Draft) and draft.kind != "attack":  # an attack table keeps no words
                    draft.note("warning", "", "file.guessed_accents")
            found += [(sheet, draft) for draft in drafts] or [(sheet, headless)]
        except BadFile as error:
            found.append((sheet, error))
    if all(each is headless for _, each in found):
        fault = NoTable if file.suffix.lower() == ".txt" else BadFile  # most often a folder's notes
        raise fault(Message("sheet.no_header"))
    return found


def from_json(json: object, stem: str, name: str | None, language: str) -> list[Draft]:
    if isinstance(json, list) and json and all(isinstance(each, str) for each in json):
        raise NoTable(Message("file.index"))
    document: dict[str, Any] = lowered(json) if isinstance(json, dict) else {"rows": json}
    naming = Naming(name, stem)
    rows, columns = document.get("rows") or document.get("ranges"), document.get("map") or document.get("results")
    parts = columns.values() if isinstance(columns, dict) else [rows]
    if sum(len(part) for part in parts if isinstance(part, list | dict)) > MOST_ROWS:
        raise BadFile(Message("file.too_many_rows", most=str(MOST_ROWS)))

    if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
        rows = [lowered(row) for row in rows]
        keys = {key for row in rows for key in row}
        if "result" in keys:
            return [rolemaster_ss.attack(naming.choose("attack").name, document, rows)]
        if "lower" in keys:
            return [rolemaster_ss.critical(naming.choose("critical").name, rows, language)]
        if any(usual_name("fumble", key) for key in keys):
            return rolemaster_ss.fumbles(rows, language)
        if {"min", "code"} <= keys:
            raise NoTable(Message("file.static_manoeuvres"))
    elif isinstance(columns, dict) and all(isinstance(column, dict) for column in columns.values()):
        if any("successpercent" in lowered(column) for column in columns.values()):
            raise NoTable(Message("file.static_manoeuvres"))
        if "results" in document:
            return [rolemaster_core.manoeuvre(columns, language)]
        if any(usual_name("fumble", column) for column in columns):
            return rolemaster_core.fumbles(columns, language)
        return [
            rolemaster_core.critical(naming.choose("critical", prose(document.get("type"))).name, columns, language)
        ]
    raise BadFile(Message("file.other_json"))


def lowered(document: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().lower(): value for key, value in document.items()}

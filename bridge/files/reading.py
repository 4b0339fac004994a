"""Users' files as text, JSON or grids of cells, within limits."""

import csv
import io
import json
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import chardet
from python_calamine import CalamineError, CalamineWorkbook

from bridge.files.sent import MOST_BYTES, SentFile, UserFile
from bridge.files.writing import GUARDED
from bridge.text.message import Message

TEXT_SHEETS = (".csv", ".tsv", ".txt")
WORKBOOKS = (".xlsx", ".ods")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
MOST_UNPACKED = 200_000_000
MOST_CELLS = 1_000_000

FAR_CELL = re.compile(rb'c r="(?:[A-Z]{3}|[A-Z]+[0-9]{4})')
ERROR_CELL = re.compile(rb'c r="([A-Z]+[0-9]+)"(?: s="[0-9]+")? t="e"|calcext:value-type="error"')
FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)>')


class BadFile(Exception):
    """The message gives the cause and the remedy, to follow the file's name."""


class NoTable(BadFile):
    """A file that belongs in a folder of tables, but is none that Estoc uses."""


@dataclass(frozen=True)
class CellGrid:
    """One sheet. A text file's has no name, and all its cells are text."""

    name: str
    rows: Sequence[Sequence[object]]
    guessed: bool = False  # its file is not Unicode, so its accents may be misread


def read_bytes(file: UserFile) -> bytes:
    if isinstance(file, SentFile):
        data = file.content
    else:
        try:
            with file.open("rb") as stream:
                data = stream.read(MOST_BYTES + 1)
        except OSError as error:
            raise BadFile(Message("file.unreadable", cause=error.strerror)) from None
    if data is None or len(data) > MOST_BYTES:
        raise BadFile(Message("file.too_large"))
    return data


def read_text(file: UserFile) -> str:
    return decoded(file)[0]


def decoded(file: UserFile) -> tuple[str, bool]:
    """Return the text, and whether its accents are a guess: only a Unicode file says what they are."""
    data = read_bytes(file)
    encoding = chardet.detect(data, max_bytes=MOST_BYTES, include_encodings=ENCODINGS)["encoding"]
    with suppress(UnicodeDecodeError):
        if encoding and "\0" not in (text := data.decode(encoding)):
            return text.removeprefix("\ufeff"), not (text.isascii() or encoding.lower().startswith("utf"))
    raise BadFile(Message("file.not_text"))


def read_json(file: UserFile) -> object:
    try:
        return json.loads(read_text(file), object_pairs_hook=without_twins, strict=False)
    except json.JSONDecodeError as error:
        raise BadFile(
            Message("file.bad_json", line=str(error.lineno), column=str(error.colno), cause=error.msg)
        ) from None
    except (ValueError, RecursionError):
        raise BadFile(Message("file.json_too_deep")) from None


def without_twins(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON readers keep the last of two equal keys, which would lose a cell without a word."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise BadFile(Message("file.json_twins", name=key[:40]))
    return found


def read_grids(file: UserFile) -> list[CellGrid]:
    return list(sheets_of(read_bytes(file))) if file.suffix.lower() in WORKBOOKS else [grid_of(*decoded(file))]


def grid_of(text: str, guessed: bool = False) -> CellGrid:
    def lines(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)

    def regularity(separator: str) -> int:
        """Commas in prose split rows unevenly; the true separator gives many rows of one width."""
        widths = Counter(len(row) for row in islice(lines(separator), 100))
        return max((count * count * (width - 1) for width, count in widths.items()), default=0)

    if sum(map(text.count, ",;\t|\n\r")) > MOST_CELLS:
        raise too_many_cells()
    try:
        rows = lines(max(",;\t|", key=regularity))
        cells = [[cell[1:] if cell[:1] == "'" and GUARDED.match(cell, 1) else cell for cell in row] for row in rows]
        return CellGrid("", cells, guessed)
    except csv.Error:
        raise BadFile(Message("file.bad_csv")) from None


def sheets_of(data: bytes) -> Iterator[CellGrid]:
    try:
        check_archive(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MOST_CELLS:
                raise too_many_cells()
            yield CellGrid(name, sheet.to_python(skip_empty_area=False))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise BadFile(Message("file.bad_workbook")) from None


def check_archive(data: bytes) -> None:
    """Before calamine, which makes room for every cell up to the farthest, and reads an error as an empty cell."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise BadFile(Message("file.unpacks_too_large"))
        for part in archive.infolist():
            xml, width, height = archive.read(part), 0, 0
            if (b't="e"' in xml or b'="error"' in xml) and (error := ERROR_CELL.search(xml)):
                place = Message("place.cell", cell=error[1].decode()) if error[1] else Message("file.a_cell")
                raise BadFile(Message("file.failed_formula", place=place))
            for cell in FILLED_CELL.finditer(xml) if FAR_CELL.search(xml) else ():
                width, height = max(width, 26 ** (len(cell[1]) - 1)), max(height, int(cell[2]))
                if width * height > MOST_CELLS:
                    raise too_many_cells()


def too_many_cells() -> BadFile:
    return BadFile(Message("file.too_many_cells"))

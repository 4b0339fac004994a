"""Spreadsheets whose text stays text, and files that are replaced whole or not at all."""

import csv
import io
import os
import re
from pathlib import Path, PurePath

from bridge.errors import UserError
from bridge.files.cells import Rows

# In a CSV file, a spreadsheet would run these as formulas; an apostrophe before them makes them text.
GUARDED = re.compile(r"[=+@'\t\r]|-.")


def write_spreadsheet(file: Path, rows: Rows) -> None:
    write_whole(file, spreadsheet_bytes(file, rows))


def spreadsheet_bytes(file: PurePath, rows: Rows) -> bytes:
    """Return the rows in the format that the file's name asks for."""
    from bridge.files.workbooks import as_ods, as_xlsx  # slow to load, and the daemon never needs them

    match file.suffix.lower():
        case ".xlsx":
            return as_xlsx(rows)
        case ".ods":
            return as_ods(rows)
        case ".csv":
            return as_text(rows, ",")
        case ".tsv":
            return as_text(rows, "\t")
    raise UserError(f"Cannot tell the format of {file}: end its name with one of .xlsx, .ods, .csv, .tsv.")


def write_whole(file: Path, data: bytes) -> None:
    draft = file.with_name(f".{os.getpid()}.estoc-draft")
    try:
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    except OSError as error:
        if draft.exists():
            draft.unlink()
        raise UserError(f"Cannot write {file} ({error.strerror}): check its folder, and that it is not open.") from None


def column_letters(index: int) -> str:
    """A spreadsheet's name for a column, from A for 0."""
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def as_text(rows: Rows, separator: str) -> bytes:
    text = io.StringIO()
    guarded = ([f"'{cell}" if isinstance(cell, str) and GUARDED.match(cell) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter=separator).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents

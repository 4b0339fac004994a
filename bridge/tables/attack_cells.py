"""How a cell of an attack table is written."""

import re
from functools import lru_cache

from bridge.files.cells import plain
from bridge.tables.findings import MARK
from bridge.tables.names import table_name
from rules_core.book.tables import TYPE_LETTERS, Cell, read_cell

LETTERS = {name: letter for letter, name in TYPE_LETTERS.items()}
EXPONENT = re.compile(r"[0-9]{1,3}(?:[.,][0-9]+)?e[-+]?[0-9]{1,2}")  # what a spreadsheet makes of 12E


def write_cell(cell: Cell) -> str:
    return write_result(cell) if cell.unreadable is None else f"{MARK} {cell.unreadable}"


def write_result(cell: Cell) -> str:
    """Of a cell in doubt, the suggested reading."""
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

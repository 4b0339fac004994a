"""The rulebook that a recording was made with, so that changing the built-in data breaks no recording.

It holds the numbers alone, and only of the tables that were used.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from bridge.daemon.recording.lines import Book, RecordedTable, TableKind
from rules_core import Rulebook
from rules_core.book.built_in import Lazy, data
from rules_core.book.rulebook import merged
from rules_core.book.rulings import Rulings
from rules_core.book.tables import AttackTable, CriticalTable, FumbleTable, ManoeuvreTable, Tables

SHAPES: dict[TableKind, type] = {
    "attack": AttackTable, "critical": CriticalTable, "fumble": FumbleTable, "manoeuvre": ManoeuvreTable
}  # fmt: skip
NO_TABLES = Tables({}, {}, {}, {})


def plain(value: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])


def freeze(rulebook: Rulebook) -> Book:
    pages = plain(replace(rulebook, tables=NO_TABLES))
    pages["rulings"] = {name: part for name, part in pages["rulings"].items() if name in Rulings.__struct_fields__}
    return Book(pages, {kind: list(getattr(rulebook.tables, kind)) for kind in SHAPES})


def watched(rulebook: Rulebook, on_use: Callable[[RecordedTable], None]) -> Rulebook:
    """The same rulebook, which reports each table as it is first used."""

    def watch(kind: TableKind) -> Mapping[str, Any]:
        tables = getattr(rulebook.tables, kind)

        def fetch(name: str) -> object:
            content = plain(without_prose(plain(tables[name])))
            on_use(RecordedTable(kind, name, packed(content) if kind == "attack" else content))
            return tables[name]

        return Lazy(tables, fetch)

    return replace(rulebook, tables=Tables(*map(watch, SHAPES)))


def thaw(book: Book, tables: Iterable[RecordedTable]) -> Rulebook:
    """Rulings that are newer than the recording, and tables that it never used, are today's built-in ones."""
    rulebook = msgspec.convert(book.pages | {"rulings": merged(data("rulings"), book.pages["rulings"])}, Rulebook)
    kept: dict[tuple[TableKind, str], object] = {
        (table.kind, table.name): msgspec.convert(
            unpacked(table.content) if table.kind == "attack" else table.content, SHAPES[table.kind]
        )
        for table in tables
    }

    def shelf(kind: TableKind) -> Mapping[str, Any]:
        built_in = getattr(Rulebook.standard().tables, kind)
        return Lazy(book.tables.get(kind, ()), lambda name: kept.get((kind, name)) or built_in[name])

    return replace(rulebook, tables=Tables(*map(shelf, SHAPES)))


def without_prose(value: object) -> object:
    if isinstance(value, dict):
        return {key: without_prose(part) for key, part in value.items() if key != "text"}
    return [without_prose(part) for part in value] if isinstance(value, list) else value


def packed(table: dict[str, Any]) -> dict[str, Any]:
    """Each column as bands: a cell, and the highest total that gives it."""
    columns = [
        [(total, cell) for total, cell in enumerate(cells) if cells[total + 1 : total + 2] != [cell]]
        for cells in table["columns"]
    ]
    return table | {"columns": columns}


def unpacked(table: dict[str, Any]) -> dict[str, Any]:
    columns: list[list[object]] = []
    for bands in table["columns"]:
        cells: list[object] = []
        columns.append(cells)
        for upto, cell in bands:
            cells += [cell] * (min(upto, 1000) + 1 - len(cells))
    return table | {"columns": columns}

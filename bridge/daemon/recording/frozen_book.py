"""The rulebook that a recording was made with, so that changing the built-in data breaks no recording.

It holds the numbers alone, and only of the tables that were used.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from bridge.daemon.recording.lines import Book, RecordedTable, TableKind
from bridge.storage.migrations import VERSION
from bridge.storage.versions import decoded, migrated
from bridge.tables.packing import PACKED_TYPES, pack, unpack
from rules_core import Rulebook
from rules_core.book.built_in import Lazy, data
from rules_core.book.rulebook import merged
from rules_core.book.rulings import Rulings
from rules_core.book.tables import Tables

NO_TABLES = Tables({}, {}, {}, {})


def plain(value: object) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(value), type=dict[str, Any])


def freeze(rulebook: Rulebook) -> Book:
    """Return the line that records a rulebook."""
    pages = plain(replace(rulebook, tables=NO_TABLES))
    pages["rulings"] = {name: part for name, part in pages["rulings"].items() if name in Rulings.__struct_fields__}
    return Book(pages, {kind: list(getattr(rulebook.tables, kind)) for kind in PACKED_TYPES}, VERSION)


def watched(rulebook: Rulebook, on_use: Callable[[RecordedTable], None]) -> Rulebook:
    """Return the same rulebook, which reports each table as it is first used."""

    def watch(kind: TableKind) -> Mapping[str, Any]:
        tables = getattr(rulebook.tables, kind)

        def fetch(name: str) -> object:
            content = msgspec.json.encode(without_prose(plain(pack(tables[name]))))
            on_use(RecordedTable(kind, name, msgspec.Raw(content), VERSION))
            return tables[name]

        return Lazy(tables, fetch)

    return replace(rulebook, tables=Tables(*map(watch, PACKED_TYPES)))


def thaw(book: Book, tables: Iterable[RecordedTable], file: Path) -> Rulebook:
    """Return a recording's rulebook. Newer rulings, and tables that it never used, are today's built-in ones."""
    presets = migrated(msgspec.Raw(msgspec.json.encode(book.pages["presets"])), "roster", book.version, file)
    pages = {"rulings": merged(data("rulings"), book.pages["rulings"]), "presets": msgspec.json.decode(presets)}
    rulebook = msgspec.convert(book.pages | pages, Rulebook)
    kept = {(table.kind, table.name): read_table(table, file) for table in tables}

    def shelf(kind: TableKind) -> Mapping[str, Any]:
        built_in = getattr(Rulebook.standard().tables, kind)
        return Lazy(book.tables.get(kind, ()), lambda name: kept.get((kind, name)) or built_in[name])

    return replace(rulebook, tables=Tables(*map(shelf, PACKED_TYPES)))


def without_prose(value: object) -> object:
    if isinstance(value, dict):
        return {key: without_prose(part) for key, part in value.items() if key != "text"}
    return [without_prose(part) for part in value] if isinstance(value, list) else value


def read_table(table: RecordedTable, file: Path) -> object:
    content = migrated(table.content, f"recorded {table.kind}", table.version, file)
    return unpack(decoded(content, PACKED_TYPES[table.kind], file))

"""Imported tables on disk: one file each, under `tables/` in the data folder."""

import secrets
from pathlib import Path
from typing import Annotated, Any

from msgspec import DecodeError, Meta, Raw, Struct, json

from bridge.errors import UserError
from bridge.files.data_dir import make_data_dir
from bridge.files.writing import write_whole
from bridge.tables import corrections_file
from bridge.tables.corrections import with_corrections
from bridge.tables.findings import Table
from bridge.tables.in_play import as_played
from bridge.tables.names import KINDS, Kind
from rules_core.book.built_in import Lazy
from rules_core.book.tables import AttackTable, Cell, CriticalTable, FumbleTable, ManoeuvreTable, Tables, shared

VERSION = 1


class StoredTable(Struct):
    version: int
    table: Raw = Raw(b"null")


class PackedAttack(Struct):
    """An attack table whose columns give the index of each cell."""

    name: str
    source: str
    cells: list[Cell]
    columns: Annotated[list[Annotated[list[int], Meta(min_length=1)]], Meta(min_length=20, max_length=20)]

    def __post_init__(self) -> None:
        if any(
            len(each) != len(self.columns[0]) or min(each) < 0 or max(each) >= len(self.cells) for each in self.columns
        ):
            raise ValueError("its columns do not fit its cells")

    @classmethod
    def of(cls, table: AttackTable) -> "PackedAttack":
        indexes: dict[Cell, int] = {}
        columns = [[indexes.setdefault(cell, len(indexes)) for cell in column] for column in table.columns]
        return cls(table.name, table.source, list(indexes), columns)

    def unpacked(self) -> AttackTable:
        cells = [shared(cell) for cell in self.cells]
        return AttackTable(self.name, tuple(tuple(cells[at] for at in each) for each in self.columns), self.source)


SHAPES: dict[Kind, Any] = {
    "attack": PackedAttack, "critical": CriticalTable, "fumble": FumbleTable, "manoeuvre": ManoeuvreTable
}  # fmt: skip


def file_of(data_dir: Path, kind: Kind, name: str) -> Path:
    return data_dir / "tables" / f"{kind}-{name}.json"


def stored_names(data_dir: Path, kind: Kind) -> list[str]:
    return sorted(file.stem.removeprefix(f"{kind}-") for file in (data_dir / "tables").glob(f"{kind}-*.json"))


def stored_keys(data_dir: Path) -> list[tuple[Kind, str]]:
    return [(kind, name) for kind in KINDS for name in stored_names(data_dir, kind)]


def stamp(data_dir: Path) -> object:
    """A value that differs after any import or removal. It is cheap enough to take at every request."""
    try:
        return (data_dir / "tables").stat().st_mtime_ns, (data_dir / "tables" / "revision").read_bytes()
    except OSError:
        return stored_keys(data_dir)


def imported_tables(data_dir: Path) -> Tables:
    """As they are played: read, doubted and corrected, each on first use. Raises `UserError`."""
    stored = stored_tables(data_dir)

    def shelf(kind: Kind) -> Lazy[Any]:
        tables = getattr(stored, kind)
        return Lazy(tables, lambda name: as_played(tables[name], name))

    return with_corrections(Tables(*map(shelf, KINDS)), corrections_file.load(data_dir))


def stored_tables(data_dir: Path) -> Tables:
    """As they are now, whatever later becomes of their files. Each is unpacked on first use. Raises `UserError`."""
    return Tables(*(lazily(data_dir, kind) for kind in KINDS))


def lazily(data_dir: Path, kind: Kind) -> Lazy[Any]:
    found = {name: read(data_dir, kind, name) for name in stored_names(data_dir, kind)}
    packed = {name: data for name, data in found.items() if data is not None}

    def unpack(name: str) -> object:
        table = json.decode(packed[name], type=SHAPES[kind])
        return table.unpacked() if kind == "attack" else table

    return Lazy(packed, unpack)


def read(data_dir: Path, kind: Kind, name: str) -> Raw | None:
    """Checked now, so that no fight meets a damaged table. None if it has just been removed."""
    file = file_of(data_dir, kind, name)
    remedy = f"import it again, or run `estoc tables remove {kind}/{name}`"
    try:
        stored = json.decode(file.read_bytes(), type=StoredTable)
        if stored.version > VERSION:
            raise UserError(f"{file} was written by a newer Estoc: update Estoc, {remedy}.")
        json.decode(stored.table, type=SHAPES[kind])
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"Cannot read {file} ({error.strerror}): {remedy}.") from None
    except (DecodeError, UnicodeDecodeError):
        raise UserError(f"{file} is damaged: {remedy}.") from None
    return stored.table


def save(data_dir: Path, kind: Kind, name: str, table: Table) -> None:
    make_data_dir(make_data_dir(data_dir) / "tables")
    packed = PackedAttack.of(table) if isinstance(table, AttackTable) else table
    write_whole(file_of(data_dir, kind, name), json.encode(StoredTable(VERSION, Raw(json.encode(packed)))))


def remove(data_dir: Path, kind: Kind, name: str) -> None:
    file = file_of(data_dir, kind, name)
    try:
        file.unlink()
    except OSError as error:
        raise UserError(f"Cannot remove {file} ({error.strerror}): check that you may write there.") from None


def announce(data_dir: Path) -> None:
    """Call after saving or removing: a folder's time alone is too coarse for a running daemon to go by."""
    if (data_dir / "tables").is_dir():
        write_whole(data_dir / "tables" / "revision", secrets.token_hex(8).encode())

"""Imported tables on disk: one file each, under `tables/` in the data folder."""

import secrets
import shutil
import time
from collections.abc import Generator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import DecodeError, Raw, json

from bridge.errors import UserError
from bridge.files.data_dir import make_data_dir
from bridge.files.writing import write_whole
from bridge.storage.checked_files import file_bytes, value_in
from bridge.storage.versions import decoded
from bridge.tables import corrections_file
from bridge.tables.corrections import with_corrections
from bridge.tables.findings import Table
from bridge.tables.in_play import as_played
from bridge.tables.names import KINDS, Kind
from bridge.tables.packing import PACKED_TYPES, pack, unpack
from rules_core.book.built_in import Lazy
from rules_core.book.tables import Tables

ASIDE = ".importing-"
ABANDONED = 3600  # seconds


def file_of(data_dir: Path, kind: Kind, name: str) -> Path:
    return data_dir / "tables" / f"{kind}-{name}.json"


def stored_names(data_dir: Path, kind: Kind) -> list[str]:
    return sorted(file.stem.removeprefix(f"{kind}-") for file in (data_dir / "tables").glob(f"{kind}-*.json"))


def stored_keys(data_dir: Path) -> list[tuple[Kind, str]]:
    return [(kind, name) for kind in KINDS for name in stored_names(data_dir, kind)]


def stamp(data_dir: Path) -> object:
    """Return a value that differs after any import or removal. It is cheap enough to take at every request."""
    try:
        return (data_dir / "tables").stat().st_mtime_ns, (data_dir / "tables" / "revision").read_bytes()
    except OSError:
        return stored_keys(data_dir)


def imported_tables(data_dir: Path) -> Tables:
    """Return the imported tables as played: read, doubted and corrected on first use. Raises `UserError`."""
    stored = stored_tables(data_dir)

    def shelf(kind: Kind) -> Lazy[Any]:
        tables = getattr(stored, kind)
        return Lazy(tables, lambda name: as_played(tables[name], name))

    return with_corrections(Tables(*map(shelf, KINDS)), corrections_file.load(data_dir))


def stored_tables(data_dir: Path) -> Tables:
    """Return the tables as their files now hold them. Each is unpacked on first use. Raises `UserError`."""
    return Tables(*(lazily(data_dir, kind) for kind in KINDS))


def lazily(data_dir: Path, kind: Kind) -> Lazy[Any]:
    found = {name: read(data_dir, kind, name) for name in stored_names(data_dir, kind)}
    packed = {name: data for name, data in found.items() if data is not None}

    return Lazy(packed, lambda name: unpack(json.decode(packed[name], type=PACKED_TYPES[kind])))


def read(data_dir: Path, kind: Kind, name: str) -> Raw | None:
    """Return a packed table, checked so that no fight meets a damaged one. None if it has just been removed."""
    file = file_of(data_dir, kind, name)
    remedy = f"import it again, or run `estoc tables remove {kind}/{name}`"
    try:
        table = value_in(file, f"imported {kind}")
        decoded(table, PACKED_TYPES[kind], file)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"Cannot read {file} ({error.strerror}): {remedy}.") from None
    except (DecodeError, UnicodeDecodeError):
        raise UserError(f"{file} is damaged: {remedy}.") from None
    return table


def save(data_dir: Path, kind: Kind, name: str, table: Table) -> None:
    make_data_dir(make_data_dir(data_dir) / "tables")
    write_whole(file_of(data_dir, kind, name), file_bytes("table", pack(table)))


def save_all(data_dir: Path, tables: Mapping[tuple[Kind, str], Table]) -> Generator[None, None, None]:
    """Store tables together, and announce them. It yields after each, and if it is closed before the end, stores none.

    They are written aside first, so that a daemon never plays on half an import. Raises `UserError`.
    """
    folder = make_data_dir(make_data_dir(data_dir) / "tables")
    try:
        for left in data_dir.glob(f"{ASIDE}*"):  # by a power cut
            if time.time() - left.stat().st_mtime > ABANDONED:
                shutil.rmtree(left)
        with TemporaryDirectory(prefix=ASIDE, dir=data_dir) as aside:
            for key, table in tables.items():
                save(Path(aside), *key, table)
                yield
            for key in tables:
                file_of(Path(aside), *key).replace(file_of(data_dir, *key))
    except OSError as error:
        raise UserError(f"Cannot write in {folder} ({error.strerror}): check that you may write there.") from None
    announce(data_dir)


def remove(data_dir: Path, kind: Kind, name: str) -> None:
    file = file_of(data_dir, kind, name)
    try:
        file.unlink()
    except OSError as error:
        raise UserError(f"Cannot remove {file} ({error.strerror}): check that you may write there.") from None


def announce(data_dir: Path) -> None:
    """Tell a running daemon that tables were saved or removed. A folder's time alone is too coarse."""
    if (data_dir / "tables").is_dir():
        write_whole(data_dir / "tables" / "revision", secrets.token_hex(8).encode())

"""The file in which the GM's corrections are kept, beside the imported tables."""

from pathlib import Path

from msgspec import DecodeError
from msgspec.structs import replace

from bridge.errors import UserError
from bridge.files.data_dir import make_data_dir
from bridge.files.writing import write_whole
from bridge.storage.checked_files import file_bytes, value_in
from bridge.storage.versions import decoded
from bridge.tables.corrections import Correction
from rules_core.book.tables import Spot


def file_of(data_dir: Path) -> Path:
    return data_dir / "tables" / "corrections.json"


def load(data_dir: Path) -> list[Correction]:
    """Return the corrections, oldest first. Raises `UserError`."""
    file = file_of(data_dir)
    try:
        return decoded(value_in(file, "table corrections"), list[Correction], file)
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UserError(f"Cannot read {file} ({error.strerror}): make it a readable file.") from None
    except (DecodeError, ValueError):
        raise UserError(f"{file} is damaged: restore a backup, or delete it to forget all corrections.") from None


def remember(data_dir: Path, correction: Correction) -> None:
    """Store a correction, added to any earlier one of the same words. Raises `UserError`."""
    kept = {each.spot: each for each in load(data_dir)}
    if (earlier := kept.get(correction.spot)) and earlier.written == correction.written:
        correction = replace(correction, effects=earlier.effects | correction.effects)
    save(data_dir, list((kept | {correction.spot: correction}).values()))


def forget(data_dir: Path, spot: Spot) -> None:
    """Remove the correction at a spot. Raises `UserError`."""
    save(data_dir, [each for each in load(data_dir) if each.spot != spot])


def save(data_dir: Path, corrections: list[Correction]) -> None:
    make_data_dir(make_data_dir(data_dir) / "tables")
    write_whole(file_of(data_dir), file_bytes("corrections", corrections))

"""The imported sheets on disk. They are offered as presets."""

from pathlib import Path
from typing import Any

from msgspec import DecodeError, json

from bridge.errors import UserError
from bridge.files.data_dir import make_data_dir
from bridge.files.writing import write_whole
from bridge.storage.checked_files import file_bytes, value_in
from bridge.storage.versions import decoded
from rules_core.book.gear import Preset
from rules_core.book.reading import convert


def roster_file(data_dir: Path) -> Path:
    return data_dir / "roster.json"


def roster_presets(data_dir: Path) -> dict[str, dict[str, Any]]:
    """Return the imported sheets by id, as house rules would give them. Raises `UserError`."""
    file = roster_file(data_dir)
    try:
        presets = value_in(file, "roster")
        decoded(presets, dict[str, Preset], file)  # checked now, or a fault would be blamed on the house rules
        return json.decode(presets, type=dict[str, dict[str, Any]])
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UserError(f"Cannot read {file} ({error.strerror}): make it a readable file.") from None
    except (DecodeError, UnicodeDecodeError):
        raise UserError(f"{file} is damaged: delete it, and import the roster again.") from None


def roster_sheets(data_dir: Path) -> dict[str, Preset]:
    """Return the imported sheets by id, each with its name. Raises `UserError`."""
    return convert(roster_presets(data_dir), dict[str, Preset])


def save(data_dir: Path, presets: dict[str, dict[str, Any]]) -> None:
    write_whole(roster_file(make_data_dir(data_dir)), file_bytes("presets", presets))

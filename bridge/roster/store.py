"""The imported sheets on disk. They are offered as presets."""

from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct, json

from bridge.errors import UserError
from bridge.files.data_dir import make_data_dir
from bridge.files.writing import write_whole

VERSION = 1


class StoredRoster(Struct):
    version: int
    presets: dict[str, dict[str, Any]] = {}


def roster_file(data_dir: Path) -> Path:
    return data_dir / "roster.json"


def roster_presets(data_dir: Path) -> dict[str, dict[str, Any]]:
    """By id, as house rules would give them. Raises `UserError`."""
    file = roster_file(data_dir)
    try:
        stored = json.decode(file.read_bytes(), type=StoredRoster)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise UserError(f"Cannot read {file} ({error.strerror}): make it a readable file.") from None
    except (DecodeError, UnicodeDecodeError):
        raise UserError(f"{file} is damaged: delete it, and import the roster again.") from None
    if stored.version > VERSION:
        raise UserError(f"{file} was written by a newer Estoc: update Estoc.")
    return stored.presets


def save(data_dir: Path, presets: dict[str, dict[str, Any]]) -> None:
    write_whole(roster_file(make_data_dir(data_dir)), json.encode(StoredRoster(VERSION, presets)))

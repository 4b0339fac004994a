"""The JSON files of the data folder: one value under a key, with its version and a checksum."""

from pathlib import Path

from msgspec import DecodeError, Raw, json

from bridge.storage.entries import checksum
from bridge.storage.migrations import VERSION
from bridge.storage.versions import check_version, migrated

UNCHECKED = 1  # the version that had no checksums


def file_bytes(key: str, value: object) -> bytes:
    """Return the contents of a file that holds this value."""
    encoded = json.encode(value)
    return json.encode({"version": VERSION, "checksum": checksum(VERSION, key, encoded), key: Raw(encoded)})


def verified(file: Path) -> tuple[int, Raw]:
    """Return a file's version and value. Raises `OSError`, `NewerData`, or `DecodeError` if it is damaged."""
    try:
        fields = json.decode(file.read_bytes(), type=dict[str, Raw])
        version, stored = (json.decode(fields.pop(name, b"0"), type=int) for name in ("version", "checksum"))
    except UnicodeDecodeError as error:
        raise DecodeError("it is not UTF-8") from error
    if stored and [checksum(version, key, unspaced(value)) for key, value in fields.items()] != [stored]:
        raise DecodeError("its checksum is wrong")
    check_version(version, file)
    if len(fields) != 1 or not (stored or version == UNCHECKED):
        raise DecodeError("it lacks its value or its checksum")
    return version, fields.popitem()[1]


def unspaced(value: Raw) -> bytes:
    """Return a value as it was written, even if an editor has since indented the file."""
    return json.format(bytes(value), indent=-1)


def value_in(file: Path, kind: str) -> Raw:
    """Return a file's value as it would be stored today. Raises as `verified` does."""
    version, value = verified(file)
    return migrated(value, kind, version, file)

"""A recording is a file of JSON objects, one a line. Every later release must read what an earlier one wrote."""

from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from bridge.errors import UserError
from bridge.protocol.reading import UNREADABLE
from bridge.storage.database import NewerData
from bridge.storage.migrations import VERSION

FORMAT = 1  # of the lines. The stored values in them have a version of their own.

TableKind = Literal["attack", "critical", "fumble", "manoeuvre"]


class BaseLine(Struct, frozen=True, omit_defaults=True, tag_field="line", tag=str.lower):
    pass


class Start(BaseLine, frozen=True):
    """The daemon started. It is the first line, and comes again if the daemon was restarted."""

    format: int
    version: str


class Book(BaseLine, frozen=True):
    """The rulebook from here on. Its tables are only named: each follows once it is used."""

    pages: dict[str, Any]
    tables: dict[TableKind, list[str]]
    version: int = 1  # of the sheets among its presets


class RecordedTable(BaseLine, frozen=True, tag="table"):
    """A table that was used, packed and without its prose."""

    kind: TableKind
    name: str
    content: Raw
    version: int = 1


class Found(BaseLine, frozen=True):
    """A world that had a past before the recording: its stored values, and its last delivery."""

    world: str
    values: dict[str, Raw]
    delivery: dict[str, Any]
    version: int = 1


class Said(BaseLine, frozen=True):
    """A message from the connection numbered `peer`, `at` seconds from the start, and all that came of it.

    `steps` are the actions applied, with their ledgers. Each of the `answers` names the connection that it went to.
    """

    peer: int
    at: float
    message: Any
    dice: dict[str, list[int]] = {}
    steps: list[dict[str, Any]] = []
    answers: list[tuple[int, dict[str, Any]]] = []


class Left(BaseLine, frozen=True):
    peer: int
    answers: list[tuple[int, dict[str, Any]]] = []


Line = Start | Book | RecordedTable | Found | Said | Left

decoder = msgspec.json.Decoder(Line)


def read_recording(file: Path) -> list[tuple[int, Line]]:
    """Return a recording's lines, with their numbers."""
    try:
        texts = file.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise UserError(f"Cannot read {file} ({error.strerror}): check its name.") from None
    except UnicodeDecodeError:
        raise not_a_recording(file) from None
    lines: list[tuple[int, Line]] = []
    for number, text in enumerate(texts, 1):
        if not text.strip():
            continue
        try:
            line = decoder.decode(text)
        except UNREADABLE as error:
            if not lines:
                raise not_a_recording(file) from None
            raise UserError(f"{file}, line {number} is damaged ({error}): remove it and those after it.") from None
        if isinstance(line, Start) and line.format > FORMAT:
            raise UserError(f"{file} was recorded by a newer Estoc ({line.version}): update Estoc.")
        if isinstance(line, Book | RecordedTable | Found) and line.version > VERSION:
            raise NewerData(file)
        lines.append((number, line))
    if not lines or not isinstance(lines[0][1], Start):
        raise not_a_recording(file)
    return lines


def not_a_recording(file: Path) -> UserError:
    return UserError(f"{file} is not a recording: name a file that `estoc serve --record` wrote.")

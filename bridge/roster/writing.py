"""Sheets as plain data, and as TOML."""

import json
import re
from collections.abc import Iterator, Mapping

import msgspec

from bridge.roster.columns import Plain
from bridge.roster.reading import key_of
from rules_core.state.sheet import Sheet


def plain_sheet(sheet: Sheet) -> Plain:
    """Without its defaults, and the same from run to run."""
    plain: Plain = msgspec.to_builtins(sheet)
    return plain | ({"pieces": sorted(sheet.pieces)} if sheet.pieces else {})


def as_toml(sheets: Mapping[str, Sheet]) -> bytes:
    """As a scenario's fighters, but for their `side`."""
    tables = (
        "\n".join([f"[fighters.{bare(key_of(name))}]", *lines_of({"name": name} | plain_sheet(sheet)), ""])
        for name, sheet in sheets.items()
    )
    return "\n".join(tables).encode()


def lines_of(table: Plain, prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from lines_of(value, f"{prefix}{bare(key)}.")
        else:
            yield f"{prefix}{bare(key)} = {json.dumps(value, ensure_ascii=False)}"


def bare(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else json.dumps(key, ensure_ascii=False)

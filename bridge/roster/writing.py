"""Sheets as plain data, as TOML and as a spreadsheet."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath

import msgspec
import tomlkit

from bridge.files.writing import spreadsheet_bytes
from bridge.roster.draft import LEAST_STAT
from bridge.roster.reading import key_of
from bridge.roster.shapes import NUMBERED, SHAPES, Plain
from rules_core.state.sheet import Sheet


def plain_sheet(sheet: Sheet) -> Plain:
    """Return a sheet as plain data, without its defaults, and the same from run to run."""
    plain: Plain = msgspec.to_builtins(sheet)
    for injury in plain.get("injuries", ()):
        injury.get("useless", []).sort()
    return plain | {field: sorted(plain[field]) for field in ("pieces", "immune") if field in plain}


def with_wounds_stated(sheet: Sheet) -> Plain:
    """Return `plain_sheet`, with the wounds even if there are none: an import would keep those of an earlier one."""
    plain = plain_sheet(sheet)
    return plain | {"hits_lost": sheet.hits_lost, "injuries": plain.get("injuries", [])}


def roster_bytes(file: PurePath, sheets: Mapping[str, Sheet]) -> bytes:
    """Return the sheets in the format that the file's name asks for. Raises `UserError` if it asks for none."""
    return as_toml(sheets) if file.suffix.lower() == ".toml" else spreadsheet_bytes(file, spreadsheet_of(sheets))


def as_toml(sheets: Mapping[str, Sheet]) -> bytes:
    """Return the sheets as a scenario's fighters, but for their `side`."""
    fighters = {key_of(name): {"name": name} | with_wounds_stated(sheet) for name, sheet in sheets.items()}
    return tomlkit.dumps({"fighters": fighters}).encode()


def spreadsheet_of(sheets: Mapping[str, Sheet]) -> list[list[str | float]]:
    """Return a header and a row for each sheet. The simple figures always have a column, to be filled in."""
    rows = [dict(cells_of(row_of(name, sheet))) for name, sheet in sheets.items()]
    always = [path[0] for path in SHAPES if len(path) == 1 and path != ("preset",)]
    header = list(dict.fromkeys([*always, *(heading for row in rows for heading in row)]))
    return [list(header), *([row.get(heading, "") for heading in header] for row in rows)]


def row_of(name: str, sheet: Sheet) -> Plain:
    """Return a sheet's row, padded: read back, a name alone would be a title, and a low Constitution a bonus."""
    row = {"name": name, "hits": sheet.hits, "armour": sheet.armour} | with_wounds_stated(sheet)
    if 0 < sheet.constitution < LEAST_STAT:
        row["constitution stat"] = row.pop("constitution")
    return row


def cells_of(sheet: Plain, prefix: str = "") -> Iterator[tuple[str, str | float]]:
    for key, value in sheet.items():
        if key == "skills":
            for skill, (ranks, bonus) in value.items():
                yield from ((f"{skill} ranks", ranks), (f"{skill} bonus", bonus))
        elif key in NUMBERED and value:
            for number, entry in enumerate(value, 1):
                yield from cells_of(entry, f"{NUMBERED[key]} {number} ")
        elif isinstance(value, dict):
            yield from cells_of(value, f"{prefix}{key} ")
        elif isinstance(value, bool):
            yield prefix + key, "yes" if value else "no"
        else:
            yield prefix + key, ", ".join(value) or "none" if isinstance(value, list | tuple) else value

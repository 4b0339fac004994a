"""Finding a sheet's header: its row, the layout that it announces, and what each column holds."""

import re
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from bridge.files.cells import prose, slug, words
from bridge.files.reading import BadFile
from bridge.tables import effect_columns, thresholds
from bridge.tables.attack import ARMOUR_TYPES
from bridge.tables.names import QUALITIES, difficulty, fumble_column
from bridge.tables.ranges import bounds
from bridge.text.message import Message

Line = tuple[int, Sequence[object]]  # a filled row of a sheet, with its number
Layout = Literal["thresholds", "attack", "listing", "manoeuvre", "critical", "fumble"]

MOST_TITLE_ROWS = 100
ROLL = ("roll", "rolls", "range", "total", "result", "d100", "up_to", "jet", "resultat", "tirada", "resultado")
ENDS = {
    ("min", "max"), ("minimum", "maximum"), ("from", "to"), ("lower", "upper"), ("low", "high"), ("start", "end"),
    ("begin", "end"), ("first", "last"), ("de", "a"), ("debut", "fin"), ("desde", "hasta"), ("inicio", "fin"),
    ("inicio", "final"), ("minimo", "maximo"),
}  # fmt: skip
UNMODIFIED = ("um", "tsm", "jnm")
# The headings of a column that names each row's table, the most telling first.
NAMING: dict[Layout, tuple[str, ...]] = {
    "attack": ("table", "tabla", "weapon", "arme", "arma", "attack", "attaque", "ataque", "name", "nom", "nombre"),
    "critical": ("table", "tabla", "type", "tipo", "critical", "crit", "critique", "critico", "name", "nom", "nombre"),
    "listing": ("table", "tabla", "type", "tipo"),
}


class Header(NamedTuple):
    """Among `indexes`, the ranges' column is under "", the tables' names under "table" and marks under "um"."""

    at: int  # among the filled rows
    layout: Layout
    indexes: dict[str, int]


def armour_type(heading: str) -> str | None:
    found = re.fullmatch(r"(?:at|ta|ca|armou?r_type)?_?0?([0-9]{1,2})(?:_0+)?", heading)
    return f"AT {found[1]}" if found and f"AT {found[1]}" in ARMOUR_TYPES else None


def severity(heading: str) -> str | None:
    found = re.fullmatch(r"(?:severity_|critical_)?([a-e])(?:_critical)?", heading)
    return found[1].upper() if found else heading if heading.removesuffix("_arms") in QUALITIES["large"] else None


# How each layout knows its headings, and how many make a header.
LAYOUTS: dict[Layout, tuple[Callable[[str], str | None], int]] = {
    "thresholds": (thresholds.column_of, 4),
    "attack": (armour_type, 10),
    "listing": (effect_columns.column_of, 2),
    "manoeuvre": (difficulty, 4),
    "critical": (severity, 2),
    "fumble": (fumble_column, 2),
}


def with_ends_joined(lines: list[Line]) -> list[Line]:
    """Ranges typed in two columns, such as "min" and "max", become one column. Other cells keep their place."""

    def are_ends(pair: Sequence[object]) -> bool:
        return tuple("_".join(word for word in words(cell) if word not in ROLL) for cell in pair) in ENDS

    def joined(row: Sequence[object], index: int) -> list[object]:
        ends = row[index : index + 2]
        label = "roll" if are_ends(ends) else " to ".join(filter(None, map(prose, ends)))
        return [*row[:index], label, "", *row[index + 2 :]]

    for at, (_, row) in enumerate(lines[:MOST_TITLE_ROWS]):
        if bounds(row[0]) or thresholds.is_header([slug(cell) for cell in row]):
            break
        for index, pair in enumerate(pairwise(row)):
            # "Dé, A" heads a critical table, and has no number under its A.
            if are_ends(pair) and any(index + 1 < len(r) and bounds(r[index + 1]) for _, r in lines[at + 1 : at + 3]):
                return lines[:at] + [(number, joined(below, index)) for number, below in lines[at:]]
    return lines


def find_header(lines: Sequence[Line]) -> Header | None:
    """Raises `BadFile`."""
    for at, (number, row) in enumerate(islice(lines, MOST_TITLE_ROWS)):
        headings = [slug(cell) for cell in row]
        roll = next((index for index, heading in enumerate(headings) if heading in ROLL), None)
        for layout, (known, enough) in LAYOUTS.items():
            if layout == "thresholds" and not thresholds.is_header(headings):
                continue
            found = [
                (key, i) for i, heading in enumerate(headings) if heading and i != roll and (key := known(heading))
            ]
            if layout in ("critical", "fumble") and roll is not None:
                enough = 1
            if len(dict(found)) < enough or (layout == "listing" and roll is None):
                continue
            if layout == "fumble":  # of several unarmed styles, the first stands for all
                found = [each for each in found if each[0] != "unarmed" or each[1] == dict(found[::-1])["unarmed"]]
            if twice := [key for key, index in found if dict(found)[key] != index]:
                raise BadFile(Message("sheet.two_columns", column=twice[0], row=number))
            indexes = dict(found)
            if layout != "thresholds":
                below = [row for _, row in lines[at + 1 : at + 30]]
                indexes |= side_columns(layout, headings, below)
                indexes[""] = range_column(headings, below, indexes)
            return Header(at, layout, indexes)
    return None


def side_columns(layout: Layout, headings: Sequence[str], rows: Sequence[Sequence[object]]) -> dict[str, int]:
    """Those that hold neither ranges nor results. A column headed "weapon" may well hold the ranges."""

    def holds_names(index: int) -> bool:
        return not any(index < len(row) and bounds(row[index]) for row in rows)

    naming = (headings.index(name) for name in NAMING.get(layout, ()) if name in headings)
    marks = (headings.index(name) for name in UNMODIFIED if name in headings and layout == "attack")
    found = {"table": next(filter(holds_names, naming), None), "um": next(filter(holds_names, marks), None)}
    return {key: index for key, index in found.items() if index is not None}


def range_column(headings: Sequence[str], rows: Sequence[Sequence[object]], taken: dict[str, int]) -> int:
    """The one headed as such, else the other column with most ranges in it."""

    def likelihood(index: int) -> tuple[bool, int]:
        headed = index < len(headings) and headings[index] in ROLL
        return headed, sum(index < len(row) and bounds(row[index]) is not None for row in rows)

    free = [index for index in range(len(headings)) if index not in taken.values()]
    if not free:
        raise BadFile(Message("sheet.no_ranges"))
    return max(free, key=likelihood)

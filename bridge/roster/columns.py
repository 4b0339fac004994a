"""Sheets as a spreadsheet: a row for each fighter, a column for each figure, and two for each skill."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from msgspec import inspect

from bridge.files.cells import metres, plain, prose, quoted, slug, whole, words, yes_or_no
from bridge.files.reading import BadFile, Grid
from bridge.files.writing import column_letters
from bridge.systems.vocabulary import Vocabulary
from rules_core.state.sheet import Sheet

Plain = dict[str, Any]  # a sheet as TOML gives it, with its `name`
Path = tuple[str, ...]

USUAL_HEADINGS = {
    "name": "character, nom, personnage, nombre, personaje",
    "hits": "hp, hit points, concussion hits, pdc, points de coup, points de vie, pv, puntos de vida",
    "armour": "at, armor, armour type, armor type, ta, armure, type d'armure, armadura, tipo de armadura",
    "db": "defensive bonus, bd, bonus défensif, bonificación defensiva",
    "quickness": "qu, quickness bonus, rapidité, rapidez",
    "strength": "st, strength bonus, force, fuerza",
    "constitution": "co, constitución",
    "height": "taille, altura",
    "helmet": "helm, casque, yelmo",
    "weapon": "arme, arma",
    "shield": "bouclier, escudo",
}
SYNONYMS = {slug(usual): heading for heading, names in USUAL_HEADINGS.items() for usual in names.split(",")}
MOST_STAT_BONUS = 35
HALVES = {"ranks": 0, "rank": 0, "rangs": 0, "degres": 0, "rangos": 0, "bonus": 1, "ob": 1}
GEAR = ("weapon", "off_hand", "carried", "shield")
NONE = "none"


def shapes(shape: inspect.Type, path: Path = ()) -> Iterator[tuple[Path, inspect.Type]]:
    """Each value that a sheet can hold. "*" stands for a weapon's id."""
    if isinstance(shape, inspect.UnionType):
        shape = next(each for each in shape.types if not isinstance(each, inspect.NoneType))
    if isinstance(shape, inspect.StructType):
        for field in shape.fields:
            yield from shapes(field.type, (*path, field.name)) if field.name != "skills" else ()
    elif isinstance(shape, inspect.DictType):
        yield from shapes(shape.value_type, (*path, "*"))
    else:
        yield path, shape


SHAPES: dict[Path, inspect.Type] = {("name",): inspect.StrType(), ("preset",): inspect.StrType()}
SHAPES |= shapes(inspect.type_info(Sheet))
PATHS = {"_".join(path): path for path in SHAPES}


def spreadsheet_of(sheets: Sequence[Plain]) -> list[list[str | float]]:
    """The simple figures always have their column, so that it can be filled in."""
    rows = [dict(cells_of(sheet)) for sheet in sheets]
    always = [path[0] for path in SHAPES if len(path) == 1 and path != ("preset",)]
    header = list(dict.fromkeys([*always, *(heading for row in rows for heading in row)]))
    return [list(header), *([row.get(heading, "") for heading in header] for row in rows)]


def cells_of(sheet: Plain, prefix: str = "") -> Iterator[tuple[str, str | float]]:
    for key, value in sheet.items():
        if key == "skills":
            for skill, (ranks, bonus) in value.items():
                yield from ((f"{skill} ranks", ranks), (f"{skill} bonus", bonus))
        elif isinstance(value, dict):
            yield from cells_of(value, f"{prefix}{key} ")
        elif isinstance(value, bool):
            yield prefix + key, "yes" if value else "no"
        else:
            yield prefix + key, ", ".join(value) or NONE if isinstance(value, list | tuple) else value


def read_grid(grid: Grid, vocabulary: Vocabulary, problems: list[str], notes: list[str]) -> Iterator[tuple[str, Plain]]:
    """Each fighter, after its place in the file. Nothing, if the sheet has no column of names."""
    rows = [(number, row) for number, row in enumerate(grid.rows, 1) if any(map(words, row))]
    headers = (at for at, (_, row) in enumerate(rows[:100]) if any(heading_of(cell) == "name" for cell in row))
    at = max(headers, key=lambda at: sum(heading_of(cell) in PATHS for cell in rows[at][1]), default=None)
    if at is None:
        return
    header, paths = rows[at][1], dict[int, Path]()
    for index, cell in enumerate(header):
        if (path := path_of(heading_of(cell), vocabulary)) and path in paths.values():
            raise BadFile(f"has two columns for {quoted(cell)}: keep one")
        if path:
            paths[index] = path
        elif words(cell):
            known = [
                *PATHS,
                *(f"{skill} {half}" for skill in vocabulary.rulebook.skills for half in ("ranks", "bonus")),
            ]
            hint = "".join(f'; did you mean "{near}"?' for near in get_close_matches(plain(cell), known, 1, 0.8))
            notes.append(f"column {column_letters(index)} is not used: unknown heading {quoted(cell)}{hint}")

    for number, row in rows[at + 1 :]:
        sheet: Plain = {}
        for index, cell in enumerate(row):
            try:
                if index in paths and plain(cell) not in ("", "-"):
                    put(sheet, paths[index], cell, vocabulary)
                elif plain(cell) and not (index < len(header) and words(header[index])):
                    raise ValueError("it lies under no heading")
            except ValueError as error:
                problems.append(f"cell {column_letters(index)}{number}: {error}")
        for stat in ("quickness", "strength"):
            if sheet.get(stat, 0) > MOST_STAT_BONUS:
                notes.append(
                    f"row {number}: {stat} {sheet[stat]} is taken as a bonus; if it is the stat, give its bonus"
                )
        yield f"row {number}", sheet | ({"skills": best_of(sheet["skills"])} if "skills" in sheet else {})


def best_of(levels: dict[Path, list[int | None]]) -> dict[str, list[int | None]]:
    """Of several columns for one house skill, the highest bonus. One with no bonus wins, so as to be reported."""
    ranked = sorted(levels.items(), key=lambda each: (each[1][1] is None, each[1][::-1]))
    return {skill: level for (skill, _), level in ranked}


def heading_of(cell: object) -> str:
    return SYNONYMS.get(slug(cell), slug(cell))


def path_of(heading: str, vocabulary: Vocabulary) -> Path | None:
    if heading.removesuffix("_m") in PATHS:
        return PATHS[heading.removesuffix("_m")]
    start, _, last = heading.rpartition("_")
    if start.startswith("own_") and ("own", "*", last) in SHAPES:
        return "own", start.removeprefix("own_"), last
    name = start if last in HALVES else heading
    skill = vocabulary.skill(name) or ""
    if not vocabulary.rulebook.knows_skill(skill):
        return None
    return "skills", skill, name, *([str(HALVES[last])] if last in HALVES else [])


def put(sheet: Plain, path: Path, cell: object, vocabulary: Vocabulary) -> None:
    """Raises `ValueError`."""
    if path[0] == "skills":
        levels = sheet.setdefault("skills", {})
        if len(path) == 4:
            levels.setdefault(path[1:3], [0, None])[int(path[3])] = whole(cell)
        elif both := re.fullmatch(r"([0-9]{1,4}) ?[/, ] ?([-+]?[0-9]{1,4})", plain(cell)):
            levels[path[1:3]] = list(map(int, both.groups()))
        else:
            raise ValueError(f'{quoted(cell)} is not ranks and a bonus: use two columns, ending in "ranks" and "bonus"')
        return
    for key in path[:-1]:
        sheet = sheet.setdefault(key, {})
    sheet[path[-1]] = value_of(path, cell, vocabulary)


def value_of(path: Path, cell: object, vocabulary: Vocabulary) -> object:
    shape = SHAPES.get(path) or SHAPES[path[0], "*", path[-1]]
    if isinstance(shape, inspect.IntType):
        return whole(cell)
    if isinstance(shape, inspect.BoolType):
        return yes_or_no(cell)
    if isinstance(shape, inspect.FloatType):
        if found := re.fullmatch(r"([0-9](?:[.,][0-9]+)?) ?m?|([0-9]{2}(?:[.,][0-9]+)?) ?m", plain(cell)):
            return float((found[1] or found[2]).replace(",", "."))
        if height := metres(cell):
            return height
        raise ValueError(f"{quoted(cell)} is not a height, such as 1.75 or 175 cm")
    if path == ("name",):
        return prose(cell)
    several = isinstance(shape, inspect.CollectionType)
    names = [name for name in re.split("[,;]", prose(cell)) if words(name)] if several else [prose(cell)]
    ids = [vocabulary.gear(name, shield=path[0] == "shield") if path[0] in GEAR else slug(name) for name in names]
    if several:
        return [each for each in ids if each != NONE]
    return "" if path[0] in GEAR and ids[0] == NONE else ids[0]

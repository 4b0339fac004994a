"""A spreadsheet's fighters: a row for each and a column for each figure, or the other way round."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from itertools import zip_longest

from bridge.files.cells import plain, prose, quoted, slug, words
from bridge.files.reading import CellGrid
from bridge.files.writing import column_letters
from bridge.roster.draft import SHORTHANDS, SheetDraft
from bridge.roster.remarks import Fault, Remarks
from bridge.roster.shapes import NUMBERED, SHAPES, Path
from bridge.roster.words import HEADINGS, TOTALS, VALUES
from bridge.systems.vocabulary import Vocabulary

Line = Sequence[object]

HALVES = {"ranks": 0, "rank": 0, "rangs": 0, "degres": 0, "rangos": 0, "bonus": 1, "ob": 1, "bo": 1}
PATHS = {"_".join(path): path for path in SHAPES if "*" not in path} | {
    name: (name,) for name in (*SHORTHANDS, "injuries", "resistances")
}
NAMES = frozenset({"name", "nom", "nombre"})
BLANKS = ("0", "0xx")  # what lists put under a title
SEARCHED = 100  # lines, for the header


class Listing:
    """One sheet of a file. A line is a fighter's row, or its column when the listing is `turned`."""

    def __init__(self, grid: CellGrid, vocabulary: Vocabulary, remarks: Remarks) -> None:
        self.name, self.vocabulary, self.remarks = grid.name, vocabulary, remarks
        columns = list(zip_longest(*grid.rows[: 10 * SEARCHED], fillvalue=""))
        across, down = header_in(grid.rows), header_in(columns)
        self.turned = down[0] > across[0]
        self.lines: Sequence[Line] = columns if self.turned else grid.rows
        self.headings, self.at = down if self.turned else across

    def drafts(self, has_sheet: Callable[[str], bool]) -> Iterator[SheetDraft]:
        """Nothing, if the sheet has no names. `has_sheet` tells the names that were imported before."""
        if not self.headings:
            return
        header, paths = self.lines[self.at], self._paths()
        names = next(index for index, path in paths.items() if path == ("name",))
        figures = paths.keys() - {names}
        lines = [
            (at, {index: cell for index, cell in enumerate(line) if plain(cell).strip("-")})
            for at, line in enumerate(self.lines)
            if at > self.at and any(map(words, line))
        ]
        filled_in = any(figures & cells.keys() for _, cells in lines)
        for at, cells in lines:
            name = prose(cells.get(names))
            repeated = [index for index in figures if index in cells and plain(cells[index]) == plain(header[index])]
            given = {paths[index][0] for index in cells.keys() & figures if plain(cells[index]) not in BLANKS}
            if slug(name) in TOTALS or len(repeated) > 1 or (filled_in and not given and not has_sheet(name)):
                self.remarks.note("no_fighter", quoted(name) if name else self._line(at))
                continue
            draft = SheetDraft(name, self._line(at), self.vocabulary, self.remarks)
            for index, cell in cells.items():
                if index in figures:
                    draft.put(paths[index], cell, self._cell(at, index, name, prose(header[index])))
                elif index != names and not (index < len(header) and words(header[index])):
                    draft.fail(Fault("no_heading"), self._cell(at, index, name))
            for field in ("hits", "armour"):
                if (field,) in paths.values() and not given & {field, "preset"} and not has_sheet(name):
                    self.remarks.note(f"no_{field}", name)
            yield draft

    def _paths(self) -> dict[int, Path]:
        header, paths = self.lines[self.at], dict[int, Path]()
        skills = [f"{skill} {half}" for skill in self.vocabulary.rulebook.skills for half in ("ranks", "bonus")]
        for index, cell in enumerate(header):
            path = resistance_in(cell) or path_of(heading_of(cell), self.vocabulary)
            if path == ("name",) and slug(cell) not in NAMES and not NAMES.isdisjoint(map(slug, header)):
                path = None  # beside "Name", a "Creature" is a kind
            if path in paths.values():
                self.remarks.problem(self._cell(self.at, index), Fault("two_columns", text=quoted(cell)))
            elif path:
                paths[index] = path
            elif near := get_close_matches(plain(cell)[:60], [*PATHS, *skills], 1, 0.8):
                self.remarks.note("misspelt", f"{quoted(cell)} → {quoted(near[0])}")
            elif words(cell):
                self.remarks.note("unused", quoted(cell))
        return paths if ("name",) in paths.values() else {0: ("name",)} | paths

    def _line(self, at: int) -> str:
        say = self.remarks.speaker.say
        return self._here(
            say("roster.column", at=column_letters(at)) if self.turned else say("roster.row", at=str(at + 1))
        )

    def _cell(self, at: int, index: int, *labels: str) -> str:
        row, column = (index, at) if self.turned else (at, index)
        place = self.remarks.speaker.say("roster.cell", at=f"{column_letters(column)}{row + 1}")
        label = ", ".join(each[:40] for each in labels if each)
        return self._here(f"{place} ({label})" if label else place)

    def _here(self, place: str) -> str:
        return self.remarks.speaker.say("roster.in_sheet", sheet=self.name, place=place) if self.name else place


def header_in(lines: Sequence[Line]) -> tuple[int, int]:
    """How many headings the best header has, 0 for none, and where it is. That of the names may be left blank."""

    def known(line: Line) -> int:
        found = {heading_of(cell) for cell in line[: 10 * SEARCHED]} & PATHS.keys()
        return len(found) if "name" in found or (len(found) > 1 and not words(line[0])) else 0

    filled = [at for at, line in enumerate(lines) if any(line)][:SEARCHED]
    return max(((known(lines[at]), at) for at in filled), key=lambda found: found[0], default=(0, 0))


def heading_of(cell: object) -> str:
    return HEADINGS.get(slug(cell), slug(cell))


def resistance_in(cell: object) -> Path | None:
    """A resistance may have any name. Under an export's own heading, it is kept letter for letter."""
    if (text := prose(cell)).startswith("resistances "):
        return "resistances", text.removeprefix("resistances ")
    word = "(?:r[eé]sistances?|resistencia|rr|jr)"
    found = re.fullmatch(rf"{word}[ ._:]+(?:(?:vs\.?|to|contre|au|à la) )?(.+)|(.+?)[ _]{word}", text[:200].lower())
    if not found:
        return None
    return "resistances", str(VALUES["resistances"].get(slug(name := found[1] or found[2]), name))


def path_of(heading: str, vocabulary: Vocabulary) -> Path | None:
    if heading.removesuffix("_m") in PATHS:
        return PATHS[heading.removesuffix("_m")]
    for field, word in NUMBERED.items():
        if (found := re.fullmatch(rf"{word}_([0-9]{{1,2}})_(.+)", heading)) and (field, "*", found[2]) in SHAPES:
            return field, str(int(found[1])), found[2]
    start, _, last = heading.rpartition("_")
    if start.startswith("own_") and ("own", "*", last) in SHAPES:
        return "own", start.removeprefix("own_"), last
    first, _, rest = heading.partition("_")
    name, half = (start, last) if last in HALVES else (rest, first) if first in HALVES else (heading, "")
    skill = vocabulary.skill(name) or ""
    if not vocabulary.rulebook.knows_skill(skill):
        return None
    return "skills", skill, name, *([str(HALVES[half])] if half else [])

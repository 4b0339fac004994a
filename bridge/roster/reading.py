"""A roster file as checked sheets. It comes in whole or not at all."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from bridge.files.cells import prose, slug
from bridge.files.reading import TEXT_SHEETS, WORKBOOKS, BadFile, read_grids, read_text
from bridge.files.toml import load_toml
from bridge.roster.columns import Plain, read_grid
from bridge.systems.vocabulary import vocabulary_of
from rules_core.book.reading import BadData, convert, unknown
from rules_core.book.rulebook import Rulebook, merged
from rules_core.state.sheet import Sheet

MOST_SHEETS = 2000
LONGEST_NAME = 100
# A scenario's fighters can be imported as they stand: these keys place them, and are no part of a sheet.
PLACING = ("side", "at", "facing", "elevation", "width", "cover", "pace", "mount", "gait", "conditions")


class Roster:
    """`sheets` are by name. They are to be used only if there are no `problems`. Raises `BadFile`."""

    def __init__(self, file: Path, rulebook: Rulebook) -> None:
        self.sheets: dict[str, Sheet] = {}
        self.problems: list[str] = []
        self.notes: list[str] = []
        self._rulebook = rulebook
        places: dict[str, str] = {}
        for count, (place, given) in enumerate(self._entries(file), 1):
            if count > MOST_SHEETS:
                raise BadFile(f"holds over {MOST_SHEETS} sheets: split it")
            name = prose(given.pop("name", ""))
            try:
                if not 0 < len(name) <= LONGEST_NAME:
                    raise BadData("name", f"give one, of at most {LONGEST_NAME} letters")
                if places.setdefault(key_of(name), place) != place:
                    raise BadData("name", f"{places[key_of(name)]} has it too; give each its own")
                self.sheets[name] = self._sheet(given)
            except BadData as error:
                self.problems.append(f"{place}, {error}" if error.path else f"{place}: {error}")
        if not self.sheets and not self.problems:
            raise BadFile('holds no sheet: a spreadsheet needs a column headed "name", and TOML a [fighters.NAME]')

    def _entries(self, file: Path) -> Iterator[tuple[str, Plain]]:
        if file.suffix.lower() in (*TEXT_SHEETS, *WORKBOOKS):
            for grid in read_grids(file):
                for place, given in read_grid(grid, vocabulary_of(self._rulebook), self.problems, self.notes):
                    yield f'sheet "{grid.name}", {place}' if grid.name else place, given
        elif file.suffix.lower() == ".toml":
            yield from fighters_in(read_text(file))
        else:
            raise BadFile("is not TOML, CSV, TSV, XLSX or ODS: save it as one" if file.exists() else "does not exist")

    def _sheet(self, given: Plain) -> Sheet:
        book, preset = self._rulebook, given.pop("preset", None)
        skills = given.get("skills")
        for skill, level in skills.items() if isinstance(skills, dict) else ():
            if not book.knows_skill(skill):
                raise unknown("skill", skill, book.skills, "skills")
            if isinstance(level, list) and None in level:
                raise BadData(f"skills.{skill}", "it has ranks but no bonus")
        if preset is not None:
            if (start := book.presets.get(str(preset)) or book.presets.get(key_of(str(preset)))) is None:
                raise unknown("preset", preset, book.presets, "preset")
            given = merged(msgspec.to_builtins(start.sheet), given)
        # An empty name takes away what a preset gave.
        sheet = convert(given | {key: None for key in ("weapon", "off_hand", "shield") if given.get(key) == ""}, Sheet)
        book.check(sheet)
        return sheet


def fighters_in(text: str) -> Iterator[tuple[str, Plain]]:
    try:
        document = load_toml(text)
    except BadData as error:
        raise BadFile(f"has a fault at {error}") from None
    except (ValueError, RecursionError) as error:
        raise BadFile(f"is not valid TOML: {error}") from None
    try:
        fighters = convert(document.get("fighters", {}), dict[str, Plain])
    except BadData as error:
        raise BadFile(f"has a fault at {error.within('fighters')}") from None
    for key, table in fighters.items():
        name = key[:1].upper() + key[1:].replace("_", " ")
        yield f"fighters.{key}", {"name": name} | {each: value for each, value in table.items() if each not in PLACING}


def key_of(name: str) -> str:
    """A sheet's id as a preset. It never takes the place of a built-in one."""
    key = slug(name) or name
    return f"{key}_own" if key in Rulebook.standard().presets else key

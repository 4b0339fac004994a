"""A roster file as checked sheets."""

from collections.abc import Iterator, Mapping

from msgspec import inspect

from bridge.files.cells import prose, slug
from bridge.files.reading import TEXT_SHEETS, WORKBOOKS, BadFile, read_grids, read_text
from bridge.files.sent import UserFile
from bridge.files.toml import load_toml
from bridge.roster.columns import Listing
from bridge.roster.draft import GEAR, SHORTHANDS, SheetDraft
from bridge.roster.remarks import Fault, Remarks
from bridge.roster.shapes import Plain, shape_of
from bridge.scenario.fighters import FighterEntry
from bridge.systems.vocabulary import vocabulary_of
from bridge.text import Speaker
from rules_core.book.needs import gear_needs
from rules_core.book.reading import BadData, convert, unknown
from rules_core.book.rulebook import Rulebook
from rules_core.state.sheet import Sheet

MOST_SHEETS = 2000
LONGEST_NAME = 100
SUFFIXES = (".toml", *TEXT_SHEETS, *WORKBOOKS)
# A scenario's fighters can be imported as they stand: what places them or gives them orders is no part of a sheet.
STAGING = frozenset(FighterEntry.__struct_fields__) - {*Sheet.__struct_fields__, "preset"}


class Roster:
    """`sheets` are by name, and are those with no fault; `remarks` tell of the others. Raises `BadFile`.

    The file changes only what it gives of the `earlier` sheets, which are by id. `keys` are the ids in the file.
    """

    def __init__(
        self, file: UserFile, rulebook: Rulebook, speaker: Speaker, earlier: Mapping[str, Sheet] | None = None
    ) -> None:
        self._earlier = earlier or {}
        self.sheets: dict[str, Sheet] = {}
        self.remarks = Remarks(speaker)
        self._rulebook, self._vocabulary = rulebook, vocabulary_of(rulebook)
        places: dict[str, str] = {}
        for count, draft in enumerate(self._drafts(file), 1):
            if count > MOST_SHEETS:
                raise BadFile(speaker.say("roster.file.too_many", most=MOST_SHEETS))
            if not 0 < len(draft.name) <= LONGEST_NAME:
                draft.fail(Fault("name", most=LONGEST_NAME))
            elif (first := places.setdefault(key_of(draft.name), draft.place)) != draft.place:
                draft.fail(Fault("same_name", text=draft.name, other=first))
            try:
                sheet = self._sheet(draft)
            except BadData as error:
                draft.fail(Fault("other", text=str(error)))
            if not draft.faulty:
                self.sheets[draft.name] = sheet
        self.keys = set(places)
        if not self.sheets and not self.remarks.problems:
            raise BadFile(speaker.say("roster.file.empty"))

    def _drafts(self, file: UserFile) -> Iterator[SheetDraft]:
        if file.suffix.lower() in (*TEXT_SHEETS, *WORKBOOKS):
            for grid in read_grids(file):
                for draft in Listing(grid, self._vocabulary, self.remarks).drafts(self._has_sheet):
                    if grid.guessed and not draft.name.isascii():
                        self.remarks.note("guessed_accents", draft.name)
                    yield draft
        elif file.suffix.lower() == ".toml":
            for key, table in fighters_in(read_text(file)).items():
                yield self._from_toml(key, table)
        else:
            raise BadFile(self.remarks.speaker.say("roster.file.format" if file.exists() else "roster.file.missing"))

    def _has_sheet(self, name: str) -> bool:
        return key_of(name) in self._earlier

    def _from_toml(self, key: str, table: Plain) -> SheetDraft:
        """Figures and gear may be typed as in a cell."""
        name = prose(table.get("name", key[:1].upper() + key[1:].replace("_", " ")))
        draft = SheetDraft(name, f"fighters.{key}", self._vocabulary, self.remarks)
        for field, value in table.items():
            if field not in STAGING:
                self._put(draft, (field,), value)
        return draft

    def _put(self, draft: SheetDraft, path: tuple[str, ...], value: object) -> None:
        place, field = ".".join((draft.place, *path)), path[0]
        if field in ("skills", "own", "resistances") and isinstance(value, dict) and (field == "own" or not path[1:]):
            for key, part in value.items():
                self._put(draft, (*path, key), part)
        elif field == "skills" and path[1:]:
            if self._rulebook.knows_skill(path[1]):
                both = isinstance(value, list) and len(value) == 2
                draft.put(
                    (*path, path[1]), "{}/{}".format(*value) if isinstance(value, list) and both else value, place
                )
            else:
                draft.fail(Fault("other", text=unknown("skill", path[1], self._rulebook.skills).problem), place)
        elif field in GEAR:
            draft.put(path, ", ".join(map(str, value)) if isinstance(value, list) else value, place)
        elif field in SHORTHANDS or field in ("helmet", "size", "move") or isinstance(shape_of(path), inspect.IntType):
            draft.put(("constitution_stat",) if field == "constitution" else path, value, place)
        elif field in ("skills", "own") and len(path) < 3:
            draft.fail(Fault("table"), place)
        elif field == "own":
            draft.fields.setdefault("own", {}).setdefault(path[1], {})[path[2]] = value
        else:
            draft.fields[field] = value

    def _sheet(self, draft: SheetDraft) -> Sheet:
        """Raises `BadData`."""
        book, earlier = self._rulebook, self._earlier.get(key_of(draft.name))
        start = earlier or Sheet()
        if (preset := draft.fields.pop("preset", None)) is not None:
            if (found := book.presets.get(str(preset)) or book.presets.get(key_of(str(preset)))) is None:
                raise unknown("preset", preset, book.presets)
            start = found.sheet
        sheet = convert(draft.finish(start, update=start is earlier), Sheet)
        kept = set(gear_needs(earlier)) if earlier else set()  # gear that has left the rules is not this file's fault
        book.require(need for need in gear_needs(sheet) if need not in kept)
        return sheet


def fighters_in(text: str) -> dict[str, Plain]:
    try:
        document = load_toml(text)
    except BadData as error:
        raise BadFile(f"has a fault at {error}") from None
    except (ValueError, RecursionError) as error:
        raise BadFile(f"is not valid TOML: {error}") from None
    try:
        return convert(document.get("fighters", {}), dict[str, Plain])
    except BadData as error:
        raise BadFile(f"has a fault at {error.within('fighters')}") from None


def key_of(name: str) -> str:
    """A sheet's id as a preset. It never takes the place of a built-in one."""
    key = slug(name) or name
    return f"{key}_own" if key in Rulebook.standard().presets else key

"""The GM's rulebook: the built-in data, under the house rules, imported tables and roster of the data folder."""

import difflib
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from bridge.errors import UserError
from bridge.files.toml import load_toml
from bridge.roster.store import roster_file, roster_presets
from bridge.tables.store import imported_tables, stamp
from bridge.text import LANGUAGES, Speaker
from bridge.text.catalogue import flatten
from rules_core.book.built_in import data
from rules_core.book.gear import SHORT, Preset
from rules_core.book.needs import Need
from rules_core.book.reading import BadData, convert, unknown
from rules_core.book.rulebook import Rulebook, merged
from rules_core.book.tables import Tables

FILE_NAME = "house-rules.toml"
MOST_BYTES = 2**20

# Thresholds that are read one after the other, by section.
LADDERS = {
    "awareness": ("one_foe", "front", "near_flanks", "flanks", "all_round"),
    "position": ("front", "flank"),
    "grappling": ("reversed", "lost", "gripped", "held", "locked"),
    "disarming": ("at_feet", "nearby"),
}


class RulebookLoader:
    """Loads the rulebook, and again whenever the data folder changes.

    `problem` is what is wrong there, or None. Unless it was `refused`, the folder's rulebook is in force even so, and
    only lacks a weapon or a table that the house rules name. `overrides` are the house rules in force, as the file
    gives them. `roster` has the imported sheets by their own ids, and `moved` the id under which one is offered when
    a house preset has its own.
    """

    def __init__(self, data_dir: Path) -> None:
        self.file = data_dir / FILE_NAME
        self.problem: str | None = None
        self.refused = False
        self.roster: dict[str, Preset] = {}
        self.moved: dict[str, str] = {}
        self.overrides: dict[str, Any] = {}
        self._data_dir = data_dir
        self._seen: object = None
        self._rulebook: Rulebook | None = None

    def rulebook(self) -> Rulebook:
        """Return the last good rulebook, or else the built-in one. It is the same object until something changes."""
        try:
            self._refresh()
        except UserError as error:
            self._seen, self.problem, self.refused = None, str(error), True
        return self._rulebook or Rulebook.standard()

    def checked(self) -> Rulebook:
        """Return the rulebook, or raise `UserError` if the data folder's has a problem."""
        rulebook = self.rulebook()
        if self.problem:
            raise UserError(self.problem)
        return rulebook

    def playable(self) -> Rulebook:
        """Return the rulebook, though it may lack something. Raises `UserError` if the data folder's was refused."""
        rulebook = self.rulebook()
        return self.checked() if self.refused else rulebook

    def _refresh(self) -> None:
        # Bytes are compared, since two quick saves can share a size and a date.
        content = read(self.file)
        roster_saved = roster.stat().st_mtime_ns if (roster := roster_file(self._data_dir)).exists() else None
        seen = (content, roster_saved, stamp(self._data_dir))
        if seen == self._seen:
            return
        self._seen = seen
        tables, sheets = imported_tables(self._data_dir), roster_presets(self._data_dir)
        self.roster = convert(sheets, dict[str, Preset])
        in_force = None
        if self._rulebook:  # what was imported meanwhile need not wait for the file to be mended
            with suppress(BadData):
                in_force = house_rulebook(self.overrides, sheets, tables)
                self._adopt(in_force, self.overrides)
        self.problem, self.refused = None, True
        try:
            overrides = parse(content)
            rulebook = house_rulebook(overrides, sheets, tables)
            proofread(overrides, rulebook)
            if in_force:  # a save that names what does not exist is a slip, and the fight goes on without it
                already = in_force.unmet(in_force.needs())
                rulebook.require(need for need in written_needs(rulebook, overrides) if need not in already)
            self._adopt(rulebook, overrides)
            self.refused = False
            rulebook.require(written_needs(rulebook, overrides))
        except BadData as error:
            self.problem = f"{self.file}: {explain(error)}"

    def _adopt(self, rulebook: Rulebook, overrides: dict[str, Any]) -> None:
        """Put house rules in force, with the imported sheets beside their presets: neither replaces the other."""
        presets, self.moved = dict(rulebook.presets), {}
        for key, preset in self.roster.items():
            if key in presets:
                other = f"{key}_own"
                while other in presets or other in self.roster:
                    other += "_own"
                self.moved[key], presets[other] = other, marked_as_imported(preset)
            else:
                presets[key] = preset
        self._rulebook, self.overrides = replace(rulebook, presets=presets), overrides


def house_rulebook(overrides: dict[str, Any], sheets: dict[str, dict[str, Any]], tables: Tables) -> Rulebook:
    """Return the rulebook without the imported sheets. Raises `BadData`."""
    beneath = {key: sheets[key] for key in variants(overrides) if key in sheets}
    return Rulebook.draft(merged({"presets": beneath}, overrides), tables)


def written_needs(rulebook: Rulebook, overrides: dict[str, Any]) -> list[Need]:
    """Return the needs that are the file's own doing, and not those of an imported sheet that a preset starts from."""
    written = {key for key, _ in flatten(overrides)}
    return [need for need in rulebook.needs() if need.key in written]


def variants(overrides: dict[str, Any]) -> list[str]:
    """Return the ids of the house presets that have no name, and so start from the preset or sheet of that id."""
    presets = overrides.get("presets")
    entries = presets.items() if isinstance(presets, dict) else ()
    return [key for key, entry in entries if isinstance(entry, dict) and "name" not in entry]


def marked_as_imported(preset: Preset) -> Preset:
    speakers = map(Speaker, LANGUAGES)
    names = {each.language: each.say("lacking.imported_name", name=each.words(preset.name)) for each in speakers}
    return replace(preset, name=names)


def read(file: Path) -> bytes:
    """Return the file's bytes, or none if it does not exist. Raises `UserError`."""
    try:
        with file.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise UserError(f"Cannot read {file} ({error.strerror}): make it a readable file.") from None


def parse(content: bytes) -> dict[str, Any]:
    """Decode a house-rules file. Raises `BadData`."""
    if len(content) > MOST_BYTES:
        raise BadData("", "it is over 1 MiB; keep only what you change")
    try:
        overrides = load_toml(content.decode("utf-8-sig"))
    except BadData:
        raise
    except UnicodeDecodeError:
        raise BadData("", "it is not UTF-8 text; save it again as UTF-8") from None
    except ValueError as error:  # also what an integer of thousands of digits raises
        raise BadData("", f"it is not valid TOML: {error}") from None
    except RecursionError:
        raise BadData("", "its lists or tables nest too deeply; flatten them") from None
    for section in ("weapons", "shields", "natural", "presets"):
        entries = overrides.get(section)
        for entry in entries.values() if isinstance(entries, dict) else ():
            if isinstance(entry, dict) and isinstance(name := entry.get("name"), str):
                entry["name"] = {"en": name, "fr": name}
    return overrides


def proofread(overrides: dict[str, Any], rulebook: Rulebook) -> None:
    """Check for values of the right type that would not play as meant. Raises `BadData`."""
    # A preset may have skills that no rule reads, so only a near miss is refused.
    for key, preset in overrides.get("presets", {}).items():
        for skill in preset.get("skills", ()):
            if not rulebook.knows_skill(skill) and nearest(skill, rulebook.skills):
                raise unknown("skill", skill, rulebook.skills, f"presets.{key}.skills")
    ranges = {f"weapons.{key}.ranges": weapon.ranges for key, weapon in rulebook.weapons.items()}
    for path, bands in (ranges | {"missiles.axe_ranges": rulebook.rulings.missiles.axe_ranges}).items():
        if any(near.upto >= far.upto for near, far in pairwise(bands)):
            raise BadData(path, "list the bands from the nearest to the farthest")
    for section, ladder in LADDERS.items():
        rulings = getattr(rulebook.rulings, section)
        for lower, higher in pairwise(ladder):
            if (low := getattr(rulings, lower)) > (high := getattr(rulings, higher)):
                raise BadData(section, f"{lower} ({low:g}) cannot be above {higher} ({high:g}); change one of them")
    if not rulebook.natural["hands"].short:
        raise BadData("natural.hands.length", f"bare hands must stay shorter than {SHORT}")
    for part, harm in overrides.get("grappling", {}).get("broken", {}).items():
        for key, value in harm.items():
            if isinstance(value, int) and not 0 <= (-value if key == "penalty" else value) <= 1000:
                bounds = "-1000 to 0" if key == "penalty" else "0 to 1000"
                raise BadData(f"grappling.broken.{part}.{key}", f"expected a number from {bounds}")


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one looks like a misspelling of."""
    return next(iter(difflib.get_close_matches(name.lower()[:60], known, n=1, cutoff=0.8)), None)


def explain(error: BadData) -> str:
    """The error, or the slip that it most likely comes from: a line under the wrong heading, or a misspelt id."""
    section, _, key = error.path.rpartition(".")
    if error.problem.startswith("unknown key") and (not section or section in data("rulings")):
        homes = [f"[{name}]" for name, keys in data("rulings").items() if key in keys]
        if homes:
            return f'{error.path}: unknown key "{key}"; it belongs under {" or ".join(homes)}.'
    incomplete = error.problem.startswith("missing the key") and section in ("weapons", "shields", "presets")
    if incomplete and (meant := nearest(key, data(section)[section])):
        kind, lacking = section.removesuffix("s"), error.problem.removeprefix("missing ")
        return f'{error.path}: unknown {kind} "{key}"; did you mean "{meant}"? A new one needs {lacking}.'
    return f"{error}{'' if error.problem.endswith('?') else '.'}"

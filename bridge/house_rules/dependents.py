"""Who depends on which weapon, shield or table: house gear and presets, imported sheets, and fighters in play."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bridge.house_rules.library import FILE_NAME, RulebookLoader
from bridge.roster.in_play import StoredSheet, sheets_in_play
from bridge.roster.store import roster_file
from bridge.text import Speaker
from rules_core.book.needs import Need, Needed, gear_needs, preferred_tables, sheet_needs, weapon_needs

MOST_NAMED = 12


class Dependency(NamedTuple):
    """One weapon, shield or table, and all who name it."""

    kind: Needed
    name: str
    dependents: list[str]

    @property
    def message_key(self) -> str:
        """The message that says that it is missing, and how to mend that."""
        return f"lacking.{self.kind.replace(' ', '_')}"

    @property
    def listed(self) -> str:
        more = len(self.dependents) - MOST_NAMED
        return ", ".join(self.dependents[:MOST_NAMED]) + (f", … (+{more})" if more > 0 else "")


def dependencies(
    loader: RulebookLoader, data_dir: Path, *, preferred: bool = False, world: str | None = None
) -> list[Dependency]:
    """Return all that is named by id; with `preferred`, the tables that have a stand-in too. Raises `UserError`."""
    found: dict[tuple[Needed, str], dict[str, None]] = {}
    for who, needs in dependents(loader, data_dir, preferred, world):
        for need in needs:
            found.setdefault((need.kind, need.name), {})[who] = None
    return [Dependency(kind, name, list(named)) for (kind, name), named in found.items()]


def dependents(
    loader: RulebookLoader, data_dir: Path, preferred: bool, world: str | None
) -> Iterator[tuple[str, Iterable[Need]]]:
    book, speaker = loader.rulebook(), Speaker()
    for path, weapon in book.arms():
        yield f"{path} ({FILE_NAME})", weapon_needs(weapon)
    house = loader.overrides.get("presets", ())
    sheets = [StoredSheet(f"presets.{key} ({FILE_NAME})", book.presets[key].sheet) for key in house]
    roster = roster_file(data_dir).name
    sheets += [StoredSheet(f"{speaker.words(each.name)} ({roster})", each.sheet) for each in loader.roster.values()]
    for who, sheet, kit, _ in (*sheets, *sheets_in_play(data_dir, world)):
        yield who, (*sheet_needs(sheet), *gear_needs(kit), *(preferred_tables(sheet) if preferred else ()))
        # A fighter needs the tables of what it holds.
        held = (book.weapons.get(need.name) or book.shields.get(need.name) for need in gear_needs(kit))
        yield who, (need for weapon in held if weapon for need in weapon_needs(weapon))


def lacking(loader: RulebookLoader, data_dir: Path, world: str | None = None) -> list[Dependency]:
    """Return what is named and is not in the rulebook, for all worlds' fighters or for one's. Raises `UserError`."""
    book = loader.rulebook()
    return [each for each in dependencies(loader, data_dir, world=world) if each.name not in book.known(each.kind)]


def in_words(missing: Iterable[Dependency], speaker: Speaker) -> list[str]:
    return [speaker.say(each.message_key, name=each.name, dependents=each.listed) for each in missing]


def shared_ids(loader: RulebookLoader, speaker: Speaker) -> list[str]:
    """Return a sentence for each imported sheet whose id a house preset has too."""
    return [speaker.say("lacking.shared_id", preset=key, other=other) for key, other in loader.moved.items()]

"""The sheets in the daemon's journal: the tokens', and those of linked actors that have no token just now."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from bridge.files.cells import prose
from bridge.roster.reading import LONGEST_NAME, key_of
from bridge.storage.journal import FILE, Journal
from bridge.storage.store import Store
from bridge.text import Speaker
from rules_core.book.gear import Preset
from rules_core.state.entering import with_wounds_written
from rules_core.state.fighter import Fighter, Kit
from rules_core.state.sheet import Sheet
from rules_core.state.wounds import Wounds


class StoredSheet(NamedTuple):
    """A sheet, whose it is, and the gear that it has now if it is in a fight, and its wounds."""

    name: str
    sheet: Sheet
    kit: Kit = Kit()
    wounds: Wounds = Wounds()


class ActorSheet(Struct):
    """What a roster needs of a linked actor's stored character."""

    sheet: Sheet
    wounds: Wounds = Wounds()


class DeletedToken(Struct):
    """What a roster needs of a deleted token's stored fighter."""

    fighter: Fighter


def worlds_in(data_dir: Path, only: str | None = None) -> Iterator[Store]:
    """Yield each world's values, or `only` one's. It only reads, so a daemon may be running. Raises `UserError`."""
    if (data_dir / FILE).exists():
        with closing(Journal(data_dir, read_only=True)) as journal:
            yield from (Store(journal, world) for world in journal.worlds() if only in (None, world))


def fighters_of(store: Store) -> list[Fighter]:
    return [fighter for key in store.under("fighter/") if (fighter := store.get(key, Fighter))]


def fighters_in(data_dir: Path) -> Iterator[Fighter]:
    """Yield the fighters of every world and scene. Raises `UserError`."""
    for store in worlds_in(data_dir):
        yield from fighters_of(store)


def sheets_in_play(data_dir: Path, world: str | None = None) -> Iterator[StoredSheet]:
    """Yield every fighter's sheet, and every linked actor's that no fighter has. Raises `UserError`."""
    for store in worlds_in(data_dir, world):
        fighters = fighters_of(store)
        yield from (StoredSheet(each.name or each.id, each.sheet, each.kit, each.wounds) for each in fighters)
        tokens = {key.removeprefix("link/"): store.get(key, str) for key in store.under("link/")}
        for key in store.under("actor/"):
            actor, character = key.removeprefix("actor/"), store.get(key, ActorSheet)
            name = name_on(store, [token for token, its in tokens.items() if its == actor])
            # An older Estoc stored no links, so only its sheet can tell whether a fighter is this character.
            if character and not any(each.sheet == character.sheet and name in ("", each.name) for each in fighters):
                yield StoredSheet(name or actor, character.sheet, wounds=character.wounds)


def name_on(store: Store, tokens: list[str]) -> str:
    """Return the name that one of these tokens has, or had when it was deleted."""
    present = (store.get(f"fighter/{token}", Fighter) for token in tokens)
    deleted = (each.fighter for token in tokens if (each := store.get(f"departed/{token}", DeletedToken)))
    return next((fighter.name for fighter in (*present, *deleted) if fighter and fighter.name), "")


def sheets_to_export(data_dir: Path, presets: Iterable[Preset]) -> dict[str, Sheet]:
    """Return these presets' sheets and those in play, by name. Raises `UserError`."""
    return with_fighters({Speaker().words(preset.name): preset.sheet for preset in presets}, data_dir)


def with_fighters(sheets: dict[str, Sheet], data_dir: Path) -> dict[str, Sheet]:
    """Return these sheets and those in play, with their wounds. Namesakes that differ are numbered.

    One in play takes the place of the sheet that it was given, since its wounds are the later news.
    """
    found = {key_of(name): (name, sheet) for name, sheet in sheets.items()}
    unplayed = set(found)
    for whose, unhurt, _, wounds in sheets_in_play(data_dir):
        name = first = prose(whose)[: LONGEST_NAME - 10]
        sheet, count = with_wounds_written(unhurt, wounds), 1
        while (there := found.get(key := key_of(name))) and there[1] != sheet:
            if key in unplayed and with_wounds_written(there[1], wounds) == sheet:
                break
            count += 1
            name = f"{first} ({count})"
        found[key] = there[0] if there else name, sheet
        unplayed.discard(key)
    return dict(found.values())

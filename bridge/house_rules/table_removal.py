"""Removing imported tables, and who would miss them."""

from collections.abc import Iterable
from pathlib import Path

from bridge.errors import UserError
from bridge.house_rules.dependents import dependencies
from bridge.house_rules.library import RulebookLoader
from bridge.tables import store
from bridge.tables.shelf import Key, keys_of
from bridge.text import Speaker
from rules_core import Rulebook

KINDS = {"attack table": "attack", "critical type": "critical"}


def needs_of(keys: Iterable[Key], data_dir: Path, speaker: Speaker) -> list[str]:
    """Return a sentence for each table that is needed and has no built-in one, or one to say that this is unknown."""
    built_in = keys_of(Rulebook.standard())
    missed = [key for key in keys if key not in built_in and is_readable(key, data_dir)]
    if not missed:
        return []
    loader = RulebookLoader(data_dir)
    try:
        loader.playable()
        found = dependencies(loader, data_dir, preferred=True)
    except UserError as error:
        return [speaker.say("lacking.needs_unknown", problem=str(error))]
    return [
        speaker.say("lacking.needed_by", table=f"{KINDS[each.kind]}/{each.name}", dependents=each.listed)
        for each in found
        if (KINDS.get(each.kind), each.name) in missed
    ]


def is_readable(key: Key, data_dir: Path) -> bool:
    """Whether a stored table can be played. One that cannot is of use to nobody."""
    try:
        store.read(data_dir, *key)
    except UserError:
        return False
    return True


def remove_tables(keys: Iterable[Key], data_dir: Path) -> None:
    """Remove these tables, and tell a running daemon. Raises `UserError`."""
    try:
        for key in keys:
            store.remove(data_dir, *key)
    finally:
        store.announce(data_dir)

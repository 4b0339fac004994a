"""The sheets of the tokens in the daemon's journal."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from bridge.files.cells import prose
from bridge.roster.reading import LONGEST_NAME, key_of
from bridge.storage.journal import FILE, Journal
from bridge.storage.store import Store
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Sheet


def fighters_in(data_dir: Path) -> Iterator[Fighter]:
    """Yield the fighters of every world and scene. It only reads, so a daemon may be running. Raises `UserError`."""
    if (data_dir / FILE).exists():
        with closing(Journal(data_dir, read_only=True)) as journal:
            for store in (Store(journal, world) for world in journal.worlds()):
                yield from filter(None, (store.get(key, Fighter) for key in store.under("fighter/")))


def with_fighters(sheets: dict[str, Sheet], data_dir: Path) -> dict[str, Sheet]:
    """Return these sheets and the tokens'. Those that share a name and a sheet count once; others are numbered."""
    found = {key_of(name): (name, sheet) for name, sheet in sheets.items()}
    for fighter in fighters_in(data_dir):
        name = first = prose(fighter.name or fighter.id)[: LONGEST_NAME - 10]
        count = 1
        while replace(found.setdefault(key_of(name), (name, fighter.sheet))[1], hits_lost=0) != fighter.sheet:
            count += 1
            name = f"{first} ({count})"
    return dict(found.values())

"""`estoc doctor --repair`: a new journal of all that is sound in a damaged one."""

import time
from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import DecodeError, Raw, Struct
from msgspec.structs import replace

from bridge.errors import UserError
from bridge.install.journal_check import changes_of, check_journal, steps_of, value_of
from bridge.play.state.scene import SceneLog
from bridge.play.state.steps import Step, StepId
from bridge.play.state.world import HEAD
from bridge.protocol.outbound import Delivery
from bridge.storage import backup, journal, lock
from bridge.storage.database import Damaged
from bridge.storage.entries import JournalEntry
from bridge.storage.migrations import VERSION
from bridge.storage.salvage import Salvage, write_journal
from bridge.storage.snapshot import Snapshot
from bridge.storage.store import encode
from rules_core.state.fighter import Fighter

UNREADABLE = DecodeError, UnicodeDecodeError, TypeError


def repair(folder: Path) -> list[str]:
    """Put a new journal in place of a damaged one, which is set aside, and say what was lost. Raises `UserError`."""
    file = folder / journal.FILE
    with suppress(Damaged):
        check_journal(file)
        return ["The journal is sound: there is nothing to repair."]
    try:
        with lock.sole_use(folder), TemporaryDirectory(prefix=".estoc-", dir=folder) as scratch:
            rebuilt, new = RebuiltJournal(file), Path(scratch, journal.FILE)
            write_journal(new, rebuilt.entries())
            check_journal(new)
            aside = backup.fresh_folder(folder, time.strftime(f"{backup.BEFORE_REPAIR}%Y-%m-%d-%H%M%S"))
            for each in (file, *folder.glob(f"{journal.FILE}-*")):
                with suppress(FileNotFoundError):
                    each.rename(aside / each.name)
            new.rename(file)
    except OSError as error:
        raise UserError(f"Cannot repair {file} ({error.strerror}): check that you may write there.") from None
    return [*rebuilt.report(), f"The damaged journal is in {aside}, as it was."]


class RebuiltJournal:
    """The entries of a repaired journal. They keep their numbers, by which steps know each other."""

    def __init__(self, file: Path) -> None:
        self._file, self._salvage = file, Salvage(file)
        self._sound = {id: entry for id, entry in sorted(self._salvage.entries.items()) if self._readable(entry)}
        self._lost = [id for id in range(1, self._salvage.last + 1) if id not in self._sound]
        self._state, self._doubted = Snapshot(), list[str]()
        snapshot = self._salvage.snapshot
        for entry in self._sound.values():
            if entry.id <= snapshot.entry:
                self._state.apply(entry)
        self._covered = 0  # the state is right up to this entry, whichever were lost
        if self._lost and self._lost[0] <= snapshot.entry:
            with suppress(*UNREADABLE):
                self._decoded(snapshot)
                self._state, self._covered = snapshot, snapshot.entry
        elif not self._salvage.checked:
            self._doubted = sorted({key for (_, key), _ in snapshot.values.items() ^ self._state.values.items()})
        for entry in [each for each in self._sound.values() if each.id > self._state.entry]:
            self._state.apply(entry)

    def entries(self) -> Iterator[JournalEntry]:
        """Yield the sound entries and a blank for each lost one, then one for each world that must be put right."""
        written, last = Snapshot(), self._salvage.last
        for id in range(1, last + 1):
            entry = self._mended(self._sound[id]) if id in self._sound else new_entry(id, None, {})
            written.apply(entry)
            yield entry
        found = self._decoded(written)
        right = self._decoded(self._state)
        for world in found | right:
            wanted, there = self._consistent(right.get(world, {})), found.get(world, {})
            changes = {key: wanted.get(key) for key in sorted(wanted | there) if wanted.get(key) != there.get(key)}
            if (head := wanted.get(HEAD)) and head.entry not in self._sound:
                last += 1
                entry = new_entry(last, world, changes | {HEAD: replace(head, entry=last)})
                yield entry._replace(mark=head.mark, delivery=encode(Delivery(head.seq, head.mark)))
            elif changes:
                last += 1
                yield new_entry(last, world, changes)

    def report(self) -> Iterator[str]:
        yield f"Entries saved in a new journal: {len(self._sound):,} of {self._salvage.last:,}."
        for _, pairs in groupby(enumerate(self._lost), lambda pair: pair[1] - pair[0]):
            ids = [id for _, id in pairs]
            yield self._loss(ids[0], ids[-1])
        if self._doubted:
            yield f"Two stored copies of {', '.join(self._doubted)} differed, and the entries' was kept: check it."
        if self._lost:
            yield "If Foundry says that the world is out of step, choose to update it."
        elif not self._doubted:
            yield "Nothing was lost."

    def _loss(self, first: int, last: int) -> str:
        which = f"entry {first}" if first == last else f"entries {first} to {last}"
        if before := self._sound.get(first - 1):
            which += time.strftime(", played after %Y-%m-%d %H:%M:%S", time.localtime(before.time))
        if last <= self._covered:
            return f"Lost: {which}. Every fighter is as it should be, but undo stops there."
        return f"Lost: {which}. Undo stops there, and what changed only then is as it was before: check the fighters."

    def _readable(self, entry: JournalEntry) -> bool:
        try:
            entry.check()
            steps_of(entry, self._file)
            dict(changes_of(entry, self._file))
        except UNREADABLE:
            return False
        return True

    def _decoded(self, snapshot: Snapshot) -> dict[str, dict[str, Any]]:
        worlds: dict[str, dict[str, Any]] = {}
        for (world, key), (value, version) in snapshot.values.items():
            worlds.setdefault(world, {})[key] = value_of(key, Raw(value), version, self._file)
        return worlds

    def _mended(self, entry: JournalEntry) -> JournalEntry:
        """Return an entry of today's version, which leads to no lost step."""
        changes = {key: cut_off(value, self._sound) for key, value in changes_of(entry, self._file)}
        steps = [cut_off(step, self._sound) for step in steps_of(entry, self._file)]
        return entry._replace(version=VERSION, changes=encode(changes), steps=encode(steps))

    def _consistent(self, values: dict[str, Any]) -> dict[str, Any]:
        """Return a world's values with no tie to a step or a fighter that was lost."""
        scenes: dict[str, set[str]] = {}
        for key, value in values.items():
            if isinstance(value, Fighter):
                scenes.setdefault(key.split("/")[1], set()).add(value.id)
        return {
            key: value.tied_only_to(scenes[key.split("/")[1]])
            if isinstance(value, Fighter) and self._lost
            else cut_off(value, self._sound)
            for key, value in values.items()
        }


def new_entry(id: int, world: str | None, changes: dict[str, Any]) -> JournalEntry:
    return JournalEntry(
        id, world, int(time.time()), None, None, None, VERSION, None, None, encode(changes), b"[]", None
    )


def cut_off(value: Struct | None, sound: Container[int]) -> Struct | None:
    """Return a stored value without its links to steps that are in no sound entry."""

    def kept(id: StepId | None) -> StepId | None:
        return id if id and id[0] in sound else None

    match value:
        case Step(parent=parent):
            closed = {key: id for key, id in value.closed.items() if kept(id)}
            joined = value.joined and bool(kept(parent))
            return replace(value, parent=kept(parent), opening=kept(value.opening), closed=closed, joined=joined)
        case SceneLog():
            return replace(
                value,
                top=kept(value.top),
                opening=kept(value.opening),
                undone=value.undone if all(map(kept, value.undone)) else [],
                live={key: id for key, id in value.live.items() if kept(id)},
                waiting={key: each for key, each in value.waiting.items() if each.amends == kept(each.amends)},
            )
    return value

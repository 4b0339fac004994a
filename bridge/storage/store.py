"""A world's stored values, and the changes that wait for the next commit."""

from functools import lru_cache
from typing import TypeVar, cast

from msgspec import DecodeError, Raw, json

from bridge.pausing import allow_pauses
from bridge.storage.database import Damaged
from bridge.storage.journal import GONE, Journal, Receipt, Values, overlay
from bridge.storage.versions import decoded

T = TypeVar("T")

encode = json.Encoder().encode


class Store:
    """One world's values by key, all of today's version. Reads see what was put, committed or not."""

    def __init__(self, journal: Journal, world: str) -> None:
        self.journal, self.world = journal, world
        self._values = journal.values(world)
        self._changes: Values = {}
        self._steps: list[object] = []
        self._stored_steps = lru_cache(maxsize=4)(journal.steps)  # an entry may hold thousands, read one by one

    @property
    def changed(self) -> bool:
        return bool(self._changes)

    @property
    def values(self) -> Values:
        """The values that are committed."""
        return self._values

    def get(self, key: str, kind: type[T]) -> T | None:
        value = self._changes.get(key) or self._values.get(key, GONE)
        return None if value == GONE else self._decode(value, kind)

    def under(self, prefix: str) -> list[str]:
        """Return the committed keys that begin with `prefix`."""
        return [key for key in self._values if key.startswith(prefix)]

    def put(self, key: str, value: object) -> None:
        """Set a value, for the next commit. None deletes it."""
        encoded = Raw(encode(value))
        if encoded == self._values.get(key, GONE):
            self._changes.pop(key, None)
        else:
            self._changes[key] = encoded

    def replace_all(self, values: Values) -> None:
        """Make these the only values, for the next commit."""
        for key in self._values.keys() | values.keys():
            self.put(key, values.get(key))

    def next_step_id(self) -> tuple[int, int]:
        allow_pauses(False)  # or another world could take the entry that the id names
        return self.journal.next_id, len(self._steps)

    def add_step(self, step: object) -> None:
        self._steps.append(step)

    def step(self, id: tuple[int, int], kind: type[T]) -> T:
        entry, index = id
        if entry == self.journal.next_id:
            return cast(T, self._steps[index])
        return self._decode(self._stored_steps(entry)[index], kind)

    def commit(self, receipt: Receipt | None, mark: str | None, delivery: bytes | None) -> None:
        self.journal.append(self.world, self._changes, encode(self._steps), receipt, mark, delivery)
        overlay(self._values, self._changes)
        self.roll_back()

    def roll_back(self) -> None:
        self._changes, self._steps = {}, []

    def _decode(self, value: Raw | bytes, kind: type[T]) -> T:
        try:
            return decoded(value, kind, self.journal.file)
        except DecodeError as error:
            raise Damaged(self.journal.file) from error

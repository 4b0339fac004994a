"""Where dice come from. The rules ask for each die by the name of its roll."""

import hashlib
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Protocol

from rules_core.messages import Interrupted, Question


class Dice(Protocol):
    def roll(self, name: str, sides: int, by: str | None) -> int:
        """Roll one die. `by` is the fighter whose player would throw it, or None if only the GM may see it."""


class BadDie(ValueError):
    """A given value is not on the die."""

    def __init__(self, name: str, value: int, sides: int) -> None:
        super().__init__(f"{name}: {value} is not on a d{sides}")
        self.name, self.value, self.sides = name, value, sides


class RandomDice:
    """Dice from the system's random source, or from the generator given."""

    def __init__(self, source: random.Random | None = None) -> None:
        self._random = (source or random.SystemRandom()).random

    def roll(self, name: str, sides: int, by: str | None) -> int:
        return int(self._random() * sides) + 1


class SeededDice:
    """Derived from seed, step and name, so that one more roll in a step leaves the others as they were."""

    def __init__(self, seed: int, step: int | str = 0) -> None:
        self._prefix = f"{seed}/{step}/"
        self._rolled: Counter[str] = Counter()

    def roll(self, name: str, sides: int, by: str | None) -> int:
        self._rolled[name] += 1
        digest = hashlib.blake2b(f"{self._prefix}{name}/{self._rolled[name]}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1


class RealDice:
    """Thrown on the table: each die of these fighters is a question, and the others come from `rest`."""

    def __init__(self, fighters: frozenset[str], rest: Dice) -> None:
        self._fighters, self._rest = fighters, rest

    def roll(self, name: str, sides: int, by: str | None) -> int:
        if by is not None and by in self._fighters:
            raise Interrupted(Question("die", name, "die", {"who": by, "roll": name, "sides": sides}, (), sides, by))
        return self._rest.roll(name, sides, by)


class GivenDice:
    """The values given for each name, in order, then those of `rest`. `used` records them all."""

    def __init__(self, given: Mapping[str, Sequence[int]], rest: Dice) -> None:
        self._given, self._rest = given, rest
        self.used: dict[str, list[int]] = {}

    def roll(self, name: str, sides: int, by: str | None) -> int:
        given = self._given[name][len(self.used.get(name, ())) :] if name in self._given else ()
        value = given[0] if given else self._rest.roll(name, sides, by)
        if not 1 <= value <= sides:
            raise BadDie(name, value, sides)
        self.used.setdefault(name, []).append(value)
        return value

    def leftovers(self) -> dict[str, Sequence[int]]:
        rest = {name: values[len(self.used.get(name, ())) :] for name, values in self._given.items()}
        return {name: values for name, values in rest.items() if values}

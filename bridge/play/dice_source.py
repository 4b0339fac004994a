"""Where the daemon's dice come from."""

from rules_core.actions.action import Action
from rules_core.dice import Dice, RandomDice, SeededDice
from rules_core.outcome import Done


class DiceSource:
    """Gives each resolution its dice, and is told of each action that is applied."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed, self._random = seed, RandomDice()

    def dice(self, throw: int) -> Dice:
        """Return one resolution's dice. With a seed they depend on `throw` alone, so a crash changes none."""
        return self._random if self._seed is None else SeededDice(self._seed, throw)

    def witness(self, action: Action, done: Done) -> None:
        """Take note of an action that is applied. Only a recording does."""

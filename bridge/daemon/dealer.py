"""Where the daemon's dice come from, and who is told of what happens."""

from rules_core.actions.action import Action
from rules_core.dice import Dice, RandomDice, SeededDice
from rules_core.outcome import Done


class Dealer:
    def __init__(self, seed: int | None = None) -> None:
        self._seed, self._random = seed, RandomDice()

    def dice(self, throw: int) -> Dice:
        """For one resolution. With a seed they depend on `throw` alone, so a crash or a refusal changes none."""
        return self._random if self._seed is None else SeededDice(self._seed, throw)

    def witness(self, action: Action, done: Done) -> None:
        """Called for each action that is applied."""

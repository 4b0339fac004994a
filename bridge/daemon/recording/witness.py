"""What a recording keeps of the dice and of the actions applied."""

from collections.abc import Iterator
from typing import Any

from bridge.play.dice_source import DiceSource
from rules_core.actions.action import Action
from rules_core.dice import Dice
from rules_core.ledger import Roll
from rules_core.outcome import Done
from rules_core.state.fighter import Fighter


class Witness(DiceSource):
    """A source of dice that notes what one message brings about. It deals those `given` before its own."""

    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self.begin({})

    def begin(self, given: dict[str, list[int]]) -> None:
        self._given: dict[str, Iterator[int]] = {name: iter(values) for name, values in given.items()}
        self.dealt: dict[str, list[int]] = {}
        self.steps: list[dict[str, Any]] = []

    def dice(self, throw: int) -> Dice:
        self._own = super().dice(throw)
        return self

    def roll(self, name: str, sides: int, by: str | None) -> int:
        value = next(self._given.get(name, iter(())), 0)
        if not 1 <= value <= sides:
            value = self._own.roll(name, sides, by)
        self.dealt.setdefault(name, []).append(value)
        return value

    def witness(self, action: Action, done: Done) -> None:
        fighters = {key: state(done.encounter.fighters.get(key)) for key in done.changed}
        self.steps.append({"do": action.verb, "rolls": list(map(ledger, done.rolls)), "fighters": fighters})


def ledger(roll: Roll) -> dict[str, Any]:
    lines = [{"rule": line.rule, "value": line.value} for line in roll.lines]
    return {"name": roll.name, "dice": list(roll.dice), "lines": lines, "total": roll.total, "needed": roll.needed}


def state(fighter: Fighter | None) -> dict[str, Any] | None:
    if fighter is None:
        return None
    return {"hits": fighter.hits, "conditions": fighter.all_conditions(), "weapon": fighter.kit.weapon}

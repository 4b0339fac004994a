"""EXP-1: what a fight's tallies are worth in experience."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rules_core.actions.action import Action
from rules_core.book.rulebook import Rulebook
from rules_core.book.rulings import Experience
from rules_core.messages import Event
from rules_core.outcome import Done
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.tally import Merit, tallies


class Earnings(NamedTuple):
    """A fighter's experience from one fight, by what earned it."""

    hits: int = 0
    criticals: int = 0
    foes: int = 0

    @property
    def total(self) -> int:
        return self.hits + self.criticals + self.foes

    def plus(self, other: "Earnings") -> "Earnings":
        return Earnings(self.hits + other.hits, self.criticals + other.criticals, self.foes + other.foes)


def earnings(fighter: Fighter, merit: Merit, fighters: Mapping[str, Fighter], ruling: Experience) -> Earnings:
    """Return what a fighter's merit is worth. Harm done to one's own side is worth nothing."""

    def is_foe(key: str) -> bool:
        return key in fighters and fighters[key].side != fighter.side

    def level(key: str) -> int:
        return fighters[key].sheet.level

    dealt = sum(hits for key, hits in merit.hits_on.items() if is_foe(key))
    severities = sum(
        count * level(key) * weight(severity) for (key, severity), count in merit.criticals_on.items() if is_foe(key)
    )
    gaps = (level(key) - fighter.sheet.level for key in merit.put_out if is_foe(key))
    return Earnings(
        ruling.hit * max(0, dealt + merit.hits_taken),
        ruling.critical * severities,
        sum(max(0, ruling.foe + ruling.per_level * gap) for gap in gaps),
    )


def weight(severity: str) -> int:
    """Return 1 for an A, 2 for a B, and so on. A column that is no letter counts as an A."""
    return ord(severity) - ord("A") + 1 if len(severity) == 1 and "A" <= severity <= "J" else 1


def shared(points: Mapping[str, int]) -> dict[str, int]:
    """Return the same total in equal shares. The odd points go to those who earned most."""
    share, odd = divmod(sum(points.values()), len(points) or 1)
    return {key: share + (rank < odd) for rank, key in enumerate(sorted(points, key=lambda key: -points[key]))}


def can_learn(fighter: Fighter) -> bool:
    return not (fighter.sheet.horse or fighter.wounds.dead)


class FinishedAction(NamedTuple):
    """A finished action, as the tallies read it."""

    action: Action
    events: tuple[Event, ...]
    before: Mapping[str, Fighter | None]
    after: Mapping[str, Fighter | None]

    @classmethod
    def of(cls, before: Encounter, action: Action, done: Done) -> "FinishedAction":
        was, now = ({key: each.fighters.get(key) for key in done.changed} for each in (before, done.encounter))
        return cls(action, done.events, was, now)


def experience_earned(fight: Iterable[tuple[Encounter, Action, Done]], rulebook: Rulebook) -> dict[str, int]:
    """Return the points that each survivor has earned and not been awarded.

    Give each action of the fight in order, with the encounter before it and its outcome.
    """
    if not (steps := list(fight)):
        return {}
    played, present = [FinishedAction.of(*step) for step in steps], steps[-1][2].encounter.fighters
    everyone = {key: fighter for each in played for key, fighter in each.before.items() if fighter} | present
    earned = {
        key: earnings(present[key], tally.merit, everyone, rulebook.rulings.experience).total
        for key, tally in tallies(played).items()
        if key in present and can_learn(present[key])
    }
    return {key: points for key, points in earned.items() if points}

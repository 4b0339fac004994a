"""What the report needs of a fight's actions, summed as they come."""

from bridge.views.context import PastAction
from rules_core import Action
from rules_core.tally import Scorer


class Scoresheet:
    """A fight so far. It goes on from an `earlier` one, which it leaves as it is."""

    def __init__(self, earlier: "Scoresheet | None" = None) -> None:
        self.scorer: Scorer = Scorer(earlier.scorer if earlier else None)
        self.deeds: set[tuple[str, str | None]] = set(earlier.deeds if earlier else ())  # who rolled, against whom
        self.changed: set[str] = set(earlier.changed if earlier else ())
        self.rounds: int = earlier.rounds if earlier else 0
        self.last: Action | None = earlier.last if earlier else None

    def enter(self, past: PastAction) -> None:
        self.scorer.enter(past)
        if past.rolls:
            self.deeds.add((past.action.by, past.action.target))
        self.changed.update(past.before)
        self.rounds, self.last = max(self.rounds, past.round), past.action

"""A fighter is taken off the scene."""

from rules_core.actions.action import find
from rules_core.actions.ruling import Ruling
from rules_core.effects.ties import break_away, unseat
from rules_core.fight import Fight


class Leave(Ruling, frozen=True):
    """Take a fighter out of the encounter. It frees its grips; a rider whose mount leaves is on foot, unhurt."""

    from_scene = True
    needs_actor = True

    def check(self, fight: Fight) -> None:
        find(fight, self.by)

    def apply(self, fight: Fight) -> None:
        break_away(fight, self.by)
        unseat(fight, fight[self.by].rider or self.by)
        fight.remove(self.by)

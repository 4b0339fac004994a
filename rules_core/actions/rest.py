"""INJ-3: hours or days of rest."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from rules_core.actions.action import find
from rules_core.actions.ruling import Ruling
from rules_core.chapters.exhaustion import after_rest
from rules_core.chapters.healing import cannot_rest, rested
from rules_core.effects.harm import come_round, set_wounds
from rules_core.fight import Fight, refusal
from rules_core.state.fighter import Fighter
from rules_core.state.value import Hours
from rules_core.state.wounds import minutes_in


class Rest(Ruling, frozen=True):
    """Let `hours` and `days` pass for `by`, or else for everyone. Hits come back slower to the `active`."""

    hours: Hours | None = None
    days: Annotated[float, Meta(gt=0, le=3650)] | None = None
    active: bool = False

    @property
    def minutes(self) -> int:
        return minutes_in((self.hours or 0) + 24 * (self.days or 0))

    def resting(self, fight: Fight) -> list[Fighter]:
        named = self.by or self.target
        return [each for each in ([find(fight, named)] if named else fight.fighters.values()) if not each.wounds.dead]

    def check(self, fight: Fight) -> None:
        if self.minutes <= 0:
            raise refusal("INJ-3", "no_duration")
        fight.require(not fight.round, "INJ-3", "still_fighting")
        ailing = [each.name or each.id for each in self.resting(fight) if cannot_rest(each.wounds)]
        fight.require(not ailing, "INJ-3", "cannot_rest", names=", ".join(ailing))

    def apply(self, fight: Fight) -> None:
        minutes = self.minutes
        if self.hours:
            fight.tell("INJ-3", "hours_pass", hours=self.hours + 24 * (self.days or 0))
        else:
            fight.tell("INJ-3", "days_pass", days=self.days or 0)
        for fighter in self.resting(fight):
            was, key = fighter.wounds, fighter.id
            now = rested(fight.rulings.recovery, was, minutes, self.active)
            if hits := was.lost - now.lost:
                fight.tell("INJ-3", "regains_hits", who=key, hits=hits)
            if healed := len(was.injuries) - len(now.injuries):
                fight.tell("INJ-3", "injuries_heal", who=key, count=healed)
            set_wounds(fight, key, now)
            if any(astuple(fighter.fatigue)):
                fight.change(key, fatigue=after_rest(fight, fighter.fatigue, minutes))
            if not now.rounds_of("senseless"):
                come_round(fight, key)

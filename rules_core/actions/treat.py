"""INJ-2: ten minutes' care for one injury, out of a fight."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules_core.actions.action import Options, Solo, find
from rules_core.chances.plans import Odds, reaches_total
from rules_core.chapters.healing import can_be_treated, gravity
from rules_core.chapters.rolls import static_manoeuvre
from rules_core.effects.harm import come_round, set_wounds
from rules_core.effects.rolling import roll
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line
from rules_core.plans import ManoeuvreRoll, Plan
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.state.wounds import Effect


def treatable(patient: Fighter) -> list[int]:
    """Return the numbers, from 1, of the injuries that can be treated today: the bloodiest, then the worst, first."""
    injuries = dict(enumerate(patient.wounds.injuries, 1))
    numbers = [number for number, injury in injuries.items() if can_be_treated(injury)]
    return sorted(numbers, key=lambda n: (-injuries[n].bleeding, not injuries[n].useless, injuries[n].value))


class Treat(Solo[ManoeuvreRoll], frozen=True):
    """Treat an injury of the target's, or else one's own. `injury` counts from 1; by default it is the most urgent."""

    injury: Annotated[int, Meta(ge=1, le=1000)] | None = None

    shown_as = None

    @property
    def patient(self) -> str:
        return self.target or self.by

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        return self.by, self.target

    def chosen(self, fight: Fight) -> Effect:
        patient = find(fight, self.patient)
        if not (injuries := patient.wounds.injuries):
            raise refusal("INJ-2", "not_injured", who=patient.id)
        untreated = (number for number, each in enumerate(injuries, 1) if not each.healing.treated)
        number = self.injury or next(iter(treatable(patient)), None) or next(untreated, 1)
        if number > len(injuries):
            raise refusal("INJ-2", "no_such_injury", who=patient.id, count=len(injuries))
        return injuries[number - 1]

    def check(self, fight: Fight, actor: Fighter) -> None:
        who, wounds = self.patient, find(fight, self.patient).wounds
        fight.require(not fight.round, "INJ-2", "still_fighting")
        if wounds.dead:
            raise refusal("WND-2", "target_dead", foe=who)
        fight.require(not actor.in_grip, "WND-4", "in_a_grip", who=self.by)
        fight.require(not wounds.rounds_left("dying"), "INJ-2", "no_time_to_treat", who=who)
        if (injury := self.chosen(fight)).healing.treated:
            raise refusal("INJ-2", "already_treated", who=who)
        fight.require(can_be_treated(injury), "INJ-2", "tried_today", who=who)

    def plan(self, fight: Fight, actor: Fighter) -> ManoeuvreRoll:
        ruling = fight.rulings.recovery
        difficulty = ruling.difficulty[gravity(ruling, self.chosen(fight))]
        alone = Line("WND-4", "on_oneself", fight.rulings.first_aid.on_oneself if self.patient == self.by else 0)
        return static_manoeuvre(fight, actor, "manoeuvre", "first_aid", difficulty).plus(alone, self.gm_line)

    def apply(self, fight: Fight, actor: Fighter, plan: ManoeuvreRoll) -> None:
        who, injury = self.patient, self.chosen(fight)
        treated = roll(fight, plan) >= fight.rulings.recovery.treated
        healing = replace(injury.healing, treated=treated, tried_at=injury.healing.age)
        tended = replace(injury, bleeding=0 if treated else injury.bleeding, healing=healing)
        effects = list(fight[who].wounds.effects)
        effects[effects.index(injury)] = tended
        set_wounds(fight, who, replace(fight[who].wounds, effects=tuple(effects)))
        if treated:
            fight.tell("INJ-2", "treated", who=who)
        else:
            fight.tell("INJ-2", "treatment_fails", who=who)
        come_round(fight, who)

    def options(self, fight: Fight) -> Options:
        return {"injury": tuple(treatable(find(fight, self.patient)))}

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        return Odds({"success": reaches_total(plans[0], fight.rulings.recovery.treated)})

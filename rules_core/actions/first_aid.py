"""WND-4: stopping the bleeding, and bringing the senseless round (GRP-13)."""

from typing import Self

from msgspec.structs import replace

from rules_core.actions.action import Solo, find, require_reach
from rules_core.chances.plans import Odds, shares
from rules_core.chapters.haste import hurried_cost, hurried_line
from rules_core.chapters.prisoners import can_be_woken
from rules_core.chapters.rolls import static_manoeuvre
from rules_core.effects.clock import pass_round
from rules_core.effects.harm import come_round, most_lost, set_wounds
from rules_core.effects.rolling import roll
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import ManoeuvreRoll, Plan
from rules_core.state.fighter import Fighter
from rules_core.state.injuries import with_bleeding


def needs_aid(fighter: Fighter) -> bool:
    return bool(fighter.wounds.bleeding or fighter.wounds.rounds_of("fading") or can_be_woken(fighter))


class FirstAid(Solo[ManoeuvreRoll], frozen=True):
    """Give first aid on the target; with none, on oneself."""

    vies_with_parry = True

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        other = fight.fighters.get(target or "")
        return cls(by=actor.id, target=target if other and (other.side == actor.side or other.out) else None)

    def check(self, fight: Fight, actor: Fighter) -> None:
        patient = find(fight, self.target or self.by)
        fight.require(needs_aid(patient), "WND-4", "needs_no_aid", who=patient.id)
        fight.require(not actor.in_grip, "WND-4", "in_a_grip", who=self.by)
        require_reach(fight, actor, patient, 0)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return hurried_cost(fight, actor, fight.rulings.activity.first_aid)

    def plan(self, fight: Fight, actor: Fighter) -> ManoeuvreRoll:
        alone = Line("WND-4", "on_oneself", fight.rulings.first_aid.on_oneself if self.target in (None, self.by) else 0)
        return static_manoeuvre(fight, actor, "manoeuvre", "first_aid").plus(
            alone, hurried_line(fight, actor, fight.rulings.activity.first_aid), self.gm_line
        )

    def apply(self, fight: Fight, actor: Fighter, plan: ManoeuvreRoll) -> None:
        patient, ruling, total = fight[self.target or self.by], fight.rulings.first_aid, roll(fight, plan)
        wounds = patient.wounds
        stopped = min(wounds.bleeding, ruling.stops.get(plan.result(total), 0))
        saved = wounds.rounds_of("fading") and total >= ruling.stabilises
        lost = most_lost(fight, patient) if saved else wounds.lost
        set_wounds(fight, patient.id, replace(with_bleeding(wounds, wounds.bleeding - stopped), lost=lost))
        if stopped:
            fight.tell("WND-4", "bleeding_stopped", who=patient.id, stopped=stopped, left=wounds.bleeding - stopped)
        if saved:
            fight.tell("WND-4", "stabilised", who=patient.id)
        if woken := can_be_woken(patient) and total >= ruling.wakes:
            come_round(fight, patient.id)
        if not (stopped or saved or woken):
            fight.tell("WND-4", "aid_fails", who=patient.id)
        if not fight.round:
            pass_round(fight)

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the chance that it does any good."""
        (plan,), patient = plans, fight[self.target or self.by]
        ruling, bleeds, fades = (
            fight.rulings.first_aid,
            patient.wounds.bleeding > 0,
            patient.wounds.rounds_of("fading") > 0,
        )
        senseless = can_be_woken(patient)

        def read(total: int) -> str:
            helps = (bleeds and ruling.stops.get(ManoeuvreRoll.result(total))) or (fades and total >= ruling.stabilises)
            return "success" if helps or (senseless and total >= ruling.wakes) else "failure"

        return Odds(
            {"success": shares(fight.rules, ("aid", bleeds, fades, senseless), read, plan.modifier).get("success", 0.0)}
        )

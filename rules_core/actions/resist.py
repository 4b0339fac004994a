"""EFF-2: a resistance roll that the GM calls for."""

from functools import partial

from msgspec.structs import replace

from rules_core.actions.action import Ready, find
from rules_core.actions.named_effects import PutEffect
from rules_core.actions.ruling import Ruling
from rules_core.chances.plans import Odds, reaches_total
from rules_core.chapters.resistance import resistance
from rules_core.effects.rolling import roll
from rules_core.fight import Fight, refusal
from rules_core.plans import Contest, Plan
from rules_core.state.encounter import Encounter
from rules_core.state.value import Label, Level


class Resist(Ruling, frozen=True):
    """`by`, or else the target, resists an attack of this `level` and `kind`. Failing, it comes under `effect`."""

    level: Level = 1
    kind: Label = ""
    effect: PutEffect | None = None

    secret_fields = ("effect",)

    @property
    def resister(self) -> str:
        return self.by or self.target or ""

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        return (self.resister,)

    def prepare(self, fight: Fight) -> Ready:
        fighter = find(fight, self.resister)
        if fighter.wounds.dead:
            raise refusal("WND-2", "target_dead", foe=fighter.id)
        effect = self.effect and replace(self.effect, by=fighter.id, target=None)
        if effect:
            effect.check(fight)
        plan = resistance(fighter, self.kind, self.level).plus(self.gm_line)
        return Ready(partial(self.undergo, fight, plan, effect), plans=(plan,))

    def undergo(self, fight: Fight, plan: Contest, effect: PutEffect | None) -> None:
        margin, who = plan.margin(roll(fight, plan)), plan.by
        if margin >= 0:
            fight.tell("EFF-2", "resists", who=who, kind=self.kind)
        else:
            fight.tell("EFF-2", "fails_to_resist", who=who, kind=self.kind)
        secret = any(line.secret for line in plan.lines)
        fight.tell("EFF-2", "resistance_margin", secret=secret, who=who, margin=margin)
        if effect and margin < 0:
            effect.apply(fight)

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the chance that it resists."""
        (contest,) = (plan for plan in plans if isinstance(plan, Contest))
        return Odds({"success": reaches_total(contest, contest.needed)})

"""GRP-7: getting out of a grip."""

from typing import ClassVar

from rules_core.actions.action import Aimed, Group
from rules_core.chapters.exchange import Exchange, exchange
from rules_core.chapters.grappling import escape
from rules_core.effects.rolling import resists
from rules_core.effects.ties import let_go
from rules_core.fight import Fight, refusal
from rules_core.plans import Contest
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import HOLDS, Fighter


class Escape(Aimed[Contest], frozen=True):
    """Break free from every grip at once. Of several holders, the best resists (GRP-12)."""

    group: ClassVar[Group] = "grapple"
    once = "escape"
    defensive = True
    while_immobilised = True
    rank = 50
    matters_from_afar = True

    @staticmethod
    def implied_target(actor: Fighter) -> str | None:
        return max(actor.gripped_by, key=lambda holder: HOLDS.index(actor.gripped_by[holder].hold), default=None)

    def find_target(self, fight: Fight, actor: Fighter) -> Fighter:
        if (self.target or self.implied_target(actor)) not in actor.gripped_by:
            raise refusal("GRP-7", "not_gripped", who=actor.id)
        return super().find_target(fight, actor)

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        actor = encounter.fighters.get(self.by)
        return self.by, *(actor.gripped_by if actor else ())

    def meet(self, fight: Fight, actor: Fighter, target: Fighter) -> Exchange:
        def margin(found: Exchange) -> int:
            contest = escape(fight, found, ())
            return contest.margin(contest.modifier)

        holders = dict.fromkeys((target.id, *sorted(actor.gripped_by)))
        return max((exchange(fight, actor, fight[holder]) for holder in holders), key=margin)

    def cost(self, fight: Fight, found: Exchange) -> int:
        return fight.rulings.activity.grapple

    def plan(self, fight: Fight, found: Exchange) -> Contest:
        return escape(fight, found, [self.gm_line])

    def apply(self, fight: Fight, found: Exchange, plan: Contest) -> None:
        if resists(fight, plan):
            fight.tell("GRP-7", "escape_fails", who=self.by, foe=plan.by)
            return
        for holder in sorted(found.attacker.gripped_by):
            let_go(fight, holder)
            fight.tell("GRP-7", "escapes", who=self.by, foe=holder)

"""GRP-5 and GRP-8: the wrestler's throw, and the blow that may follow it."""

from typing import cast

from msgspec.structs import replace

from rules_core.actions.holds import WithGrip
from rules_core.book.gear import Weapon
from rules_core.chances.blows import ENDS_THE_ATTACK, aim, any_of
from rules_core.chances.plans import Odds, attack_odds
from rules_core.chapters.exchange import Exchange, exchange
from rules_core.chapters.grappling import throw
from rules_core.chapters.hands import has_hands_to_wrestle, in_play
from rules_core.chapters.haste import hurried_cost, hurried_line
from rules_core.chapters.melee import melee_blow, wield
from rules_core.chapters.sizes import require_held_if_bigger
from rules_core.chapters.skills import ranks
from rules_core.effects.blows import YES_OR_NO, land
from rules_core.effects.ties import let_go
from rules_core.fight import Fight
from rules_core.ledger import Line, Roll
from rules_core.plans import Blow, Plan
from rules_core.state.fighter import Fighter


def follow_up_weapon(fight: Fight, wrestler: Fighter) -> Weapon | None:
    weapon = fight.weapon(wrestler)
    if not weapon or weapon.launcher or not in_play(wrestler, "main"):
        return None
    room = weapon.short or not wrestler.prone  # GRP-10
    return weapon if room and has_hands_to_wrestle(fight, wrestler, weapon) else None


class Throw(WithGrip[Blow], frozen=True):
    once = "throw"
    rank = 30

    def check(self, fight: Fight, found: Exchange) -> None:
        super().check(fight, found)
        require_held_if_bigger(fight, found)

    def cost(self, fight: Fight, found: Exchange) -> int:
        return hurried_cost(fight, found.attacker, fight.rulings.activity.grapple)

    def plan(self, fight: Fight, found: Exchange) -> Blow:
        return throw(fight, found, [hurried_line(fight, found.attacker, fight.rulings.activity.grapple), self.gm_line])

    def apply(self, fight: Fight, found: Exchange, plan: Blow) -> None:
        fumbled = land(fight, plan).fumble
        let_go(fight, self.by)
        if not fumbled and not fight[plan.target].wounds.dead and (weapon := follow_up_weapon(fight, fight[self.by])):
            self.follow_up(fight, plan.target, weapon)

    def follow_up(self, fight: Fight, foe: str, weapon: Weapon) -> None:
        die = fight.dice.roll("follow_up", 100, self.by)
        fight.rolls.append(Roll("follow_up", self.by, (die,), (), die))
        if die > ranks(fight[self.by], weapon.family):
            fight.tell("GRP-8", "no_follow_up", who=self.by)
        elif fight.choose("GRP-8", "follow_up", True, YES_OR_NO, self.by):
            fight.tell("GRP-8", "follows_up", who=self.by, foe=foe)
            found = exchange(fight, fight[self.by], fight[foe])
            held = wield(fight, found, weapon, "main")
            held = replace(held, imposed=weapon.extra_critical or held.imposed)
            land(fight, melee_blow(fight, found, held, [Line("GRP-8", "follow_up", -50)]))

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the odds of the throw (GRP-5), and of a blow to follow it (GRP-8)."""
        blow = cast(Blow, plans[0])
        blows, wrestler = [aim(fight, blow)(0)], fight[blow.by]
        struck = attack_odds(fight, blows, blow.target)
        if weapon := follow_up_weapon(fight, wrestler):
            granted = min(100, ranks(wrestler, weapon.family)) / 100
            return Odds({**struck.outcomes, "follow_up": granted * (1 - any_of(blows, ENDS_THE_ATTACK))}, struck.hits)
        return struck

"""GRP-9: a hand over the mouth, and a knife."""

from typing import ClassVar

from msgspec.structs import replace

from rules_core.actions.action import Aimed, Group, require_reach
from rules_core.chances.blows import aim
from rules_core.chances.plans import Odds, fails, on_success
from rules_core.chapters.exchange import Exchange, exchange
from rules_core.chapters.grappling import grab, require_hand_to_grab
from rules_core.chapters.hands import held_in, require_usable, weapon_hand
from rules_core.chapters.haste import hurried_cost, hurried_line
from rules_core.chapters.melee import melee_blow, wield
from rules_core.chapters.sizes import require_not_too_big
from rules_core.effects.blows import land
from rules_core.effects.rolling import resists
from rules_core.effects.ties import close_in, take_grip
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import Blow, Contest, Plan
from rules_core.state.fighter import Fighter, Grip

Killing = tuple[Contest] | tuple[Contest, Blow]


class SilentKill(Aimed[Killing], frozen=True):
    """Seize and stab a foe who is unaware. It closes by itself. With no short weapon, it only seizes and silences."""

    group: ClassVar[Group] = "grapple"
    offensive = True

    def meet(self, fight: Fight, actor: Fighter, target: Fighter) -> Exchange:
        return replace(exchange(fight, actor, target), close=True)

    def check(self, fight: Fight, found: Exchange) -> None:
        require_not_too_big(fight, found.target, found.attacker)
        fight.require(not found.aware, "GRP-9", "target_aware", foe=found.target.id)
        require_reach(fight, found.attacker, found.target, 0)
        require_hand_to_grab(fight, found, "GRP-9")

    def cost(self, fight: Fight, found: Exchange) -> int:
        return hurried_cost(fight, found.attacker, fight.rulings.activity.silent_kill)

    def plan(self, fight: Fight, found: Exchange) -> Killing:
        hand = weapon_hand(fight, found.attacker)
        weapon = held_in(fight, found.attacker, hand)
        hurried = hurried_line(fight, found.attacker, fight.rulings.activity.silent_kill)
        seizing = grab(
            fight,
            found,
            "neck",
            [Line("GRP-9", "silent_kill", weapon.silent_kill if weapon else 0), hurried, self.gm_line],
        )
        if not weapon or not weapon.short:
            return (seizing,)
        require_usable(fight, found.attacker, weapon, hand)
        return seizing, melee_blow(fight, found, wield(fight, found, weapon, hand), [hurried])

    def apply(self, fight: Fight, found: Exchange, plan: Killing) -> None:
        foe = found.target.id
        close_in(fight, self.by, foe)
        if resists(fight, plan[0]):
            fight.tell("GRP-9", "cries_out", who=foe)
            return
        take_grip(fight, self.by, Grip(foe, "neck", silencing=True))
        fight.tell("GRP-9", "silenced", who=foe)
        if len(plan) == 2:
            land(fight, plan[1])

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the odds of the seizing, and of the blow that is struck only if it succeeds."""
        match plans:
            case [Contest() as contest, Blow() as blow]:
                return on_success(fight, fails(contest), aim(fight, blow)(0), blow.target)
        return super().odds(fight, plans)

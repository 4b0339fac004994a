"""MNT-3 to MNT-5: pulling a rider down."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from rules_core.actions.action import Group, Options, require_reach
from rules_core.actions.assault import Assault
from rules_core.book.gear import Weapon
from rules_core.chances.blows import aim
from rules_core.chances.harm import DOWN, LETTERS, felled
from rules_core.chances.plans import Odds, attack_odds
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.grappling import grab, require_hand_to_grab
from rules_core.chapters.haste import hurried_cost, hurried_line
from rules_core.chapters.melee import wield
from rules_core.chapters.mounted import unhorsing_line
from rules_core.chapters.openings import TO_GRAB
from rules_core.effects.blows import land
from rules_core.effects.falls import fall
from rules_core.effects.rolling import resists
from rules_core.effects.settling import limp
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line
from rules_core.messages import Option
from rules_core.plans import Blow, Contest, Plan
from rules_core.state.fighter import Fighter

SADDLE = (Option(True, "rider_falls"), Option(False, "rider_stays"))


def hooked_weapon(fight: Fight, actor: Fighter) -> Weapon | None:
    weapon = fight.weapon(actor)
    return weapon if weapon and "hook" in weapon.has else None


class Unhorse(Assault[Blow | Contest], frozen=True):
    """Pull a rider down, with the weapon in the main hand if it has a hook, else with bare hands."""

    hand: Literal["main", "bare"] | None = None

    group: ClassVar[Group] = "mounted"
    opening = ("MNT-3", TO_GRAB)

    def hook(self, fight: Fight, actor: Fighter) -> Weapon | None:
        return None if self.hand == "bare" else hooked_weapon(fight, actor)

    def length(self, fight: Fight, actor: Fighter) -> float:
        hook = self.hook(fight, actor)
        return hook.length if hook else 0

    def check(self, fight: Fight, found: Exchange) -> None:
        actor = found.attacker
        if not found.target.mount:
            raise refusal("MNT-3", "target_not_mounted", foe=found.target.id)
        if hook := self.hook(fight, actor):
            self.require_blow(fight, found, wield(fight, found, hook, "main"))
            self.require_effort(fight, found)
        elif self.hand == "main":
            raise refusal("MNT-4", "weapon_unfit", who=self.by)
        else:
            require_reach(fight, actor, found.target, 0)
            require_hand_to_grab(fight, found, "MNT-5")

    def cost(self, fight: Fight, found: Exchange) -> int:
        return (
            super().cost(fight, found)
            if self.hook(fight, found.attacker)
            else hurried_cost(fight, found.attacker, fight.rulings.activity.unhorse)
        )

    def plan(self, fight: Fight, found: Exchange) -> Blow | Contest:
        if not (hook := self.hook(fight, found.attacker)):
            return grab(
                fight,
                found,
                "body",
                [hurried_line(fight, found.attacker, fight.rulings.activity.unhorse), self.gm_line],
                unhorsing=True,
            )
        speed = unhorsing_line(fight, found.target)
        held = replace(wield(fight, found, hook, "main"), imposed="unbalance")
        return self.blow(fight, found, held, Line("MNT-4", "hooking", -20), Line("MNT-4", "hook", hook.hook), speed)

    def apply(self, fight: Fight, found: Exchange, plan: Blow | Contest) -> None:
        rider = found.target.id
        falls = not resists(fight, plan) if isinstance(plan, Contest) else self.hooked_down(fight, plan)
        if falls:
            fall(fight, rider, found.attacker.place.point)
        else:
            fight.tell("MNT-3", "keeps_the_saddle", who=rider)

    def hooked_down(self, fight: Fight, blow: Blow) -> bool:
        cell = land(fight, blow)
        rider = fight[blow.target]
        if limp(rider) or not cell.harms:
            return limp(rider)
        usual = not rider.on_feet or cell.severity >= fight.rulings.mounted.unhorsing_severity
        fight.change(rider.id, conditions=rider.conditions - {"prone", "downed"})
        return bool(fight.choose("MNT-4", "unhorsing", usual, SADDLE, None))

    def options(self, fight: Fight) -> Options:
        actor = fight[self.by]
        options = super().options(fight) if self.hook(fight, actor) else {}
        return {**options, "hand": ("main", "bare") if hooked_weapon(fight, actor) else ("bare",)}

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the odds of MNT-4, as the rule settles it before the GM has a say."""
        if not isinstance(blow := plans[0], Blow):
            return super().odds(fight, plans)
        blows, least = [aim(fight, blow)(0)], fight.rulings.mounted.unhorsing_severity
        struck = attack_odds(fight, blows, blow.target)
        success = felled(blows, DOWN | {each for each in LETTERS if each >= least}, fight[blow.target])
        return Odds({"success": success, **struck.outcomes, "unhorsed": success}, struck.hits)

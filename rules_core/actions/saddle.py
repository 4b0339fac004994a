"""RND-3 and MNT-10: mounting and dismounting."""

from typing import ClassVar

from rules_core.actions.action import Aimed, Group, Solo, require_reach
from rules_core.chapters.exchange import Exchange
from rules_core.effects.movement import alight
from rules_core.effects.ties import break_away, seat
from rules_core.fight import Fight, refusal
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import GAITS, Fighter


def require_steady(fight: Fight, actor: Fighter, horse: Fighter) -> None:
    slow = GAITS.index(horse.gait) <= GAITS.index(fight.rulings.mounted.mounting_gait)
    fight.require(slow, "MNT-10", "horse_too_fast", who=horse.id)
    fight.require(not actor.in_grip, "GRP-7", "in_a_grip", who=actor.id)


class Mount(Aimed[None], frozen=True):
    """The target is the horse."""

    group: ClassVar[Group] = "mounted"
    takes_the_reins = True
    rank = 80

    def needs_consent(self, encounter: Encounter) -> bool:
        """Whether another side's horse lets a stranger mount is for the GM to say."""
        horse = encounter.fighters.get(self.target or "")
        return horse is not None and horse.side != encounter.fighters[self.by].side

    def find_target(self, fight: Fight, actor: Fighter) -> Fighter:
        if actor.mount:
            raise refusal("MNT-10", "already_mounted", who=actor.id)
        return super().find_target(fight, actor)

    def check(self, fight: Fight, found: Exchange) -> None:
        actor, horse = found.attacker, found.target
        if not horse.sheet.horse:
            raise refusal("MNT-10", "not_a_horse", who=horse.id)
        if horse.rider or horse.helpless or not horse.on_feet:
            raise refusal("MNT-10", "horse_not_free", who=horse.id)
        fight.require(actor.on_feet, "POS-3", "not_standing", who=self.by)
        require_reach(fight, actor, horse, 0)
        require_steady(fight, actor, horse)

    def cost(self, fight: Fight, found: Exchange) -> int:
        return 50

    def apply(self, fight: Fight, found: Exchange, plan: None) -> None:
        break_away(fight, self.by)
        seat(fight, self.by, found.target.id)
        fight.tell("MNT-10", "mounts", who=self.by, foe=found.target.id)


class Dismount(Solo[None], frozen=True):
    group: ClassVar[Group] = "mounted"

    def check(self, fight: Fight, actor: Fighter) -> None:
        if not actor.mount:
            raise refusal("MNT-10", "not_mounted", who=self.by)
        require_steady(fight, actor, fight[actor.mount])

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return 50

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        alight(fight, self.by)
        fight.tell("MNT-10", "dismounts", who=self.by)

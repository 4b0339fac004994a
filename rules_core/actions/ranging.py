"""RNG-2 to RNG-4: closing in, and opening the range again."""

from typing import ClassVar, Literal

from rules_core.actions.action import Aimed, Group, require_reach
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.hands import armed
from rules_core.chapters.openings import TO_CHANGE_RANGE, openings, require_opening
from rules_core.chapters.position import weapon_length
from rules_core.effects.ties import close_in, separate
from rules_core.effects.turns import punish_rush
from rules_core.fight import Fight, refusal


def shortcut(fight: Fight, found: Exchange) -> Literal["frenzy", "speed"] | None:
    """What lets it change range, when it has no opening."""
    own = found.attacker.conditions
    if openings(fight, found.attacker, found.target, TO_CHANGE_RANGE):
        return None
    if "hasted" in own and "hasted" not in found.target.conditions and "frenzied" not in own:
        return "speed"
    return "frenzy" if "frenzied" in own else None


def require_leave(fight: Fight, found: Exchange) -> None:
    if not shortcut(fight, found):
        require_opening(fight, found.attacker, found.target, TO_CHANGE_RANGE, "RNG-2")


class Close(Aimed[None], frozen=True):
    group: ClassVar[Group] = "range"
    once = "range"
    once_by = "RNG-2"

    def check(self, fight: Fight, found: Exchange) -> None:
        actor, foe = found.attacker, found.target
        if found.close:
            raise refusal("RNG-2", "already_close", foe=foe.id)
        fight.require(not actor.gripped_by, "GRP-7", "in_a_grip", who=self.by)
        require_reach(fight, actor, foe, max(weapon_length(fight, actor), weapon_length(fight, foe)))
        if armed(fight, foe):
            require_leave(fight, found)

    def cost(self, fight: Fight, found: Exchange) -> int:
        return 50 if armed(fight, found.target) and shortcut(fight, found) == "speed" else 0

    def apply(self, fight: Fight, found: Exchange, plan: None) -> None:
        foe = found.target
        close_in(fight, self.by, foe.id)
        fight.tell("RNG-2", "closes", who=self.by, foe=foe.id)
        if armed(fight, foe) and shortcut(fight, found) == "frenzy":
            fight.change_turn(self.by, rushed=foe.id)
            punish_rush(fight, self.by)


class Open(Aimed[None], frozen=True):
    group: ClassVar[Group] = "range"
    once = "range"
    once_by = "RNG-2"

    def check(self, fight: Fight, found: Exchange) -> None:
        if not found.close:
            raise refusal("RNG-2", "already_at_melee_range", foe=found.target.id)
        fight.require(not found.attacker.in_grip, "RNG-2", "in_a_grip", who=self.by)
        require_leave(fight, found)

    def apply(self, fight: Fight, found: Exchange, plan: None) -> None:
        separate(fight, self.by, found.target.id)
        fight.tell("RNG-2", "opens", who=self.by, foe=found.target.id)

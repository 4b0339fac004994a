"""GRP-3: taking hold of a foe."""

from typing import ClassVar, get_args

from rules_core.actions.action import Aimed, Group, Options, require_close
from rules_core.actions.disarm import Disarm
from rules_core.actions.holds import Hold, TakeDown
from rules_core.actions.throw import Throw
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.grappling import grab, require_hand_to_grab
from rules_core.chapters.haste import GRAB
from rules_core.chapters.openings import TO_GRAB
from rules_core.chapters.sizes import require_not_too_big
from rules_core.effects.rolling import resists
from rules_core.effects.ties import take_grip
from rules_core.fight import Fight
from rules_core.plans import Contest
from rules_core.state.fighter import Grip, Part


class Grab(Aimed[Contest], frozen=True):
    part: Part = "arm"

    group: ClassVar[Group] = "grapple"
    offensive = True
    once = "grab"
    opening = ("GRP-3", TO_GRAB)

    def check(self, fight: Fight, found: Exchange) -> None:
        require_not_too_big(fight, found.target, found.attacker)
        require_close(fight, found, "GRP-3")
        require_hand_to_grab(fight, found, "GRP-3")

    def cost(self, fight: Fight, found: Exchange) -> int:
        return GRAB

    def plan(self, fight: Fight, found: Exchange) -> Contest:
        return grab(fight, found, self.part, [self.gm_line])

    def apply(self, fight: Fight, found: Exchange, plan: Contest) -> None:
        foe = found.target.id
        if resists(fight, plan):
            fight.change_turn(self.by, missed_grab=foe)
            fight.tell("GRP-3", "grab_fails", who=self.by, foe=foe)
            return
        take_grip(fight, self.by, Grip(foe, self.part))
        fight.tell("GRP-3", "grips", who=self.by, foe=foe, part=self.part)
        fight.offers += [kind(by=self.by, target=foe) for kind in (Throw, Hold, Disarm, TakeDown)]

    def options(self, fight: Fight) -> Options:
        return {"part": get_args(Part)}

"""GRP-6, GRP-9 and GRP-10: what a grip leads to."""

from functools import partial
from typing import ClassVar, Generic

from msgspec.structs import replace

from rules_core.actions.action import Aimed, Group, Planned
from rules_core.chances.plans import Odds, shares
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.grappling import hold, hold_result
from rules_core.chapters.haste import hurried_cost, hurried_line
from rules_core.chapters.sizes import require_held_if_bigger, steps_bigger, too_big
from rules_core.effects.harm import inflict, set_wounds
from rules_core.effects.rolling import roll
from rules_core.effects.ties import let_go, take_grip
from rules_core.effects.turns import lay_prone
from rules_core.fight import Fight, refusal
from rules_core.messages import Option
from rules_core.plans import ManoeuvreRoll, Plan
from rules_core.state.fighter import HOLDS, Fighter, Grip

NECK = (Option("dead", "neck_kills"), Option("paralysed", "neck_paralyses"))


def grip_of(found: Exchange) -> Grip:
    grip = found.attacker.grip
    if grip is None or grip.foe != found.target.id:
        raise refusal("GRP-4", "no_grip", who=found.attacker.id)
    return grip


def can_reverse(fight: Fight, foe: Fighter, holder: Fighter) -> bool:
    """GRP-6: whether the foe is fit to take the grip from a holder who bungles."""
    return not (foe.stunned or foe.helpless or foe.out or too_big(fight, holder, foe))


class WithGrip(Aimed[Planned], Generic[Planned], frozen=True):
    """GRP-4: it follows from a grab, so it is not the round's attack."""

    group: ClassVar[Group] = "grapple"
    offensive = True

    @staticmethod
    def implied_target(actor: Fighter) -> str | None:
        return actor.grip.foe if actor.grip else None

    def takes_the_attack(self, fight: Fight, actor: Fighter) -> bool:
        return False

    def find_target(self, fight: Fight, actor: Fighter) -> Fighter:
        if actor.grip is None:
            raise refusal("GRP-4", "no_grip", who=actor.id)
        return super().find_target(fight, actor)

    def check(self, fight: Fight, found: Exchange) -> None:
        grip_of(found)


class Hold(WithGrip[ManoeuvreRoll], frozen=True):
    once = "hold"
    rank = 40

    def cost(self, fight: Fight, found: Exchange) -> int:
        return hurried_cost(fight, found.attacker, fight.rulings.activity.grapple)

    def plan(self, fight: Fight, found: Exchange) -> ManoeuvreRoll:
        return hold(fight, found, [hurried_line(fight, found.attacker, fight.rulings.activity.grapple), self.gm_line])

    def apply(self, fight: Fight, found: Exchange, plan: ManoeuvreRoll) -> None:
        grip, result = grip_of(found), hold_result(fight.rules, roll(fight, plan))
        if result == "lost" or result == "reversed":
            let_go(fight, self.by)
            foe = fight[grip.foe]
            if result == "reversed" and can_reverse(fight, foe, found.attacker):
                take_grip(fight, foe.id, Grip(self.by, grip.part))
                fight.tell("GRP-6", "grip_reversed", who=self.by, foe=foe.id)
            else:
                fight.tell("GRP-6", "grip_lost", who=self.by, foe=foe.id)
            return
        grip = grip if grip.at_least(result) else replace(grip, hold=result)
        silences = grip.part == "neck" and grip.at_least("locked") and not grip.silencing
        take_grip(fight, self.by, replace(grip, silencing=grip.silencing or silences))
        fight.tell("GRP-6", "holds", who=self.by, foe=grip.foe, hold=grip.hold, part=grip.part)
        if silences:
            fight.tell("GRP-9", "silenced", who=grip.foe)
        fight.offers += [kind(by=self.by, target=grip.foe) for kind in (BreakJoint, Choke, TakeDown)]

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return where the grip may stand afterwards. It succeeds if the foe is then held, or better (GRP-6)."""
        (plan,) = plans
        grip, outcomes = fight[plan.by].grip, dict.fromkeys(("success", "reversed", "lost", *HOLDS), 0.0)
        assert grip, "a hold has a plan only with a grip"
        foe = fight[grip.foe]
        for result, chance in shares(fight.rules, "hold", partial(hold_result, fight.rules), plan.modifier).items():
            if result == "reversed" or result == "lost":
                outcomes[result if can_reverse(fight, foe, fight[plan.by]) else "lost"] += chance
            else:
                level = grip.hold if grip.at_least(result) else result
                outcomes[level] += chance
                outcomes["success"] += chance * (level != "gripped")
        return Odds(outcomes)


class BreakJoint(WithGrip[None], frozen=True):
    def check(self, fight: Fight, found: Exchange) -> None:
        fight.require(grip_of(found).hold == "breakable", "GRP-6", "hold_too_weak", who=self.by)

    def apply(self, fight: Fight, found: Exchange, plan: None) -> None:
        grip = grip_of(found)
        take_grip(fight, self.by, replace(grip, hold="immobilised"))
        if grip.part != "neck":
            entry = fight.rulings.grappling.broken[grip.part]
            fight.tell("GRP-6", "joint_broken", entry, who=grip.foe, part=grip.part)
            inflict(fight, grip.foe, entry, by=self.by)
            return
        fight.tell("GRP-6", "neck_broken", who=grip.foe)
        wounds = fight[grip.foe].wounds
        if fight.choose("GRP-6", "neck", "dead", NECK, None) == "dead":
            set_wounds(fight, grip.foe, replace(wounds, dead=True))
        else:
            set_wounds(fight, grip.foe, replace(wounds, paralysed=True))
            fight.tell("GRP-6", "paralysed", who=grip.foe)


class Choke(WithGrip[None], frozen=True):
    """Choke the foe that it grips. It goes on, round after round, until the grip ends."""

    def check(self, fight: Fight, found: Exchange) -> None:
        grip = grip_of(found)
        if grip.choked is not None:
            raise refusal("GRP-9", "already_choking", who=self.by)
        fight.require(steps_bigger(found.target, found.attacker) <= 0, "GRP-11", "too_big_to_choke", foe=grip.foe)
        fight.require(grip.part == "neck" and grip.at_least("immobilised"), "GRP-9", "no_neck_hold", foe=grip.foe)

    def apply(self, fight: Fight, found: Exchange, plan: None) -> None:
        take_grip(fight, self.by, replace(grip_of(found), choked=0, silencing=True))
        fight.tell("GRP-9", "chokes", who=self.by, foe=found.target.id, rounds=fight.rulings.grappling.faints)


class TakeDown(WithGrip[None], frozen=True):
    """GRP-10: the holder goes to the ground with its foe."""

    def check(self, fight: Fight, found: Exchange) -> None:
        grip_of(found)
        if found.on_the_ground:
            raise refusal("GRP-10", "already_on_the_ground")
        afoot = not (found.attacker.mount or found.target.mount or found.target.rider)
        fight.require(afoot, "GRP-10", "not_from_the_saddle")
        require_held_if_bigger(fight, found)

    def apply(self, fight: Fight, found: Exchange, plan: None) -> None:
        for key in (self.by, found.target.id):
            lay_prone(fight, key)
        fight.tell("GRP-10", "taken_down", who=self.by, foe=found.target.id)

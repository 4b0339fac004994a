"""DIS: taking a foe's weapon."""

from functools import partial
from typing import ClassVar, Literal, cast

from msgspec.structs import replace

from rules_core.actions.action import Aimed, Group, Options, require_brought_to_bear
from rules_core.book.gear import Weapon
from rules_core.chances.plans import Odds, fails, shares
from rules_core.chapters.disarming import disarm, disarming_result
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.hands import armed, held_in, weapon_hand
from rules_core.chapters.haste import hurried_cost, hurried_line
from rules_core.chapters.openings import TO_DISARM
from rules_core.chapters.skills import trained_off_hand
from rules_core.effects.gear import empty_hand, item_in, let_fall, put_in
from rules_core.effects.movement import step
from rules_core.effects.rolling import roll
from rules_core.effects.turns import gain_opening
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line
from rules_core.plans import Contest, Plan
from rules_core.state.fighter import Fighter, Hand


class Wrench(Aimed[Contest], frozen=True):
    """What a disarm and a shield hook share. With a grip, it follows from the grab (GRP-4)."""

    group: ClassVar[Group] = "melee"
    offensive = True

    def takes_the_attack(self, fight: Fight, actor: Fighter) -> bool:
        return not (actor.grip and actor.grip.foe == self.target)

    def cost(self, fight: Fight, found: Exchange) -> int:
        return hurried_cost(fight, found.attacker, fight.rulings.activity.grapple)

    def manner(self, fight: Fight, found: Exchange) -> list[Line]:
        return [hurried_line(fight, found.attacker, fight.rulings.activity.grapple), self.gm_line]


class Disarm(Wrench, frozen=True):
    """Wrench a weapon from the target.

    `hand` is the one that it works with, and `prize` the foe's hand that it goes for.
    """

    hand: Literal["main", "off", "shield"] | None = None
    prize: Literal["main", "off"] | None = None

    once = "disarm"
    opening = ("DIS-1", TO_DISARM)

    def tool(self, fight: Fight, found: Exchange) -> tuple[Hand, Weapon | None]:
        """Return what it disarms with: by default its weapon; with none at melee range, its shield (SHD-2)."""
        actor = found.attacker
        hand = self.hand or (weapon_hand(fight, actor) if armed(fight, actor) or found.close else "shield")
        weapon = held_in(fight, actor, hand)
        return hand, None if weapon is None or weapon.launcher else weapon

    def sought(self, fight: Fight, foe: Fighter) -> tuple[Hand, Weapon]:
        hand = self.prize or weapon_hand(fight, foe)
        if (weapon := held_in(fight, foe, hand)) is None:
            raise refusal("DIS-1", "target_unarmed", foe=foe.id)
        return hand, weapon

    def check(self, fight: Fight, found: Exchange) -> None:
        actor = found.attacker
        self.sought(fight, found.target)
        hand, tool = self.tool(fight, found)
        fight.require(tool or found.close, "DIS-1", "unarmed_at_melee_range", who=self.by)
        if tool:
            require_brought_to_bear(fight, found, tool, hand)
            fight.require(hand != "off" or trained_off_hand(actor, tool), "SKL-5", "untrained_off_hand", who=self.by)

    def plan(self, fight: Fight, found: Exchange) -> Contest:
        tool, prize = self.tool(fight, found)[1], self.sought(fight, found.target)[1]
        return disarm(fight, found, tool, prize, self.manner(fight, found))

    def apply(self, fight: Fight, found: Exchange, plan: Contest) -> None:
        foe, ruling = found.target, fight.rulings.disarming
        hand, _ = self.sought(fight, foe)
        item, result = item_in(foe, hand) or "", disarming_result(fight.rules, plan.margin(roll(fight, plan)))
        if result in ("kept", "riposte"):
            fight.tell("DIS-1", "keeps_item", who=foe.id, item=item)
            if result == "riposte":
                gain_opening(fight, foe.id, self.by)
                fight.tell("DIS-2", "gains_opening", who=foe.id, foe=self.by)
        elif result == "at_feet":
            let_fall(fight, foe.id, hand)
            fight.tell("DIS-2", "item_at_feet", who=foe.id, item=item)
        elif result == "torn_away" and (free := empty_hand(fight, found.attacker)):
            put_in(fight, foe.id, hand, None)
            put_in(fight, self.by, free, item)
            fight.tell("DIS-2", "item_taken", who=self.by, foe=foe.id, item=item)
        else:
            metres = ruling.near if result == "nearby" else ruling.far
            aside = foe.place.facing + (-90 if foe.sheet.left_handed != (hand == "off") else 90)
            let_fall(fight, foe.id, hand, step(fight, foe.place, aside, metres))
            fight.tell("DIS-2", "item_flies", who=foe.id, item=item, metres=metres)

    def options(self, fight: Fight) -> Options:
        actor = fight[self.by]
        hands: tuple[Hand, ...] = ("main", "off", "shield")
        foe = self.find_target(fight, actor)
        usual, _ = replace(self, hand=None).tool(fight, self.meet(fight, actor, foe))
        return {
            "hand": (usual, *(hand for hand in hands if hand != usual and held_in(fight, actor, hand))),
            "prize": tuple(hand for hand in hands[:2] if held_in(fight, foe, hand)),
        }

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the chance of each result of DIS-2."""
        rules, contest = fight.rules, cast(Contest, plans[0])
        results = shares(rules, "disarm", partial(disarming_result, rules), contest.margin(contest.modifier))
        told = {name: results.get(name, 0.0) for name in ("at_feet", "nearby", "torn_away", "riposte")}
        return Odds({"success": fails(contest), **told})

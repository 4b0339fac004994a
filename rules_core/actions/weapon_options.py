"""OPT-1 to OPT-3: what some weapons can do to a haft or a shield."""

from typing import ClassVar, cast

from rules_core.actions.action import Aimed, Group, require_brought_to_bear
from rules_core.actions.disarm import Wrench
from rules_core.book.gear import Shield, Trait, Weapon
from rules_core.book.tables import Cell
from rules_core.chances.blows import OFF_THE_TABLE, Cells, Spread, worn_against
from rules_core.chances.dice import BOTTOM
from rules_core.chances.injuries import injury
from rules_core.chances.plans import Odds, fails, on_success
from rules_core.chapters.criticals import columns
from rules_core.chapters.disarming import durability, hook_shield, strapped
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.hands import held_in, weapon_hand
from rules_core.chapters.openings import TO_DISARM
from rules_core.chapters.rounds import MELEE
from rules_core.chapters.skills import trained_off_hand
from rules_core.effects.blows import critical
from rules_core.effects.gear import item_in, let_fall, shatter
from rules_core.effects.rolling import resists, roll
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line
from rules_core.plans import Blow, Contest, Durability, Plan
from rules_core.state.fighter import Fighter, Hand


def tool_with(fight: Fight, found: Exchange, option: Trait, rule: str) -> Weapon:
    """The weapon that has the option, in a hand that can use it (SKL-5), with the foe in its reach."""
    actor = found.attacker
    hands: tuple[Hand, ...] = ("main", "off")
    for hand in hands:
        if (weapon := held_in(fight, actor, hand)) and (option in weapon.has or (fight.force and not weapon.launcher)):
            fight.require(option in weapon.has, rule, "weapon_unfit", who=actor.id)
            fight.require(
                hand == "main" or trained_off_hand(actor, weapon), "SKL-5", "untrained_off_hand", who=actor.id
            )
            require_brought_to_bear(fight, found, weapon, hand)
            return weapon
    raise refusal(rule, "weapon_unfit", who=actor.id)


def shield_of(fight: Fight, foe: Fighter, rule: str) -> Shield:
    if (shield := fight.shield(foe)) is None:
        raise refusal(rule, "target_has_no_shield", foe=foe.id)
    return shield


def jerk(by: str, foe: Fighter) -> Blow:
    """OPT-2: what deals the critical of a guige that snaps."""
    return Blow("critical", by, (), foe.id, "", foe.sheet.armour, Line("ATK-1", "cap", 0), "unbalance").against(
        foe.sheet
    )


class HookShield(Wrench, frozen=True):
    once = "hook_shield"
    opening = ("OPT-2", TO_DISARM)

    def check(self, fight: Fight, found: Exchange) -> None:
        tool_with(fight, found, "hooks_shields", "OPT-2")
        shield_of(fight, found.target, "OPT-2")

    def plan(self, fight: Fight, found: Exchange) -> Contest:
        tool = tool_with(fight, found, "hooks_shields", "OPT-2")
        return hook_shield(fight, found, tool, shield_of(fight, found.target, "OPT-2"), self.manner(fight, found))

    def apply(self, fight: Fight, found: Exchange, plan: Contest) -> None:
        foe = found.target
        item, snaps = foe.kit.shield or "", strapped(foe, shield_of(fight, foe, "OPT-2"))
        if resists(fight, plan):
            fight.tell("OPT-2", "keeps_item", who=foe.id, item=item)
            return
        fight.change_kit(foe.id, guige_broken=snaps or foe.kit.guige_broken)
        let_fall(fight, foe.id, "shield")
        fight.tell("OPT-2", "item_at_feet", who=foe.id, item=item)
        if snaps:
            fight.tell("OPT-2", "guige_snaps", who=foe.id)
            blow = jerk(self.by, foe)
            for column in columns(fight.rules, blow, Cell(severity="A")):
                critical(fight, blow, column)

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the contest's odds, with the critical of a guige that snaps (OPT-2)."""
        contest = cast(Contest, plans[0])
        foe = fight[contest.by]
        if not strapped(foe, shield_of(fight, foe, "OPT-2")):
            return Odds({"success": fails(contest)})
        blow = jerk(self.by, foe)
        snap = injury(fight.rules, blow, Cell(severity="A"), worn_against(fight, blow) - {"shield"})
        sure = Spread(Cells([(BOTTOM, (0, snap))]), [1.0, *(0.0 for _ in OFF_THE_TABLE)])
        struck = on_success(fight, fails(contest), sure, foe.id)
        told = ("success", "critical", "out", "stun", "knock_down", "kill", "gm_ruling")
        return Odds({name: struck.outcomes[name] for name in told}, struck.hits)


class Hew(Aimed[Durability], frozen=True):
    """The round's attack, aimed at the foe's gear."""

    group: ClassVar[Group] = "melee"
    offensive = True

    def cost(self, fight: Fight, found: Exchange) -> int:
        return MELEE.usual(found.attacker)

    def test(self, fight: Fight, plan: Durability, hand: Hand, rule: str) -> None:
        if plan.breaks(roll(fight, plan)):
            shatter(fight, plan.by, hand, rule)
        else:
            fight.tell(rule, "item_holds", who=plan.by, item=item_in(fight[plan.by], hand) or "")


class CutHaft(Hew, frozen=True):
    def plan(self, fight: Fight, found: Exchange) -> Durability:
        tool, foe = tool_with(fight, found, "cuts_hafts", "OPT-1"), found.target
        if (haft := held_in(fight, foe, weapon_hand(fight, foe))) is None:
            raise refusal("OPT-1", "target_unarmed", foe=foe.id)
        fight.require("wooden" in haft.has, "OPT-1", "no_wooden_haft", foe=foe.id)
        return durability(fight, found, tool, haft, [self.gm_line])

    def apply(self, fight: Fight, found: Exchange, plan: Durability) -> None:
        self.test(fight, plan, weapon_hand(fight, found.target), "OPT-1")


class BreakShield(Hew, frozen=True):
    def plan(self, fight: Fight, found: Exchange) -> Durability:
        tool = tool_with(fight, found, "breaks_shields", "OPT-3")
        return durability(fight, found, tool, shield_of(fight, found.target, "OPT-3"), [self.gm_line])

    def apply(self, fight: Fight, found: Exchange, plan: Durability) -> None:
        self.test(fight, plan, "shield", "OPT-3")

"""DIS and OPT-1 to OPT-3: attacks on a foe's weapon or shield."""

from collections.abc import Iterable
from typing import Literal

from rules_core.book.gear import Shield, Weapon
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.grappling import grappling_ranks, grappling_skill, other_grips_line
from rules_core.chapters.hands import has_hands_to_wrestle
from rules_core.chapters.parry import own_parry_line
from rules_core.chapters.rolls import contest, ledger, opposed
from rules_core.chapters.sizes import size_line
from rules_core.chapters.skills import ranks
from rules_core.chapters.two_weapons import pair_ranks
from rules_core.chapters.wounds import handicaps
from rules_core.fight import Fight
from rules_core.ledger import Line, part_of
from rules_core.plans import Contest, Durability
from rules_core.state.fighter import Fighter

Disarming = Literal["riposte", "kept", "at_feet", "nearby", "torn_away"]


def wrenching_lines(fight: Fight, found: Exchange, extra: Iterable[Line]) -> list[Line]:
    """What the defender adds to its resistance: the attacker's wounds (DIS-3), its size and the other grips."""
    others = other_grips_line(fight, found.attacker, found.target)
    return opposed([*extra, *handicaps(fight, found.attacker), size_line(fight, found), others])


def disarm(fight: Fight, found: Exchange, tool: Weapon | None, prize: Weapon, extra: Iterable[Line]) -> Contest:
    """DIS-1: `tool` is what the attacker works with, if anything."""
    attacker, target = found.attacker, found.target
    if tool and (not found.close or isinstance(tool, Shield)):
        level = ranks(attacker, tool.family) + tool.disarm
    else:
        level = grappling_ranks(fight, attacker, in_saddle=bool(attacker.mount and target.mount))
        if tool and grappling_skill(fight, attacker) == "armed_wrestling":  # GRP-8
            level += tool.disarm + (tool.close_disarm if has_hands_to_wrestle(fight, attacker, tool) else 0)
    level += min(5, pair_ranks(fight, attacker, "disarm") // 10)  # TWO-2
    resisting = ranks(target, prize.family) + (fight.rulings.options.flexible if "flexible" in prize.has else 0)
    return contest(attacker, level, target, resisting, wrenching_lines(fight, found, extra))


def disarming_result(rules: Rulebook, margin: int) -> Disarming:
    """DIS-2."""
    ruling = rules.rulings.disarming
    if margin >= 0:
        return "riposte" if margin >= ruling.riposte else "kept"
    return "at_feet" if -margin <= ruling.at_feet else "nearby" if -margin <= ruling.nearby else "torn_away"


def strapped(fighter: Fighter, shield: Shield) -> bool:
    return shield.guige and not fighter.kit.guige_broken


def hook_shield(fight: Fight, found: Exchange, tool: Weapon, shield: Shield, extra: Iterable[Line]) -> Contest:
    """OPT-2."""
    attacker, target = found.attacker, found.target
    level = ranks(attacker, tool.family) // (2 if strapped(target, shield) else 1) + attacker.sheet.strength
    resisting = ranks(target, shield.family) + target.sheet.strength
    return contest(attacker, level, target, resisting, wrenching_lines(fight, found, extra))


def durability(fight: Fight, found: Exchange, tool: Weapon, item: Weapon, extra: Iterable[Line]) -> Durability:
    """OPT-1 for a haft, OPT-3 for a shield."""
    attacker, target = found.attacker, found.target
    rule = "OPT-3" if isinstance(item, Shield) else "OPT-1"
    lines = [
        Line(rule, "durability", item.durability),
        Line(rule, "defender_ranks", ranks(target, item.family), target.id),
        Line(rule, "attacker_ranks", -ranks(attacker, tool.family), attacker.id),
    ]
    if isinstance(item, Shield):
        halves = 4 if tool.polearm else 3 if tool.hands == 2 else 2
        lines.append(Line(rule, "strength", -part_of(attacker.sheet.strength, halves, 2), attacker.id))
    return Durability("durability", target.id, ledger([*lines, *opposed([own_parry_line(fight, attacker), *extra])]))

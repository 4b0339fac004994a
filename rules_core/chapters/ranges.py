"""RNG: the longer weapon, and weapons at close range."""

import math

from rules_core.book.gear import Weapon
from rules_core.chapters.awareness import declared_foe
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.openings import has_initiative
from rules_core.chapters.position import engaged_foes, weapon_length
from rules_core.chapters.skills import bonus
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter


def outreaches(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    return foe.id not in fighter.close and weapon_length(fight, fighter) > weapon_length(fight, foe)


def longer_weapon_initiative(fight: Fight, fighter: Fighter) -> Line:
    """RNG-1. It tells of the foe's gear, not of its sheet, so it is no secret."""
    declared = declared_foe(fight, fighter)
    foes = [fight[declared]] if declared else engaged_foes(fight, fighter)
    return Line("RNG-1", "longer_weapon", 2 if foes and outreaches(fight, fighter, foes[0]) else 0)


def longer_weapon_db(fight: Fight, found: Exchange) -> Line:
    target, attacker = found.target, found.attacker
    keeps_off = (
        found.aware and not found.close and has_initiative(target, attacker) and not (target.helpless or target.prone)
    )
    return Line("RNG-1", "kept_off", 10 if keeps_off and outreaches(fight, target, attacker) else 0, target.id)


def unwieldy_line(fight: Fight, fighter: Fighter, weapon: Weapon) -> Line:
    """RNG-5: a weapon longer than its bearer, at close range."""
    steps = math.ceil(round((weapon.length - fighter.sheet.height) / fight.rulings.close_range.excess, 6))
    return Line("RNG-5", "unwieldy", -25 * min(4, max(0, steps)))


def close_skills(fighter: Fighter, weapon: Weapon) -> list[str]:
    """RNG-5: the skills with which a weapon serves at close range, best first."""
    if weapon.length > fighter.sheet.height or weapon.family == "brawling":
        return [weapon.family]
    skills = [weapon.family, "armed_wrestling", "strike"] if weapon.short else ["armed_wrestling"]
    return sorted(skills, key=lambda skill: -bonus(fighter, skill))


def close_bonus(fight: Fight, fighter: Fighter, weapon: Weapon) -> int:
    """RNG-5: its OB with this weapon at close range."""
    return bonus(fighter, close_skills(fighter, weapon)[0]) + unwieldy_line(fight, fighter, weapon).value

"""SHD: what a shield is worth, alone, in a wall or planted."""

from rules_core.book.gear import Shield
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.hands import slung
from rules_core.chapters.own_bonus import shield_bonus_lines
from rules_core.chapters.position import lurks, neighbours, on_weapon_side, reaches
from rules_core.chapters.skills import ranks
from rules_core.chapters.two_weapons import pair
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter


def raised_shield(fight: Fight, fighter: Fighter) -> Shield | None:
    shield = fight.shield(fighter)
    lowered = not shield or fighter.helpless or "frenzied" in fighter.conditions  # ATK-7
    return None if lowered or "shield_arm" in fighter.wounds.useless else shield


def wall_mates(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The allies at its shoulder whose shields could lock with its own."""
    return [
        ally
        for ally in neighbours(fight, fighter)
        if ally.side == fighter.side and fit_for_wall(fight, ally) and reaches(fight, fighter, ally, 0)
        if not lurks(ally, fighter)
    ]


def fit_for_wall(fight: Fight, fighter: Fighter) -> bool:
    shield = raised_shield(fight, fighter)
    return shield is not None and shield.wall != "none" and not (fighter.mount or fighter.prone or fighter.out)


def in_wall(fight: Fight, fighter: Fighter) -> bool:
    return fighter.stance.formation != "none" and fit_for_wall(fight, fighter) and bool(wall_mates(fight, fighter))


def shield_lines(fight: Fight, found: Exchange, missile: bool) -> list[Line]:
    target = found.target
    shield = raised_shield(fight, target)
    if not shield:
        return []
    walled = in_wall(fight, target)
    roofed = walled and missile and target.stance.formation == "tortoise"
    own_flank = found.arc == "flank" and not on_weapon_side(target, found.attacker.place.point)
    if not (found.arc == "front" or own_flank or roofed):
        return []
    if not missile:
        line = Line("SHD-1", "shield", melee_db(fight, target, shield), target.id)
    elif "shelter" in target.turn.done:
        line = Line("SHD-3", "shelter", shield.shelter, target.id)
    else:
        line = Line("SHD-1", "shield", shield.missile_db, target.id)
    wall = Line("SHD-4", "shield_wall", fight.rulings.shield_use.wall[shield.wall] if walled else 0, target.id)
    return [line, *shield_bonus_lines(target, shield), wall]


def melee_db(fight: Fight, fighter: Fighter, shield: Shield) -> int:
    """SHD-1."""
    weapon = fight.weapon(fighter)
    hampered = fight.off_hand(fighter) or (weapon and (weapon.hands == 2 or weapon.polearm))
    if hampered or slung(fight, fighter):
        return shield.melee_db
    return max(shield.melee_db, min(shield.most_db, shield.melee_db + ranks(fighter, shield.family)))


def shield_initiative(fight: Fight, fighter: Fighter) -> list[Line]:
    """RND-1 and SHD-4."""
    shield = fight.shield(fighter)
    if not shield:
        return []
    both = pair(fight, fighter)
    return [
        Line("RND-1", "shield_weight", shield.initiative),
        Line("SHD-4", "shield_slung", shield.slung or 0 if slung(fight, fighter) else 0),
        Line("SHD-4", "shield_paired", shield.two_weapon or 0 if both and both.hand == "shield" else 0, fighter.id),
    ]

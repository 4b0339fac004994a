"""SHD: what a shield is worth, alone, in a wall or planted."""

from rules_core.book.gear import Shield
from rules_core.chapters.awareness import hidden_from
from rules_core.chapters.exchange import Exchange, arc_line
from rules_core.chapters.hands import slung
from rules_core.chapters.own_bonus import shield_bonus_lines
from rules_core.chapters.position import SLACK, arc_of, lurks, on_weapon_side
from rules_core.chapters.skills import ranks
from rules_core.chapters.two_weapons import pair
from rules_core.chapters.walls import blocks_blow
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import DIGITS, angle_between


def raised_shield(fight: Fight, fighter: Fighter) -> Shield | None:
    shield = fight.shield(fighter)
    lowered = not shield or fighter.helpless or not fighter.conditions.isdisjoint(("frenzied", "bound"))
    return None if lowered or "shield_arm" in fighter.wounds.useless else shield


def at_shoulder(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """SHD-5: the allies whose shields could lock with its own, whether or not they are in the wall."""
    ruling, place = fight.rulings.shield_use, fighter.place
    return [
        ally
        for ally in fight.near(place, ruling.neighbour_within)
        if ally.side == fighter.side and place.distance(ally.place) <= ruling.neighbour_within + SLACK
        if arc_of(fight, fighter, ally.place.point) == "flank"
        if round(abs(angle_between(place.facing, ally.place.facing)), DIGITS) <= ruling.neighbour_facing
        if fit_for_wall(fight, ally) and not lurks(ally, fighter) and not blocks_blow(fight, place, ally.place)
    ]


def wall_mates(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """SHD-5: its neighbours in a shield wall. It has none unless it is a member itself."""
    if not keeps_formation(fight, fighter):
        return []
    return [ally for ally in at_shoulder(fight, fighter) if ally.stance.formation != "none"]


def keeps_formation(fight: Fight, fighter: Fighter) -> bool:
    """Whether it is a member of a wall, even one with no neighbour just now."""
    return fighter.stance.formation != "none" and fit_for_wall(fight, fighter)


def fit_for_wall(fight: Fight, fighter: Fighter) -> bool:
    shield = raised_shield(fight, fighter)
    return shield is not None and shield.wall != "none" and not (fighter.mount or fighter.prone or fighter.out)


def in_wall(fight: Fight, fighter: Fighter) -> bool:
    return bool(wall_mates(fight, fighter))


def mates_against(fight: Fight, found: Exchange) -> list[Fighter]:
    """The target's neighbours, but for any whom the attacker's ledger would give away."""
    return [mate for mate in wall_mates(fight, found.target) if not hidden_from(mate, found.attacker)]


def covered_flank_line(fight: Fight, found: Exchange) -> Line:
    """SHD-5: takes back POS-2's bonus, on a side where the target has a neighbour."""
    target = found.target
    mates = mates_against(fight, found) if found.arc == "flank" else ()
    covered = any(
        on_weapon_side(target, mate.place.point) == on_weapon_side(target, found.attacker.place.point) for mate in mates
    )
    return Line("SHD-5", "covered_flank", -arc_line(found).value if covered else 0)


def shield_lines(fight: Fight, found: Exchange, missile: bool) -> list[Line]:
    target = found.target
    shield = raised_shield(fight, target)
    if not shield:
        return []
    walled = target.stance.formation != "none" and bool(mates_against(fight, found))
    roofed = walled and missile and target.stance.formation == "tortoise"
    own_flank = found.arc == "flank" and not on_weapon_side(target, found.attacker.place.point)
    if not (found.arc == "front" or own_flank or roofed):
        return []
    if not missile:
        line = Line("SHD-1", "shield", melee_db(fight, target, shield), target.id)
    else:
        line = missile_shield_line(target, shield)
    wall = Line("SHD-4", "shield_wall", fight.rulings.shield_use.wall[shield.wall] if walled else 0, target.id)
    return [line, *shield_bonus_lines(target, shield), wall]


def missile_shield_line(fighter: Fighter, shield: Shield) -> Line:
    if "shelter" in fighter.turn.done:
        return Line("SHD-3", "shelter", shield.shelter, fighter.id)
    return Line("SHD-1", "shield", shield.missile_db, fighter.id)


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

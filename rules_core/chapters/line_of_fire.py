"""MIS-7: who stands between a shooter and its target, as far as the shooter knows."""

import math

from rules_core.book.gear import Weapon
from rules_core.chapters.awareness import hidden_from
from rules_core.chapters.position import engaged_foes, reaches
from rules_core.chapters.walls import blocks_sight
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import DIGITS, Place

ARCING = ("bows", "slings")


def in_the_way(fight: Fight, shooter: Fighter, target: Fighter, weapon: Weapon) -> list[Fighter]:
    """Return those who count against a shot, the nearest to the shooter first."""
    ruling, start = fight.rulings.line_of_fire, shooter.place
    own = (shooter.id, shooter.mount, shooter.rider, target.id, target.mount, target.rider)
    arcs = weapon.family in ARCING and start.distance(target.place) > ruling.arcs_beyond
    found = [
        other
        for other in near_the_line(fight, start, target.place, ruling.clearance)
        if other.id not in own
        and stands_up(other)
        and not hidden_from(other, shooter)
        and round(start.elevation - other.place.elevation, DIGITS) < ruling.below
        and round(other.place.elevation - max(start.elevation, target.place.elevation), DIGITS) < ruling.below
        and not (arcs and other.place.distance(target.place) > ruling.near_target)
        and not blocks_sight(fight, start, other.place)
    ]
    for ally in found:
        if ally.side == shooter.side and reaches(fight, shooter, ally, 0):
            return [other for other in found if other.id not in (ally.id, ally.mount, ally.rider)]
    return found


def near_the_line(fight: Fight, start: Place, end: Place, metres: float) -> list[Fighter]:
    """Return those between two places whose centre is this near the line that joins them, from `start` on."""
    east, north = end.x - start.x, end.y - start.y
    if not (length := math.hypot(east, north)):
        return []
    found = []
    for other in fight.near(start.at((start.x + east / 2, start.y + north / 2)), length / 2 + metres):
        x, y = other.place.x - start.x, other.place.y - start.y
        if round(abs(x * north - y * east) / length, DIGITS) <= metres:
            along = round((x * east + y * north) / length, DIGITS)
            if 0 < along < round(length, DIGITS):
                found.append((along, other.id))
    return [fight[key] for _, key in sorted(found)]


def stands_up(fighter: Fighter) -> bool:
    return fighter.on_feet and not fighter.senseless and "fled" not in fighter.conditions


def in_melee_with(fight: Fight, shooter: Fighter, target: Fighter) -> list[Fighter]:
    """MIS-1: the others whom the target is fighting, the nearest to it first."""
    return [foe for foe in engaged_foes(fight, target) if foe.id != shooter.id and not hidden_from(foe, shooter)]


def obstruction(fight: Fight, shooter: Fighter, target: Fighter, weapon: Weapon) -> tuple[Line, list[Fighter]]:
    """Return what others cost a shot, the worse of MIS-7 and of shooting into a melee, and whom it puts at risk."""
    ruling = fight.rulings.line_of_fire
    between, fighting = in_the_way(fight, shooter, target, weapon), in_melee_with(fight, shooter, target)
    screened = Line("MIS-7", "in_the_way", max(ruling.most, ruling.each * len(between)))
    into_melee = Line("MIS-1", "into_melee", fight.rulings.missiles.into_melee if fighting else 0)
    if screened.value < into_melee.value:
        return screened, between
    return into_melee, between + [foe for foe in fighting if foe not in between]

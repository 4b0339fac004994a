"""A simulated fighter's moves. Its speeds are the distances up to which the rulings call for no faster pace or gait."""

import math

from bridge.tactics.bout import Bout
from bridge.tactics.ways import Way, cut, length, way_to
from rules_core import Fighter
from rules_core.actions.move import Move
from rules_core.chapters.position import within
from rules_core.chapters.walls import blocks_move
from rules_core.state.fighter import GAITS

RIDE_ON = 15  # metres past the foe, before a charger wheels
STAND_OFF = 35  # metres: beyond a footman's run, and within a bow's easy range
CIRCLING = 45  # degrees a round


def stride(bout: Bout, fighter: Fighter) -> float:
    """How far it can go with a whole round."""
    ruling = bout.rulebook.rulings.movement
    if not fighter.mount:
        return ruling.paces["walk" if "leg" in fighter.wounds.useless else "sprint"]
    faster = GAITS[min(GAITS.index(bout[fighter.mount].gait) + 1, len(GAITS) - 1)]
    return ruling.gaits[faster]


def go(bout: Bout, fighter: Fighter, way: Way, foe: Fighter) -> bool:
    """Move the fighter as far as it can, to end facing the foe. On foot, that takes its share of the round."""
    if (most := stride(bout, fighter) * (1 if fighter.mount else fighter.activity / 100)) <= 0:
        return False
    way = cut(way, most)
    cost = 0 if fighter.mount else min(fighter.activity, math.ceil(fighter.activity * length(way) / most))
    facing = fighter.place.at(way[-1]).bearing(foe.place.point)
    return bout.do(Move(by=fighter.id, to=way[-1], path=way[1:-1], facing=facing, activity=cost))


def approach(bout: Bout, fighter: Fighter, foe: Fighter) -> bool:
    way = way_to(bout.view, fighter, foe)
    return way is not None and go(bout, fighter, way, foe)


def ride_past(bout: Bout, rider: Fighter, foe: Fighter) -> bool:
    """Along a line that leaves the foe in reach, and on. The blows of the pass are among the move's offers."""
    place, distance = rider.place, rider.place.distance(foe.place)
    aside = math.degrees(math.atan2(within(bout.view, rider, foe, 0) / 2, distance))
    way = (place.point, place.towards(place.bearing(foe.place.point) - aside, distance + RIDE_ON))
    return not blocks_move(bout.encounter.scene, place, way[1]) and go(bout, rider, way, foe)


def circle(bout: Bout, rider: Fighter, foe: Fighter) -> bool:
    end = foe.place.towards(foe.place.bearing(rider.place.point) + CIRCLING, STAND_OFF)
    return not blocks_move(bout.encounter.scene, rider.place, end) and go(bout, rider, (rider.place.point, end), foe)

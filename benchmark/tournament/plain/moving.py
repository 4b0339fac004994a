"""A simulated fighter's moves."""

import math

from bridge.simulator.bout import Bout
from bridge.tactics.ways import Way, cut, length, way_between
from rules_core import Fighter
from rules_core.actions.move import Move
from rules_core.chapters.position import edge, within
from rules_core.chapters.speed import gait_covers
from rules_core.chapters.stride import metres_left
from rules_core.chapters.walls import blocks_move
from rules_core.fight import Fight

STAND_OFF = 35  # metres: beyond a footman's run, and within a bow's easy range
MARGIN = 0.01  # metres
AROUND = (0, 60, -60, 120, -120, 180)  # degrees from the side that it comes from
ELBOW_ROOM = 1.0  # metres
CIRCLING = 45  # degrees a round


def stride(bout: Bout, fighter: Fighter) -> float:
    """How far it means to go: as far as it can, but a horse keeps to its gait."""
    left = metres_left(bout.view, fighter)
    if not fighter.mount:
        return left
    horse = bout[fighter.mount]
    return min(left, gait_covers(bout.view, horse.gait) - horse.turn.travel.metres - MARGIN)


def go(bout: Bout, fighter: Fighter, way: Way, foe: Fighter) -> bool:
    """Move the fighter as far as it can, to end facing the foe. Return whether it got anywhere."""
    if (most := stride(bout, fighter)) < MARGIN or length(way) < MARGIN:
        return False
    way = cut(way, most)
    facing = fighter.place.at(way[-1]).bearing(foe.place.point)
    bout.do(Move(by=fighter.id, to=way[-1], path=way[1:-1], facing=facing))
    return bout[fighter.id].place.distance(fighter.place) > 0


def way_to(view: Fight, fighter: Fighter, foe: Fighter) -> Way | None:
    """Return the way to the nearest free place beside the foe, within the reach of any weapon."""
    gap = 0.8 * view.rulings.position.least_reach + edge(view, fighter) + edge(view, foe)
    own = (fighter.id, fighter.mount, foe.id, foe.mount)
    others = [each.place for each in view.near(foe.place, gap + ELBOW_ROOM) if each.id not in own and not each.out]
    bearing = foe.place.bearing(fighter.place.point)
    for turn in AROUND:
        spot = foe.place.towards(bearing + turn, gap)
        free = all(other.distance_to(spot) >= ELBOW_ROOM for other in others)
        free = free and not blocks_move(view.scene, fighter.place.at(spot), foe.place.point)
        if free and (way := way_between(view.scene, fighter.place, spot)):
            return way
    return None


def approach(bout: Bout, fighter: Fighter, foe: Fighter) -> bool:
    way = way_to(bout.view, fighter, foe)
    return way is not None and go(bout, fighter, way, foe)


def ride_past(bout: Bout, rider: Fighter, foe: Fighter) -> bool:
    """Along a line that leaves the foe in reach, and on. The blows of the pass are among the move's offers."""
    place, distance = rider.place, rider.place.distance(foe.place)
    aside = math.degrees(math.atan2(within(bout.view, rider, foe, 0) / 2, distance))
    way = (
        place.point,
        place.towards(place.bearing(foe.place.point) - aside, distance + bout.view.rulings.mounted.ride_on),
    )
    return not blocks_move(bout.encounter.scene, place, way[1]) and go(bout, rider, way, foe)


def circle(bout: Bout, rider: Fighter, foe: Fighter) -> bool:
    end = foe.place.towards(foe.place.bearing(rider.place.point) + CIRCLING, STAND_OFF)
    return not blocks_move(bout.encounter.scene, rider.place, end) and go(bout, rider, (rider.place.point, end), foe)

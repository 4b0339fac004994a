"""How a simulated fighter gets about: where to stand, and the way there."""

import heapq
import math
from functools import lru_cache
from itertools import pairwise

from rules_core import Fighter
from rules_core.chapters.position import edge
from rules_core.fight import Fight
from rules_core.state.geometry import Point, Wall, clear, nearest_point

Way = tuple[Point, ...]  # from where it starts, by each turning, to where it ends

AROUND = (0, 60, -60, 120, -120, 180)  # degrees from the side that it comes from
ELBOW_ROOM = 1.0  # metres
CLEARANCE = 0.5  # metres past the end of a wall
MOST_CORNERS = 12


def way_to(view: Fight, fighter: Fighter, foe: Fighter) -> Way | None:
    """Return the way to the nearest free place beside the foe, within the reach of any weapon."""
    gap = 0.8 * view.rulings.position.least_reach + edge(view, fighter) + edge(view, foe)
    own, walls = (fighter.id, fighter.mount, foe.id, foe.mount), view.scene.walls
    others = [each.place for each in view.near(foe.place, gap + ELBOW_ROOM) if each.id not in own and not each.out]
    bearing = foe.place.bearing(fighter.place.point)
    for turn in AROUND:
        spot = foe.place.towards(bearing + turn, gap)
        free = all(other.distance_to(spot) >= ELBOW_ROOM for other in others) and clear(spot, foe.place.point, walls)
        if free and (way := way_between(fighter.place.point, spot, walls)):
            return way
    return None


def way_between(start: Point, end: Point, walls: tuple[Wall, ...]) -> Way | None:
    return (start, end) if clear(start, end, walls) else detour(start, end, walls)


@lru_cache(maxsize=4096)
def detour(start: Point, end: Point, walls: tuple[Wall, ...]) -> Way | None:
    """The shortest, by the few wall ends that are least out of the way."""
    near = heapq.nsmallest(MOST_CORNERS, corners(walls), key=lambda corner: length((start, corner, end)))
    unseen = {*near, end}
    ways: list[tuple[float, Way]] = [(0, (start,))]
    while ways:
        way = heapq.heappop(ways)[1]
        if way[-1] == end:
            return way
        if len(way) == 1 or way[-1] in unseen:
            unseen.discard(way[-1])
            for onward in ((*way, point) for point in unseen if clear(way[-1], point, walls)):
                heapq.heappush(ways, (length(onward), onward))
    return None


@lru_cache(maxsize=1)
def corners(walls: tuple[Wall, ...]) -> list[Point]:
    """A point past each end of each wall, unless another wall goes on from there."""
    solid = [wall for wall in walls if wall.solid and wall.a != wall.b]
    past = [along(a, b, math.dist(a, b) + CLEARANCE) for wall in solid for a, b in ((wall.a, wall.b), (wall.b, wall.a))]
    return [
        point
        for point in past
        if all(math.dist(point, nearest_point(wall.a, wall.b, point)) > CLEARANCE / 2 for wall in solid)
    ]


def along(start: Point, end: Point, metres: float) -> Point:
    share = metres / math.dist(start, end)
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def length(way: Way) -> float:
    return sum(math.dist(start, end) for start, end in pairwise(way))


def cut(way: Way, metres: float) -> Way:
    """Return as much of a way as this distance covers."""
    for index, (start, end) in enumerate(pairwise(way), 1):
        if math.dist(start, end) > metres:
            return (*way[:index], along(start, end, metres))
        metres -= math.dist(start, end)
    return way

"""How a simulated fighter gets about: where to stand, and the way there."""

import heapq
import math
from functools import lru_cache

from bridge.tactics.ways import Way, along, length
from rules_core import Fighter
from rules_core.chapters.position import edge
from rules_core.chapters.walls import blocks_move, first_solid_wall, solid_walls_near
from rules_core.fight import Fight
from rules_core.state.encounter import Scene
from rules_core.state.geometry import Place, Point
from rules_core.state.walls import WallIndex, index_of

AROUND = (0, 60, -60, 120, -120, 180)  # degrees from the side that it comes from
ELBOW_ROOM = 1.0  # metres
CLEARANCE = 0.5  # metres past the end of a wall
MOST_CORNERS = 12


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


def way_between(scene: Scene, start: Place, end: Point) -> Way | None:
    if blocks_move(scene, start, end):
        return detour(index_of(scene.walls), start.level, start.point, end)
    return start.point, end


@lru_cache(maxsize=4096)
def detour(index: WallIndex, level: str, start: Point, end: Point) -> Way | None:
    """The shortest, by the few wall ends that are least out of the way."""
    near = heapq.nsmallest(MOST_CORNERS, corners(index, level), key=lambda corner: length((start, corner, end)))
    scene, unseen = Scene(walls=index.walls), {*near, end}
    ways: list[tuple[float, Way]] = [(0, (start,))]
    while ways:
        way = heapq.heappop(ways)[1]
        if way[-1] == end:
            return way
        if len(way) == 1 or way[-1] in unseen:
            unseen.discard(way[-1])
            for onward in ((*way, point) for point in unseen if not first_solid_wall(scene, way[-1], point, level)):
                heapq.heappush(ways, (length(onward), onward))
    return None


@lru_cache(maxsize=8)
def corners(index: WallIndex, level: str) -> list[Point]:
    """A point past each end of each wall, unless another wall goes on from there."""
    scene = Scene(walls=index.walls)
    solid = [wall for wall in scene.walls if wall.solid and wall.a != wall.b and wall.stands_on(level)]
    past = [along(a, b, math.dist(a, b) + CLEARANCE) for wall in solid for a, b in ((wall.a, wall.b), (wall.b, wall.a))]
    return [point for point in past if not solid_walls_near(scene, Place(*point, level=level), CLEARANCE / 2)]

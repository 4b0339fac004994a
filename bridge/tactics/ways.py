"""The way from one point to another, round the walls."""

import heapq
import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise

from rules_core.chapters.walls import first_solid_wall
from rules_core.state.encounter import Scene
from rules_core.state.geometry import Place, Point
from rules_core.state.walls import Wall, WallIndex, index_of

Way = tuple[Point, ...]  # from where it starts, by each turning, to where it ends

CLEARANCE = 0.5  # metres past the end of a wall, and to its side
MOST_LINES = 12_000  # tried from each end, before it gives up
HASTE = 1.2  # above 1, the search tries fewer lines, and the way may be that much longer than the shortest


def way_between(scene: Scene, start: Place, end: Point) -> Way | None:
    if first_solid_wall(scene, start.point, end, start.level):
        return detour(index_of(scene.walls), start.level, start.point, end)
    return start.point, end


@lru_cache(maxsize=1024)
def detour(index: WallIndex, level: str, start: Point, end: Point) -> Way | None:
    """Search from both ends in turn, so that a closed room is soon found out, whichever of them is in it."""
    searches = zip(search(index, level, start, end), search(index, level, end, start, backwards=True), strict=False)
    for out, back in islice(searches, MOST_LINES):
        if way := out or back[::-1]:
            return straightened(Scene(walls=index.walls), level, way)
    return None


def search(index: WallIndex, level: str, start: Point, end: Point, backwards: bool = False) -> Iterator[Way]:
    """Try one straight line after another, yielding nothing for each until it yields the way.

    It is A*, on a graph that it finds as it goes: a line that meets a wall gives way to lines to that wall's corners.
    So its cost goes by the walls in the way, and not by those on the map.
    """
    ways: dict[Point, tuple[float, Way]] = {start: (0, (start,))}
    lines = [(0.0, start, end)]
    met: set[tuple[Point, int]] = set()
    while lines:
        _, here, there = heapq.heappop(lines)
        if there in ways:
            continue
        metres, way = ways[here]
        wall = wall_met(index, level, here, there, backwards)
        if not wall:
            ways[there] = metres + math.dist(here, there), (*way, there)
            heapq.heappush(lines, (ways[there][0] + HASTE * math.dist(there, end), there, end))
        elif (here, id(wall)) not in met:
            met.add((here, id(wall)))
            for corner in corners(wall):
                heapq.heappush(lines, (metres + math.dist(here, corner) + HASTE * math.dist(corner, end), here, corner))
        yield ways[end][1] if end in ways else ()


def wall_met(index: WallIndex, level: str, here: Point, there: Point, backwards: bool) -> Wall | None:
    """Return the nearest wall that bars a line. Walked `backwards`, a one-way wall bars it from its other side."""
    for each in index.crossings(here, there):
        wall = each.wall
        if wall.solid and wall.stands_on(level) and (wall.blocks_from == "both" or each.opposed != backwards):
            return wall
    return None


def corners(wall: Wall) -> Iterator[Point]:
    """Yield a point on either side of each end of a wall, just past it."""
    for (x, y), (from_x, from_y) in ((wall.a, wall.b), (wall.b, wall.a)):
        scale = CLEARANCE / math.hypot(x - from_x, y - from_y)
        east, north = scale * (x - from_x), scale * (y - from_y)
        yield round(x + east - north, 3), round(y + north + east, 3)
        yield round(x + east + north, 3), round(y + north - east, 3)


def straightened(scene: Scene, level: str, way: Way) -> Way:
    """Return a way without the turnings that it can do without."""
    kept = [way[0]]
    for turning, onward in pairwise(way[1:]):
        if first_solid_wall(scene, kept[-1], onward, level):
            kept.append(turning)
    return (*kept, way[-1])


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

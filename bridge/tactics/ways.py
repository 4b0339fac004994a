"""The way from one point to another, round the walls."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice, pairwise

from rules_core.chapters.walls import first_solid_wall
from rules_core.state.encounter import Scene
from rules_core.state.geometry import Place, Point
from rules_core.state.walls import Wall, WallIndex, index_of

Way = tuple[Point, ...]  # from where it starts, by each turning, to where it ends

CLEARANCE = 0.5  # metres past the end of a wall, and to its side
MOST_LINES = 20_000  # that it tries before it gives up
LINES_BACK = 1000  # and from the far end
NEAR = 4  # metres: a long line's first stretch is tried alone, since among many walls one is there
OUT_OF_THE_WAY = 40  # metres
HASTE = 1.2  # above 1, the search tries fewer lines, and the way may be that much longer than the shortest


def way_between(scene: Scene, start: Place, end: Point, longest: float = math.inf) -> Way | None:
    """Return a way that crosses no solid wall, or None if it finds none up to the `longest`."""
    if first_solid_wall(scene, start.point, end, start.level):
        return detour(index_of(scene.walls), start.level, start.point, end, longest)
    return start.point, end


def way_nearby(scene: Scene, start: Place, end: Point) -> Way | None:
    """Return a way that is no great detour: nobody goes round the town for a foe seen across a moat."""
    return way_between(scene, start, end, 2 * start.distance_to(end) + OUT_OF_THE_WAY)


@lru_cache(maxsize=1024)
def detour(index: WallIndex, level: str, start: Point, end: Point, longest: float) -> Way | None:
    """Search from both ends at first, so that a closed room is soon found out, whichever of them is in it."""
    outward = search(partial(wall_met, index, level, False), start, end, longest)
    backward = search(partial(wall_met, index, level, True), end, start, longest)
    for count, way in enumerate(islice(outward, MOST_LINES)):
        if not way and count < LINES_BACK:
            if (back := next(backward, None)) is None:
                break
            way = back[::-1]
        if way:
            return straightened(Scene(walls=index.walls), level, way)
    return None


def search(bars: Callable[[Point, Point], Wall | None], start: Point, end: Point, longest: float) -> Iterator[Way]:
    """Try one straight line after another, yielding nothing for each until it yields the way.

    It is A*, on a graph that it finds as it goes. A line that meets a wall gives way to lines to that wall's corners.
    From a corner it tries for the end, and also along and round that wall, which finds any wall that joins it. So its
    cost goes by the walls in the way, and not by those on the map.
    """
    ways: dict[Point, tuple[float, Way]] = {start: (0, (start,))}
    lines: list[tuple[float, Point, Point]] = [(0, start, end)]
    listed: set[tuple[Point, Point]] = set()
    beside: defaultdict[Point, dict[Point, None]] = defaultdict(dict)

    def consider(here: Point, points: Iterable[Point]) -> None:
        for there in points:
            metres, left = ways[here][0] + math.dist(here, there), math.dist(there, end)
            if (here, there) not in listed and metres + left <= longest:
                listed.add((here, there))
                heapq.heappush(lines, (metres + HASTE * left, here, there))

    while lines:
        _, here, there = heapq.heappop(lines)
        if there in ways and there not in beside[here]:
            continue
        if wall := bars(here, there):
            ring = corners(wall)
            for at, corner in enumerate(ring):
                beside[corner] |= dict.fromkeys((ring[at - 1], ring[at - 3]))
            consider(here, [corner for corner in ring if corner not in ways and not wall.crossing(here, corner)])
        else:
            ways.setdefault(there, (ways[here][0] + math.dist(here, there), (*ways[here][1], there)))
            consider(there, (end, *beside[there]))
        yield ways[end][1] if end in ways else ()


def wall_met(index: WallIndex, level: str, backwards: bool, here: Point, there: Point) -> Wall | None:
    """Return the nearest wall that bars a line. Walked `backwards`, a one-way wall bars it from its other side."""
    stretches = (along(here, there, NEAR), there) if math.dist(here, there) > 2 * NEAR else (there,)
    for each in (crossing for end in stretches for crossing in index.crossings(here, end)):
        wall = each.wall
        if wall.solid and wall.stands_on(level) and (wall.blocks_from == "both" or each.opposed != backwards):
            return wall
    return None


def corners(wall: Wall) -> list[Point]:
    """Return the corners of a box round a wall, in order."""
    (ax, ay), (bx, by) = wall.a, wall.b
    scale = CLEARANCE / math.dist(wall.a, wall.b)
    east, north = scale * (bx - ax), scale * (by - ay)
    box = (
        (bx + east - north, by + north + east),
        (bx + east + north, by + north - east),
        (ax - east + north, ay - north - east),
        (ax - east - north, ay - north + east),
    )
    return [(round(x, 3), round(y, 3)) for x, y in box]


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

"""Walls and floors as the map draws them, and the index that finds the few walls near a line or a point."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from rules_core.state.geometry import Point, nearest_point
from rules_core.state.value import Coordinate, Label, Value

Threshold = Annotated[float, Meta(ge=0, le=1e9)]  # metres: a map may give any, however absurd

HAIR = 5e-5  # metres: what is nearer than this to a wall is on it, whatever the float noise
LEAF = 6  # the most walls in a box that is not split
LINES_KEPT = 8192
INDEXES_KEPT = 16


class Wall(Value, frozen=True):
    """A pane is solid but not opaque, a curtain opaque but not solid. Left and right are as seen from `a` to `b`."""

    a: Point
    b: Point
    opaque: bool = True
    solid: bool = True
    terrain: bool = False  # it takes two of these to block sight
    clear_within: Threshold | None = None  # a window: whoever is nearer to it sees through
    clear_beyond: Threshold | None = None  # whoever is farther from it sees through
    blocks_from: Literal["both", "left", "right"] = "both"
    levels: tuple[Label, ...] = ()  # with none, it is on all

    def distance_to(self, point: Point) -> float:
        return round(math.dist(point, nearest_point(self.a, self.b, point)), 4)

    def stands_on(self, level: str) -> bool:
        return not self.levels or level in self.levels

    def crossing(self, start: Point, end: Point) -> "Crossing | None":
        """Where a line meets the wall, from either side. One that starts on it does not."""
        (ax, ay), (bx, by) = self.a, self.b
        east, north = bx - ax, by - ay
        length = math.hypot(east, north)
        if length < HAIR:
            return None
        before = (east * (start[1] - ay) - north * (start[0] - ax)) / length  # how far to its left
        after = (east * (end[1] - ay) - north * (end[0] - ax)) / length
        ends_on_it = abs(after) <= HAIR
        if abs(before) <= HAIR or (before * after > 0 and not ends_on_it):
            return None
        share = 1 if ends_on_it else before / (before - after)
        x, y = start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])
        if not -HAIR <= ((x - ax) * east + (y - ay) * north) / length <= length + HAIR:
            return None
        return Crossing(share, (x, y), self, self.blocks_from != ("right" if before > 0 else "left"))


class Crossing(NamedTuple):
    share: float  # of the line, up to the wall; 1 if the line ends on it
    point: Point
    wall: Wall
    opposed: bool  # false for a one-way wall that is met from its open side


class Floor(Value, frozen=True):
    """A floor, ceiling or roof. An outline within another is a hole in it."""

    elevation: Coordinate
    outlines: tuple[tuple[Point, ...], ...]
    opaque: bool = True
    solid: bool = True

    def covers(self, point: Point) -> bool:
        """Whether the point is inside it or on its edge."""
        (x, y), inside = point, False
        for outline in self.outlines:
            for a, b in pairwise((*outline, *outline[:1])):
                if math.dist(point, nearest_point(a, b, point)) <= HAIR:
                    return True
                if (a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]):
                    inside = not inside
        return inside


class Bounds(NamedTuple):
    """A rectangle, by its centre and half its sides, that holds one wall or some smaller boxes."""

    x: float
    y: float
    half_width: float
    half_height: float
    wall: Wall | None
    boxes: Sequence["Bounds"] = ()

    @classmethod
    def of_wall(cls, wall: Wall) -> "Bounds":
        (ax, ay), (bx, by) = wall.a, wall.b
        return cls((ax + bx) / 2, (ay + by) / 2, abs(bx - ax) / 2 + 2 * HAIR, abs(by - ay) / 2 + 2 * HAIR, wall)

    @classmethod
    def around(cls, boxes: Sequence["Bounds"]) -> "Bounds":
        """A tree of these boxes, halved along its longer side until the parts are small."""
        west, east = min(box.x - box.half_width for box in boxes), max(box.x + box.half_width for box in boxes)
        south, north = min(box.y - box.half_height for box in boxes), max(box.y + box.half_height for box in boxes)
        if len(boxes) > LEAF:
            ordered = sorted(boxes, key=lambda box: box.x if east - west > north - south else box.y)
            boxes = cls.around(ordered[: len(boxes) // 2]), cls.around(ordered[len(boxes) // 2 :])
        return cls((west + east) / 2, (south + north) / 2, (east - west) / 2, (north - south) / 2, None, boxes)


class WallIndex:
    """Finds walls at a cost that grows with those nearby. It remembers its answers, since most fighters stand still."""

    def __init__(self, walls: tuple[Wall, ...]) -> None:
        self.walls = walls
        self._roots = [Bounds.around([Bounds.of_wall(wall) for wall in walls])] if walls else []
        self.crossings = lru_cache(LINES_KEPT)(self._crossings)
        self.near = lru_cache(LINES_KEPT)(self._near)

    def _crossings(self, start: Point, end: Point) -> tuple[Crossing, ...]:
        """Where a line meets walls of any kind and level, nearest first."""
        met = [crossing for wall in self._along(start, end, 0) if (crossing := wall.crossing(start, end))]
        return tuple(sorted(met, key=lambda crossing: crossing.share))

    def _near(self, point: Point, metres: float) -> tuple[Wall, ...]:
        """The walls, of any kind and level, that come nearer than this to a point."""
        return tuple([wall for wall in self._along(point, point, metres) if wall.distance_to(point) < metres])

    def _along(self, start: Point, end: Point, margin: float) -> Iterator[Wall]:
        """The walls whose boxes come within a margin of a line."""
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        east, north = end[0] - x, end[1] - y
        wide, high = abs(east) + margin, abs(north) + margin
        unopened = [*self._roots]
        while unopened:
            box_x, box_y, half_width, half_height, wall, boxes = unopened.pop()
            dx, dy = box_x - x, box_y - y
            if abs(dx) > half_width + wide or abs(dy) > half_height + high:
                continue
            if abs(east * dy - north * dx) > (half_width + margin) * high + (half_height + margin) * wide:
                continue  # the line passes it by on a slant
            if wall:
                yield wall
            unopened += boxes


_indexes: dict[int, WallIndex] = {}


def index_of(walls: tuple[Wall, ...]) -> WallIndex:
    """The index of this very tuple, built once. It is found by identity, since hashing would read every wall."""
    index = _indexes.get(id(walls))
    if index is None:
        if len(_indexes) >= INDEXES_KEPT:
            _indexes.clear()
        index = _indexes[id(walls)] = WallIndex(walls)  # it keeps the tuple alive, so the id is not used again
    return index

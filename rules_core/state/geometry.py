"""Plane geometry in metres: x east, y north, bearings clockwise from north."""

import math
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from rules_core.state.value import Coordinate, Degrees, Label, Length, Value

Point = tuple[Coordinate, Coordinate]
Terrain = Annotated[float, Meta(ge=0.1, le=1000)]  # how many metres each metre of it counts for

# Measures are rounded so that float noise never decides which side of a rule's boundary they fall on.
DIGITS = 4
SCALE = 10.0**DIGITS  # rounding to a whole number is several times faster than rounding to digits


def angle_between(start: float, end: float) -> float:
    """The shorter turn from one bearing to another: up to 180 to the right, down to -180 to the left."""
    return (end - start + 180) % 360 - 180


class Place(Value, frozen=True):
    x: Coordinate = 0
    y: Coordinate = 0
    facing: Degrees = 0
    elevation: Coordinate = 0
    size: Length = 1.5  # the token's width
    level: Label = ""  # the storey of the map that it is on

    @property
    def point(self) -> Point:
        return self.x, self.y

    def distance(self, other: "Place") -> float:
        return round(SCALE * math.hypot(other.x - self.x, other.y - self.y, other.elevation - self.elevation)) / SCALE

    def distance_to(self, point: Point) -> float:
        return round(SCALE * math.hypot(point[0] - self.x, point[1] - self.y)) / SCALE

    def bearing(self, point: Point) -> float:
        """The direction of a point; straight ahead if it is underfoot."""
        east, north = point[0] - self.x, point[1] - self.y
        return math.degrees(math.atan2(east, north)) % 360 if abs(east) + abs(north) > 1e-4 else self.facing

    def angle(self, point: Point) -> float:
        """How far a point is from straight ahead: up to 180 to the right, down to -180 to the left."""
        return round(SCALE * angle_between(self.facing, self.bearing(point))) / SCALE

    def towards(self, bearing: float, metres: float) -> Point:
        turn = math.radians(bearing)
        return self.x + metres * math.sin(turn), self.y + metres * math.cos(turn)

    def at(self, point: Point, facing: float | None = None) -> "Place":
        return Place(*point, self.facing if facing is None else facing, self.elevation, self.size, self.level)


def nearest_point(a: Point, b: Point, to: Point) -> Point:
    """The point of the segment from `a` to `b` that is nearest to another."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    squared = dx * dx + dy * dy
    share = min(1, max(0, ((to[0] - a[0]) * dx + (to[1] - a[1]) * dy) / squared)) if squared else 0
    return a[0] + share * dx, a[1] + share * dy


def passing(start: Place, end: Point, near: Point, within: float) -> Iterator[Place]:
    """Return where one going from `start` to `end` first comes within a distance of a point, if it does."""
    heading = start.at(start.point, start.bearing(end))
    if heading.at(nearest_point(start.point, end, near)).distance_to(near) > within:
        return
    span, angle = heading.distance_to(near), math.radians(heading.angle(near))
    ahead, aside = span * math.cos(angle), span * math.sin(angle)
    travelled = max(0, ahead - math.sqrt(max(0, within * within - aside * aside)))
    yield heading.at(heading.towards(heading.facing, travelled))

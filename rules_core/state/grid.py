"""A map's grid, on whose spaces tokens stand."""

import math
from typing import Annotated, Literal

from msgspec import Meta

from rules_core.state.geometry import Point
from rules_core.state.value import Value


class Grid(Value, frozen=True):
    """`size` is the distance between the centres of two spaces that share a side."""

    shape: Literal["square", "hex_rows", "hex_columns"]
    size: Annotated[float, Meta(ge=0.01, le=1e6)]

    def space_at(self, point: Point, start: Point) -> Point:
        """Return the place nearest to a point that a token reaches from `start` by whole spaces."""
        east, north = (point[0] - start[0]) / self.size, (point[1] - start[1]) / self.size
        if self.shape == "square":
            east, north = round(east), round(north)
        elif self.shape == "hex_rows":
            east, north = nearest_hex(east, north)
        else:
            north, east = nearest_hex(north, east)
        return round(start[0] + east * self.size, 6), round(start[1] + north * self.size, 6)


def nearest_hex(along: float, across: float) -> Point:
    """Return the nearest centre among rows of unit hexes, each row shifted by half a hex from the last."""
    pitch = math.sqrt(3) / 2
    below = math.floor(across / pitch)
    centres = [(round(along - row / 2) + row / 2, row * pitch) for row in (below, below + 1)]
    return min(centres, key=lambda centre: math.dist(centre, (along, across)))

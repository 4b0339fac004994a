"""What the module draws on the map for one user. Places are in metres, bearings in degrees clockwise from north."""

from typing import Literal

from msgspec import Struct

from bridge.protocol.description import Tone
from rules_core.state.geometry import Point

Stroke = Literal["solid", "dashed", "dotted", "thick"]


class BaseShape(Struct, frozen=True, kw_only=True, tag_field="shape"):
    """A shape is drawn only while Foundry shows the user all the `tokens` whose places it tells."""

    tone: Tone = "plain"
    stroke: Stroke = "solid"
    tokens: tuple[str, ...] = ()


class MapRing(BaseShape, frozen=True, tag="ring"):
    """A circle. With a `depth`, it is shaded so far inwards."""

    at: Point
    radius: float
    depth: float = 0


class MapArc(BaseShape, frozen=True, tag="arc"):
    """The part of a ring that runs clockwise from the bearing `start`, through `sweep` degrees."""

    at: Point
    radius: float
    start: float
    sweep: float
    depth: float = 0


class MapLine(BaseShape, frozen=True, tag="line"):
    """A line through these points."""

    points: tuple[Point, ...]


class MapMark(BaseShape, frozen=True, tag="mark"):
    """A sign that points something out, so far around a place."""

    at: Point
    radius: float
    sign: Literal["cross", "diamond"]


class MapLabel(BaseShape, frozen=True, tag="label"):
    """A few words, on one `side` of a point. They move farther that way to keep clear of earlier labels."""

    at: Point
    text: str
    side: Literal["above", "below"] = "above"


Shape = MapRing | MapArc | MapLine | MapMark | MapLabel


class FloatingText(Struct, frozen=True):
    """Words that rise from a token and fade."""

    token: str
    text: str
    tone: Tone = "plain"

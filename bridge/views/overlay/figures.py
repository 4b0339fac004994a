"""Shapes that several parts of the overlay share."""

from msgspec.structs import replace

from bridge.protocol.description import Tone
from bridge.protocol.shapes import MapArc, MapLabel, MapMark
from rules_core import Fighter, Place
from rules_core.chapters.mounted import carrier
from rules_core.chapters.position import weapon_length, within
from rules_core.fight import Fight
from rules_core.state.geometry import Point


def towards(place: Place, bearing: float, metres: float) -> Point:
    """Return the point so far along a bearing, to the millimetre."""
    x, y = place.towards(bearing, metres)
    return round(x, 3), round(y, 3)


def fan(place: Place, bearing: float, radius: float, sweep: float) -> MapArc:
    """Return an arc around a place, with its middle on a bearing."""
    return MapArc(place.point, round(radius, 2), round(bearing - sweep / 2, 2) % 360, sweep)


def rim_to_rim(one: Place, other: Place) -> tuple[Point, Point]:
    """Return the line between two tokens, leaving most of their faces clear."""
    inset = one.distance_to(other.point) / 4
    return (
        towards(one, one.bearing(other.point), min(inset, one.size / 2)),
        towards(other, other.bearing(one.point), min(inset, other.size / 2)),
    )


def label_over(fight: Fight, fighter: Fighter, text: str, tone: Tone) -> MapLabel:
    place = carrier(fight, fighter).place
    return MapLabel(towards(place, 0, place.size * 0.6), text, tone=tone, tokens=(fighter.id,))


def mark_on(fighter: Fighter, tone: Tone) -> MapMark:
    return MapMark(fighter.place.point, fighter.place.size * 0.65, "diamond", tone=tone, tokens=(fighter.id,))


def reach_of(fight: Fight, fighter: Fighter) -> float:
    """Return how far from its centre it reaches the centre of a foe on foot, of the usual size."""
    foe = Fighter("", "")
    if grid := fight.scene.grid:
        foe = replace(foe, place=Place(size=grid.size))
    return round(within(fight, fighter, foe, weapon_length(fight, fighter)), 2)

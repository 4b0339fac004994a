"""AWR-5 and AWR-6: what a watcher makes of someone who moves, or who hides."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rules_core.chapters.awareness import attends_to
from rules_core.chapters.position import arc_of
from rules_core.chapters.sight import vision
from rules_core.chapters.walls import blocks_sight
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place, nearest_point

STRIDE = 1.5  # metres between two looks at a path that walls hide in part
MOST_LOOKS = 20  # at one leg of it


def would_be_plain(fight: Fight, watcher: Fighter, sneaker: Fighter) -> bool:
    """AWR-6, walls aside."""
    seeing = vision(fight, watcher, sneaker)
    if seeing == "blinded" or watcher.senseless or sneaker.cover != "none" or "hidden" in sneaker.conditions:
        return False
    near = watcher.place.distance(sneaker.place) <= fight.rulings.sight.plain_view[seeing]
    return near and arc_of(fight, watcher, sneaker.place.point) == "front"


def in_plain_view(fight: Fight, watcher: Fighter, sneaker: Fighter) -> bool:
    """AWR-6."""
    return would_be_plain(fight, watcher, sneaker) and not blocks_sight(fight, watcher.place, sneaker.place)


def crosses_plain_view(fight: Fight, watcher: Fighter, sneaker: Fighter, places: Sequence[Place]) -> bool:
    """AWR-6: whether it is in plain view at some point of this path."""
    legs = (place for start, end in pairwise(places) for place in looks(watcher.place, start, end, closely=True))
    return any(in_plain_view(fight, watcher, replace(sneaker, place=place)) for place in legs)


def first_sighting(fight: Fight, watcher: Fighter, mover: Fighter, places: Sequence[Place]) -> float | None:
    """AWR-5: after how many metres of this path it perceives the mover, if it ever does."""

    def attended(place: Place) -> bool:
        return attends_to(fight, watcher, replace(mover, place=place))

    eye, gone = watcher.place, 0.0
    for start, end in pairwise(places):
        if any(map(attended, looks(eye, start, end))):
            for place in looks(eye, start, end, closely=True):
                if attended(place) and not blocks_sight(fight, eye, place):
                    return gone + start.distance(place)
        gone += start.distance(end)
    return None


def looks(eye: Place, start: Place, end: Place, closely: bool = False) -> Iterator[Place]:
    """Yield in order the points of a leg that are best seen: its ends, the nearest, and the one straight ahead.

    Looking `closely` adds one at every stride, for the gaps between walls.
    """
    yield start
    if not (length := start.distance_to(end.point)):
        yield end
        return
    shares = [start.distance_to(nearest_point(start.point, end.point, eye.point)) / length]
    x, y = eye.towards(eye.facing, 1)
    first, last = ((place.x - eye.x) * (y - eye.y) - (place.y - eye.y) * (x - eye.x) for place in (start, end))
    if first * last < 0:
        shares.append(first / (first - last))
    if closely:
        strides = min(MOST_LOOKS, int(length / STRIDE) + 1)
        shares += [stride / strides for stride in range(1, strides)]
    for share in sorted(shares):
        if 0 < share < 1:
            yield replace(
                start,
                x=start.x + share * (end.x - start.x),
                y=start.y + share * (end.y - start.y),
                elevation=start.elevation + share * (end.elevation - start.elevation),
            )
    yield end

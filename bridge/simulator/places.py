"""Where a foe that the dial adds can stand."""

import heapq
from collections.abc import Iterator, Sequence

from rules_core import Fighter, Place
from rules_core.chapters.walls import blocks_move, height_above_floor, solid_walls_near
from rules_core.state.encounter import Scene

SEARCHED = 600  # places
BEHIND = 2  # a step back counts for this many to the side, so that the foes form ranks
WALL_CLEARANCE = 0.4  # metres
SLACK = 0.01  # metres: two tokens may touch


def free_place(scene: Scene, model: Place, taken: Sequence[Place], party: Sequence[Fighter]) -> Place | None:
    """Return the nearest free place that one could walk to from the model's, or None if there is no room.

    Where it can, it is no nearer to the party than the model is.
    """

    def gap(place: Place) -> float:
        return min(place.distance(each.place) for each in party)

    nearer = None
    for place in places_around(scene, model):
        if all(place.distance(other) >= (place.size + other.size) / 2 - SLACK for other in taken):
            if gap(place) >= gap(model) - model.size / 2:
                return place
            nearer = nearer or place
    return nearer


def places_around(scene: Scene, model: Place) -> Iterator[Place]:
    """Yield places in the model's ranks and files, nearest first, crossing no wall and leaving no floor."""
    floor = height_above_floor(scene, model)
    frontier, seen = [(0, (0, 0), model)], {(0, 0)}
    while frontier and len(seen) < SEARCHED:
        steps, (file, rank), place = heapq.heappop(frontier)
        yield place
        for turn, square in (
            (90, (file + 1, rank)),
            (270, (file - 1, rank)),
            (180, (file, rank - 1)),
            (0, (file, rank + 1)),
        ):
            onward = place.at(place.towards(model.facing + turn, model.size))
            if square in seen or blocks_move(scene, place, onward.point):
                continue
            seen.add(square)
            if not solid_walls_near(scene, onward, WALL_CLEARANCE) and height_above_floor(scene, onward) == floor:
                heapq.heappush(frontier, (steps + (1 if turn % 180 else BEHIND), square, onward))

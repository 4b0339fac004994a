"""MOV-1 to MOV-3 together: the course that a move really takes. No die is rolled and nothing changes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from rules_core.chapters.obstacles import Stop, bodies, can_be_ridden_down, stops_on
from rules_core.chapters.speed import faster, legs_of, length_of, slower, speed_after, speed_of, speed_over
from rules_core.chapters.stride import activity_for, allowance, going
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter, Speed
from rules_core.state.geometry import Place, Point

LEEWAY = 0.05  # metres: a map rounds places to a pixel


class Leg(Struct, frozen=True):
    """A straight part of a move. The map's terrain makes each of its metres count for `terrain`."""

    end: Place
    terrain: float = 1


class Course(Struct, frozen=True):
    """What a move comes to. `places` are those of the mover's legs, from where it stood to where it ends."""

    places: tuple[Place, ...]
    metres: float
    speed: Speed  # its gait or pace afterwards
    counted: float = 0  # the metres, as footing and terrain multiply them
    activity: int = 0
    stop: Stop | None = None
    rest: tuple[Leg, ...] = ()  # what the stop left undone
    ridden_down: str | None = None

    @property
    def end(self) -> Place:
        return self.places[-1]


def route_of(
    start: Place, points: Sequence[Point], terrain: Sequence[float] = (), elevation: float | None = None
) -> list[Leg]:
    """Return the legs of a way through these points. A change of elevation is spread evenly along it."""
    places = [start, *(start.at(point) for point in points)]
    whole, gone, route = length_of(places), 0.0, []
    for index, (last, place) in enumerate(pairwise(places)):
        gone += last.distance(place)
        if elevation is not None:
            short = 1 - gone / whole if whole else 0
            place = replace(place, elevation=round(elevation - (elevation - start.elevation) * short, 4))
        route.append(Leg(place, terrain[index] if index < len(terrain) else 1))
    return route


def plot(fight: Fight, fighter: Fighter, route: Sequence[Leg], *, timed: bool = True, solid: bool = True) -> Course:
    """Return the course of a fighter, or its horse, along a route.

    Unless `timed`, the round never runs out; unless `solid`, nothing blocks it.
    """
    legs = legs_of(fight, fighter)
    if not fight.round:
        places = [legs.place, *(leg.end for leg in route)]
        return Course(tuple(places), length_of(places), speed_of(legs))
    course = follow(fight, legs, route, timed, solid)
    if not (course.stop and fight.scene.grid):
        return course
    for shorter in routes_to_spaces(fight, legs, route, course):
        if not (settled := follow(fight, legs, shorter, timed, solid)).stop:
            return replace(settled, stop=course.stop, rest=tuple(route[len(shorter) - 1 :]))
    return Course((legs.place,), 0, speed_of(legs), stop=course.stop, rest=tuple(route))


def follow(fight: Fight, legs: Fighter, route: Sequence[Leg], timed: bool, solid: bool) -> Course:
    """Go leg by leg, up to the first thing that stops the move."""
    mover, travel = fight[legs.rider or legs.id], legs.turn.travel
    (left, limit), factor = allowance(fight, legs), going(fight, legs)
    places, metres, counted = [legs.place], 0.0, 0.0
    stop, ridden_down = None, None
    rest: tuple[Leg, ...] = ()
    for index, leg in enumerate(route):
        start, weight = places[-1], factor * leg.terrain
        length, flat = start.distance(leg.end), start.distance_to(leg.end.point)
        reached = length
        if timed and counted + length * weight > left + LEEWAY and length:
            reached = max(0, left - counted) / weight
            stop = Stop(limit, reached)
        for obstacle in stops_on(fight, mover, start, leg.end) if solid else ():
            if (along := obstacle.metres * length / flat) > reached:
                break
            victim, foe = ridden_down or travel.ridden_down, obstacle.foe
            if foe and (victim == foe if victim else rides_through(fight, legs, fight[foe], route, metres + along)):
                ridden_down = foe
                continue
            stop, reached = obstacle, along
            break
        places.append(between(start, leg.end, reached / length) if stop else leg.end)
        metres, counted = metres + reached, counted + reached * weight
        if stop:
            rest = tuple(route[index:])
            break
    counted = min(counted, left) if timed else counted
    speed = faster(legs, speed_of(legs), speed_over(fight, legs, round(travel.metres + metres, 3)))
    activity = min(activity_for(fight, legs, counted), legs.activity)
    return Course(tuple(places), round(metres, 4), speed, round(counted, 4), activity, stop, rest, ridden_down)


def between(start: Place, end: Place, share: float) -> Place:
    def part(a: float, b: float) -> float:
        return round(a + (b - a) * share, 6)

    return replace(
        start, x=part(start.x, end.x), y=part(start.y, end.y), elevation=part(start.elevation, end.elevation)
    )


def rides_through(fight: Fight, legs: Fighter, foe: Fighter, route: Sequence[Leg], metres: float) -> bool:
    """Whether a horse that meets a foe after so many metres of a route has the speed to go through, and means to."""
    ruling, travel = fight.rulings.movement, legs.turn.travel
    if not legs.sheet.horse or route[-1].end.distance_to(foe.place.point) <= ruling.clearance:
        return False
    whole = travel.metres + length_of([legs.place, *(leg.end for leg in route)])
    gait = faster(legs, legs.gait, speed_over(fight, legs, whole))
    earned = speed_after(fight, legs, travel.run_up + metres)
    gait = slower(legs, gait, faster(legs, earned, travel.granted or earned))
    mover = fight[legs.rider or legs.id]
    return faster(legs, gait, ruling.rides_through) == gait and can_be_ridden_down(fight, mover, foe)


def routes_to_spaces(fight: Fight, legs: Fighter, route: Sequence[Leg], course: Course) -> Iterator[list[Leg]]:
    """Yield the route as far as each free space of the grid along a course, the last first."""
    grid, mover, tried = fight.scene.grid, fight[legs.rider or legs.id], set()
    assert grid
    for index, (start, end) in reversed(list(enumerate(pairwise(course.places)))):
        samples = min(1000, int(4 * start.distance(end) / grid.size)) + 1
        for sample in range(samples, 0, -1):
            place = between(start, end, sample / samples)
            space = place.at(grid.space_at(place.point, legs.place.point))
            if space.point not in tried:
                tried.add(space.point)
                if has_room(fight, mover, space):
                    yield [*route[:index], replace(route[index], end=space)]


def has_room(fight: Fight, mover: Fighter, place: Place) -> bool:
    """Whether it could stand there and overlap nobody of whom it knows."""
    others = bodies(fight, mover, place, 2 * place.size)
    return all(place.distance(each.place) >= (place.size + each.place.size) / 2 - LEEWAY for each in others)

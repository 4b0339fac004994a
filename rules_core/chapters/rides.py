"""MNT-14: the points of a round's ride, where two rides cross, and where a shot is best taken."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec.structs import replace

from rules_core.chapters.awareness import perceives
from rules_core.chapters.exchange import Exchange, exchange
from rules_core.chapters.position import reaches, within
from rules_core.chapters.speed import legs_of, length_of
from rules_core.chapters.walls import blocks_shot
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place, Point, angle_between, nearest_point

Ride = list[Place]

STRIDE = 0.5  # metres between the points at which two rides are compared
SAME_WAY = 45  # degrees: within this, one rider follows the other, and passes it only by catching up
VANTAGES = 6  # points of a ride that are tried for a shot, besides the nearest and the last


def ride_of(fight: Fight, fighter: Fighter) -> Ride:
    """Return the way that it, or its horse, has ridden in this round. It is empty on foot or at a stand."""
    legs = legs_of(fight, fighter)
    return [*legs.turn.path, legs.place] if legs.turn.path and legs.sheet.horse else []


def place_after(ride: Ride, metres: float) -> Place:
    """Return the place so far along a ride, facing the way that it went."""
    place, metres = ride[0], max(0, metres)
    for start, end in pairwise(ride):
        if length := start.distance(end):
            share = min(1, metres / length)
            point = start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share
            elevation = start.elevation + (end.elevation - start.elevation) * share
            place = replace(start.at(point, start.bearing(end.point)), elevation=elevation)
            if (metres := metres - length) <= 0:
                break
    return place


def metres_to(ride: Ride, point: Point) -> float:
    """Return how far along a ride it comes nearest to a point."""
    gone, approaches = 0.0, []
    for start, end in pairwise(ride):
        nearest = start.at(nearest_point(start.point, end.point, point))
        approaches.append((nearest.distance_to(point), gone + start.distance_to(nearest.point)))
        gone += start.distance(end)
    return min(approaches)[1]


def put_at(fighter: Fighter, place: Place) -> Fighter:
    return replace(fighter, place=replace(place, size=fighter.place.size))


def crossing(fight: Fight, one: Fighter, other: Fighter, length: float) -> tuple[Fighter, Fighter] | None:
    """Return two riders as they came within a weapon's reach, if their rides pass each other.

    Of several such points, it is the one that they reach most nearly at the same time.
    """
    if not (ours := ride_of(fight, one)) or not (theirs := ride_of(fight, other)):
        return None
    reach, our_whole, their_whole = within(fight, one, other, length), length_of(ours), length_of(theirs)
    passes, gone = [], 0.0
    while our_whole and their_whole and gone <= our_whole:
        here = place_after(ours, gone)
        there = place_after(theirs, their_gone := metres_to(theirs, here.point))
        if abs(angle_between(there.facing, here.facing)) < SAME_WAY:
            there = place_after(theirs, their_gone := gone / our_whole * their_whole)
        if reaches(fight, put_at(one, here), put_at(other, there), length):
            passes.append((round(abs(gone / our_whole - their_gone / their_whole), 4), gone, their_gone))
        gone += max(STRIDE, place_after(theirs, metres_to(theirs, here.point)).distance(here) - reach)
    if not passes:
        return None
    _, gone, their_gone = min(passes)
    backs = [step * STRIDE / 2 for step in range(int(2 * reach / STRIDE), -1, -1)]
    pairs = (
        (put_at(one, place_after(ours, gone - back)), put_at(other, place_after(theirs, their_gone - back)))
        for back in backs
    )
    return next(pair for pair in pairs if reaches(fight, *pair, length))


def rode_up(fight: Fight, foe: Fighter, rider: Fighter) -> bool:
    """Whether a foe has ridden into reach of a rider in this round, so that the two only pass each other."""
    ride = ride_of(fight, foe)
    return bool(ride and rider.mount) and not reaches(fight, put_at(foe, ride[0]), rider)


def vantages(fight: Fight, fighter: Fighter, other: Fighter) -> Iterator[Fighter]:
    """Yield a rider or horse at the points of its ride that are worth trying for a shot at, or from, another."""
    if ride := ride_of(fight, fighter):
        whole = length_of(ride)
        for metres in (metres_to(ride, other.place.point), *(whole * part / VANTAGES for part in range(VANTAGES))):
            yield put_at(fighter, place_after(ride, metres))


def best_shot(
    fight: Fight, shooter: Fighter, target: Fighter, farthest: float, worth: Callable[[Exchange], int]
) -> Exchange:
    """Return the two where a shot has the best modifier, along either's ride; of such points, the nearest."""
    pairs = [(there, target) for there in vantages(fight, shooter, target)]
    pairs += [(shooter, there) for there in vantages(fight, target, shooter) if perceives(fight, shooter, there)]
    clear = [
        exchange(fight, one, other)
        for one, other in ([(shooter, target), *pairs] if pairs else ())
        if one.place.distance(other.place) <= farthest and not blocks_shot(fight, one.place, other.place)
    ]
    if not clear:
        return exchange(fight, shooter, target)
    return max(clear, key=lambda found: (worth(found), -found.distance))

"""MOV-2: speed comes from the ground covered. A rider's speed is its horse's."""

from collections.abc import Mapping
from itertools import pairwise

from rules_core.fight import Fight
from rules_core.state.fighter import GAITS, PACES, Fighter, Speed
from rules_core.state.geometry import Place, angle_between, nearest_point

ON_THE_PATH = 0.01  # metres


def legs_of(fight: Fight, fighter: Fighter) -> Fighter:
    return fight[fighter.mount or fighter.id]


def speeds(legs: Fighter) -> tuple[Speed, ...]:
    """Return its gaits or its paces, the slowest first."""
    return GAITS if legs.sheet.horse else PACES


def speed_of(legs: Fighter) -> Speed:
    """Return its gait or pace, earned or not."""
    return legs.gait if legs.sheet.horse else legs.stance.pace


def faster(legs: Fighter, *among: Speed) -> Speed:
    return max(among, key=speeds(legs).index)


def slower(legs: Fighter, *among: Speed) -> Speed:
    return min(among, key=speeds(legs).index)


def speed_over(fight: Fight, legs: Fighter, metres: float) -> Speed:
    """Return the gait or pace that covering this distance in a round makes (MNT-10)."""
    ruling = fight.rulings.movement
    beyond: Mapping[str, float] = ruling.gaits if legs.sheet.horse else ruling.paces  # type: ignore[assignment]
    return faster(legs, speeds(legs)[0], *(each for each in speeds(legs) if metres > beyond.get(each, metres)))


def gait_covers(fight: Fight, gait: Speed) -> float:
    """Return the farthest that a horse goes in a round without breaking into a faster gait."""
    ruling = fight.rulings.movement
    above = [ruling.gaits[each] for each in GAITS[GAITS.index(gait) + 1 :] if each in ruling.gaits]
    return min([*above, ruling.horse_most])


def speed_after(fight: Fight, legs: Fighter, run_up: float) -> Speed:
    """Return the fastest gait or pace that a run-up of this length earns."""
    needs = fight.rulings.movement.run_up
    return faster(legs, *(each for each in speeds(legs) if round(run_up, 4) >= needs.get(each, 0)))


def earned_speed(fight: Fight, fighter: Fighter) -> Speed:
    """Return the gait or pace that counts in its favour, whether or not it has charged: for MNT-3, or a braced foe."""
    legs = legs_of(fight, fighter)
    speed, travel = speed_of(legs), legs.turn.travel
    if not fight.round or speed == speeds(legs)[0]:
        return speed
    earned = speed_after(fight, legs, travel.run_up)
    return slower(legs, speed, faster(legs, earned, travel.granted or earned))


def charging_speed(fight: Fight, fighter: Fighter) -> Speed:
    """Return the gait or pace that counts for its charge, which needs a straight run-up that no blow has spent.

    A fighter given at an earlier point of this round's path, as in a pass, has only the run-up that it had there.
    """
    legs = legs_of(fight, fighter)
    speed, travel, halt = speed_of(legs), legs.turn.travel, speeds(legs)[0]
    if not fight.round or speed == halt:
        return speed
    trail, beyond = trail_to(legs, fighter.place)
    if not ends_straight(fight, trail):
        return halt
    earned = speed_after(fight, legs, max(0, travel.run_up - beyond - (travel.spent or 0)))
    granted = travel.granted if travel.spent is None else None
    return slower(legs, speed, faster(legs, earned, granted or earned))


def run_up_needed(fight: Fight, fighter: Fighter, speed: Speed) -> float:
    """Return the metres that it must still cover before a charge counts at this gait or pace."""
    legs = legs_of(fight, fighter)
    travel = legs.turn.travel
    granted = travel.granted if fight.round else speed_of(legs)
    if granted and travel.spent is None and faster(legs, granted, speed) == granted:
        return 0
    return max(0, round(fight.rulings.movement.run_up.get(speed, 0) - travel.run_up + (travel.spent or 0), 4))


def ground_speed(fight: Fight, fighter: Fighter) -> Speed:
    """Return its speed as a target (MIS-5): that of the ground covered in this round or the last, whichever is more."""
    legs = legs_of(fight, fighter)
    if not fight.round:
        return speed_of(legs)
    travel = legs.turn.travel
    covered = speed_over(fight, legs, max(travel.metres, travel.metres_before))
    return faster(legs, covered, slower(legs, travel.granted, speed_of(legs))) if travel.granted else covered


def declares_zigzag(fight: Fight, legs: Fighter) -> bool:
    return legs.stance.zigzag or (legs.rider is not None and fight[legs.rider].stance.zigzag)


def zigzags(fight: Fight, fighter: Fighter) -> bool:
    """Whether its zigzag counts (MIS-5): not if it was declared only once the ground had been covered straight."""
    legs = legs_of(fight, fighter)
    return declares_zigzag(fight, legs) and not legs.turn.travel.ran_straight


def trail_to(legs: Fighter, place: Place) -> tuple[list[Place], float]:
    """Return the way by which it came to a place of this round's path, and the metres that it has gone since."""
    approach, path = legs.turn.travel.approach, [*legs.turn.path, legs.place]
    if legs.place.distance_to(place.point) > ON_THE_PATH:
        for index, (start, end) in enumerate(pairwise(path), 1):
            if place.distance_to(nearest_point(start.point, end.point, place.point)) <= ON_THE_PATH:
                return [*approach, *path[:index], place], length_of([place, *path[index:]])
    return [*approach, *path], 0


def length_of(way: list[Place]) -> float:
    return sum(start.distance(end) for start, end in pairwise(way))


def last_stretch(fight: Fight, trail: list[Place]) -> list[Place]:
    """Return the end of a trail: as many of its places as span the stretch that a charge must ride straight."""
    first, metres = len(trail) - 1, 0.0
    while first > 0 and round(metres, 2) < fight.rulings.movement.straight:
        metres += trail[first].distance(trail[first - 1])
        first -= 1
    return trail[first:]


def ends_straight(fight: Fight, trail: list[Place]) -> bool:
    stretch = pairwise(last_stretch(fight, trail))
    bearings = [start.bearing(end.point) for start, end in stretch if start.distance_to(end.point) > ON_THE_PATH]
    swerves = (abs(angle_between(bearings[-1], bearing)) for bearing in bearings)
    return all(round(swerve, 2) <= fight.rulings.movement.swerve for swerve in swerves)

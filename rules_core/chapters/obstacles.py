"""MOV-3: the walls and bodies that block a move. Nobody who is hidden from the mover is among them."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from rules_core.chapters.awareness import hidden_from
from rules_core.chapters.shields import in_wall, wall_mates
from rules_core.chapters.walls import first_solid_wall
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place, nearest_point, passing
from rules_core.state.walls import Wall

Cause = Literal["wall", "foe", "shield_wall", "activity", "parried", "horse", "shot", "wounds", "fright"]


class Stop(Struct, frozen=True):
    """What ends a move early, and after how many metres of one of its legs."""

    cause: Cause
    metres: float
    foe: str | None = None

    @property
    def blocked(self) -> bool:
        """Whether something stood in the way, as against the round running out."""
        return self.cause in ("wall", "foe", "shield_wall")


def bodies(fight: Fight, mover: Fighter, place: Place, radius: float) -> Iterator[Fighter]:
    """Yield those around a place who take up room there, as far as the mover knows. A rider takes its horse's."""
    for other in fight.near(place, radius):
        if other.id in (mover.id, mover.mount) or other.mount or not other.on_feet or other.out:
            continue
        if not (hidden_from(other, mover) or mover.grips(other)):
            yield other


def stops_on(fight: Fight, mover: Fighter, start: Place, end: Place) -> list[Stop]:
    """Return all that blocks one straight leg, the nearest first."""
    if not (length := start.distance_to(end.point)):
        return []
    wall = first_solid_wall(fight.scene, start.point, end.point, start.level)
    stops = [Stop("wall", max(0, wall.share * length - start.size / 2))] if wall else []
    middle = start.at(((start.x + end.x) / 2, (start.y + end.y) / 2))
    for foe in bodies(fight, mover, middle, length / 2 + fight.rules.longest_reach):
        side = fight[foe.rider].side if foe.rider else foe.side
        if side != mover.side and foe.place.level == start.level:
            stops += body_stops(fight, mover, foe, start, end)

    def order(stop: Stop) -> tuple[float, float, str]:
        """At one point, a wall comes first, and then the foe who is most squarely in the way."""
        there = start.towards(start.bearing(end.point), stop.metres)
        return round(stop.metres, 3), fight[stop.foe].place.distance_to(there) if stop.foe else -1, stop.foe or ""

    return sorted(stops, key=order)


def body_stops(fight: Fight, mover: Fighter, foe: Fighter, start: Place, end: Place) -> Iterator[Stop]:
    nearest = nearest_point(start.point, end.point, foe.place.point)
    along = start.distance_to(nearest)
    elevation = start.elevation + (end.elevation - start.elevation) * along / start.distance_to(end.point)
    if not -mover.sheet.height < elevation - foe.place.elevation < foe.sheet.height:
        return
    mates, elbow_to_elbow = known_mates(fight, mover, foe), (start.size + foe.place.size) / 2
    if along and foe.place.distance_to(nearest) <= fight.rulings.movement.clearance:
        touch = next(passing(start, end.point, foe.place.point, max(elbow_to_elbow, foe.place.distance_to(nearest))))
        yield Stop("shield_wall" if mates else "foe", start.distance_to(touch.point), foe.id)
    for mate in mates:
        gap = Wall(foe.place.point, mate.place.point).crossing(start.point, end.point)
        if gap and foe.place.distance_to(nearest) <= mate.place.distance_to(nearest):
            yield Stop("shield_wall", max(0, start.distance_to(gap.point) - elbow_to_elbow), foe.id)


def known_mates(fight: Fight, onlooker: Fighter, foe: Fighter) -> list[Fighter]:
    """Return a foe's neighbours in its shield wall, as far as an onlooker knows."""
    return [mate for mate in wall_mates(fight, foe) if not hidden_from(mate, onlooker)] if in_wall(fight, foe) else []


def behind_shield_wall(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    """Whether a blow would have to pass between two other members of the foe's shield wall."""
    start, end = attacker.place, target.place
    if (distance := start.distance(end)) <= fight.rulings.position.least_reach or start.elevation != end.elevation:
        return False
    return any(
        mate.id != target.id and Wall(foe.place.point, mate.place.point).crossing(start.point, end.point)
        for foe in bodies(fight, attacker, start, distance)
        if foe.stance.formation != "none" and foe.side != attacker.side and foe.id != target.id
        for mate in known_mates(fight, attacker, foe)
    )


def can_be_ridden_down(fight: Fight, mover: Fighter, foe: Fighter) -> bool:
    """Whether a fast horse goes through it: on foot, no bigger than a man, and neither braced nor in a wall."""
    weapon = fight.weapon(foe)
    braced = foe.stance.braced and weapon is not None and weapon.polearm
    big = foe.sheet.horse or foe.sheet.size in ("large", "super_large")
    return not (big or braced or known_mates(fight, mover, foe))

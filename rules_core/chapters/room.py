"""POS-4: the room that a swing needs."""

from collections.abc import Iterator

from rules_core.book.gear import Weapon
from rules_core.chapters.position import arc_of, lurks, on_weapon_side
from rules_core.chapters.walls import solid_walls_near
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import SCALE, Point, nearest_point

ROOM_ENOUGH = Line("POS-4", "crowded", 0)


def crowding_line(fight: Fight, fighter: Fighter, weapon: Weapon, off_hand: bool) -> Line:
    ruling = fight.rulings.position
    room = round(SCALE * (weapon.length + ruling.room)) / SCALE
    sides = {on_weapon_side(fighter, point) != off_hand for point in obstacles(fight, fighter, room)}
    if not sides:
        return ROOM_ENOUGH
    if weapon.hands == 2:
        penalty = (0, ruling.crowded, ruling.hemmed_in)[len(sides)]
    else:
        penalty = ruling.crowded if True in sides else 0
    thrusts = "thrust" in weapon.has or "couched" in weapon.has
    return Line("POS-4", "crowded", int(penalty * ruling.thrust_share) if thrusts else penalty)


def obstacles(fight: Fight, fighter: Fighter, room: float) -> Iterator[Point]:
    """A point of each ally and wall that is on a flank and nearer than `room`."""
    place, arcs, own = fighter.place, fight.rulings.position, (fighter.id, fighter.mount, fighter.rider)
    points = [
        ally.place.point
        for ally in fight.near(place, room)
        if ally.side == fighter.side and ally.id not in own and place.distance(ally.place) < room
        if not (ally.senseless or lurks(ally, fighter))
    ]
    for wall in solid_walls_near(fight.scene, place, room):
        points.append(nearest_point(wall.a, wall.b, place.point))
        # A wall that is nearest in front or behind may still run into a flank, across one of its borders.
        for border in (arcs.front, arcs.flank, -arcs.front, -arcs.flank):
            if wall.crossing(place.point, tip := place.towards(place.facing + border, room)):
                yield tip
    for point in points:
        if arc_of(fight, fighter, point) == "flank":
            yield point

"""EFF-3 and POS-8: a fall from a height, and where a climber comes over a wall."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from rules_core.chapters.obstacles import bodies
from rules_core.chapters.position import arc_of
from rules_core.chapters.rolls import ledger
from rules_core.chapters.walls import blocks_move, first_solid_wall, height_above_floor, solid_walls_near
from rules_core.fight import Fight
from rules_core.ledger import Line, part_of
from rules_core.plans import Blow
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import DIGITS, Place, nearest_point

CLIMBING = "climbing"
PAST_THE_WALL = 0.01  # metres


def drop_under(fight: Fight, fighter: Fighter) -> float:
    """Return how far it would fall, or 0 if that is too little to count."""
    metres = height_above_floor(fight.scene, fighter.place)
    return metres if metres >= fight.rulings.hazards.least_fall else 0


def unsupported_height(fight: Fight, place: Place) -> float:
    """Return how far up a place is, if it has neither a floor under it nor a wall to climb; or else 0."""
    metres = height_above_floor(fight.scene, place) if place.elevation else 0
    if metres < fight.rulings.hazards.least_fall:
        return 0
    return 0 if solid_walls_near(fight.scene, place, fight.rulings.position.rampart_within + PAST_THE_WALL) else metres


def over_the_edge(fight: Fight, place: Place) -> Place | None:
    """Return the place in the air past the nearest edge of the floor underfoot, if one could fall off it there.

    One topples over a parapet, but not through the wall of an upper room (POS-8).
    """
    scene, ruling = fight.scene, fight.rulings.hazards
    edges = [
        nearest_point(a, b, place.point)
        for floor in scene.floors
        if floor.solid and 0 <= round(place.elevation - floor.elevation, DIGITS) < ruling.least_fall
        for outline in floor.outlines
        for a, b in pairwise((*outline, *outline[:1]))
    ]
    for edge in sorted(edges, key=place.distance_to):
        if (metres := place.distance_to(edge)) > ruling.edge_within:
            break
        beyond = place.at(place.towards(place.bearing(edge), metres + place.size / 2))
        met = first_solid_wall(scene, place.point, beyond.point, place.level)
        if not (met and met.wall.levels) and height_above_floor(scene, beyond) >= ruling.least_fall:
            return beyond
    return None


def drop_near(fight: Fight, fighter: Fighter) -> float:
    """Return how far it would fall where it is, or else over an edge beside it; or 0."""
    if metres := drop_under(fight, fighter):
        return metres
    beyond = over_the_edge(fight, fighter.place)
    return height_above_floor(fight.scene, beyond) if beyond else 0


def fall_from_height(fight: Fight, victim: Fighter, metres: float) -> Blow:
    ob = part_of(fight.rulings.hazards.fall_per_metre, round(100 * metres), 100)
    return ground_blow(fight, victim, Line("EFF-3", "height_fallen", ob))


def ground_blow(fight: Fight, victim: Fighter, ob: Line) -> Blow:
    """An attack on the fall table, against no DB."""
    sheet, lines = victim.sheet, ledger([ob])
    cap = Line("ATK-1", "cap", min(150, fight.rules.tables.attack["fall"].cap))
    return Blow("fall", victim.id, lines, victim.id, "fall", sheet.armour, cap, "krush").against(sheet)


def over_the_wall(fight: Fight, climber: Fighter) -> Place | None:
    """Return where it stands once over the wall that it climbs, if it is high enough on one: beside any defender."""
    place, ruling = climber.place, fight.rulings.position
    if climber.mount or climber.in_grip or height_above_floor(fight.scene, place) < ruling.rampart_height:
        return None
    walls = solid_walls_near(fight.scene, place, ruling.rampart_within + PAST_THE_WALL)
    tops = [nearest_point(wall.a, wall.b, place.point) for wall in walls]
    if not tops:
        return None
    top = min(tops, key=lambda point: (arc_of(fight, climber, point) != "front", place.distance_to(point), point))
    across = place.bearing(top)
    spots = list(footholds(fight, place.at(place.at(top).towards(across, PAST_THE_WALL), across)))
    return next((spot for spot in spots if is_free(fight, climber, spot)), spots[0] if spots else None)


def footholds(fight: Fight, top: Place) -> Iterator[Place]:
    """Yield the places just inside a wall, straight ahead first. A floor within reach overhead is the wall's walk."""
    inside, grid = top.at(top.towards(top.facing, top.size / 2 - PAST_THE_WALL)), fight.scene.grid
    for aside in (0, top.size, -top.size):
        point = inside.towards(top.facing + 90, aside)
        point = grid.space_at(point, point) if grid else point
        if not blocks_move(fight.scene, top, point):
            reach = replace(top.at(point), elevation=top.elevation + fight.rulings.position.least_reach)
            walk = reach.elevation - height_above_floor(fight.scene, reach)
            yield replace(reach, elevation=round(max(top.elevation, walk), 4))


def is_free(fight: Fight, climber: Fighter, spot: Place) -> bool:
    others = bodies(fight, climber, spot, 2 * spot.size)
    return all(spot.distance_to(other.place.point) >= (spot.size + other.place.size) / 4 for other in others)

"""POS-8: what walls and floors do to sight, shots, blows and moves. Every question about them is asked here."""

import math

from rules_core.book.rulings import Position
from rules_core.fight import Fight
from rules_core.state.encounter import Scene
from rules_core.state.fighter import Cover
from rules_core.state.geometry import DIGITS, Place, Point
from rules_core.state.walls import HAIR, Crossing, Wall, index_of


def blocks_sight(fight: Fight, eye: Place, seen: Place) -> bool:
    return cuts_sight(fight.scene, fight.rulings.position, eye, seen)


def blocks_shot(fight: Fight, shooter: Place, target: Place) -> bool:
    """A shot goes where its shooter sees, so through a window and not through a curtain."""
    return blocks_sight(fight, shooter, target)


def blocks_blow(fight: Fight, attacker: Place, target: Place) -> bool:
    """No blow crosses a solid wall or floor, or what cannot be seen through, but between a climber and a defender."""
    scene, ruling = fight.scene, fight.rulings.position
    if not scene.walls and attacker.elevation == target.elevation and attacker.level == target.level:
        return False
    if floor_between(scene, ruling, attacker, target, solid_too=True):
        return True
    met = walls_between(scene, attacker, target)
    met = [each for each in met if each.opposed and not is_scaled(scene, ruling, each.wall, attacker, target)]
    return bool(met) and (any(each.wall.solid for each in met) or screens(met, attacker.point))


def first_solid_wall(scene: Scene, start: Point, end: Point, level: str) -> Crossing | None:
    """Where a straight move first meets a wall that stops it. To end on a wall is to meet it."""
    for each in index_of(scene.walls).crossings(start, end) if scene.walls else ():
        if each.opposed and each.wall.solid and each.wall.stands_on(level):
            return each
    return None


def blocks_move(scene: Scene, start: Place, end: Point) -> bool:
    return first_solid_wall(scene, start.point, end, start.level) is not None


def solid_walls_near(scene: Scene, place: Place, metres: float) -> list[Wall]:
    """Those on its level that are nearer than this."""
    near = index_of(scene.walls).near(place.point, metres) if scene.walls else ()
    return [wall for wall in near if wall.solid and wall.stands_on(place.level)]


def rampart_cover(fight: Fight, attacker: Place, target: Place) -> Cover:
    """The cover that a target has from a wall that it is on top of, or that it holds against a climber."""
    scene, ruling = fight.scene, fight.rulings.position
    if not scene.walls or target.elevation < attacker.elevation:
        return "none"
    for each in walls_between(scene, attacker, target):
        if each.wall.solid and is_overlooked(scene, ruling, each.wall, attacker, target):
            return ruling.rampart_cover
    return "none"


def cuts_sight(scene: Scene, ruling: Position, eye: Place, seen: Place) -> bool:
    """`blocks_sight`, for a caller that has no fight."""
    if not scene.walls and eye.elevation == seen.elevation and eye.level == seen.level:
        return False
    if floor_between(scene, ruling, eye, seen, solid_too=False):
        return True
    met = walls_between(scene, eye, seen)
    return bool(met) and screens(
        [each for each in met if each.opposed and not is_overlooked(scene, ruling, each.wall, eye, seen)], eye.point
    )


def walls_between(scene: Scene, a: Place, b: Place) -> list[Crossing]:
    """Between two levels, each level's walls count on its own half of the line."""
    met = index_of(scene.walls).crossings(a.point, b.point)
    if not met:
        return []
    return [
        each
        for each in met
        if each.share < 1
        if (round(each.share, DIGITS) <= 0.5 and each.wall.stands_on(a.level))
        or (round(each.share, DIGITS) >= 0.5 and each.wall.stands_on(b.level))
    ]


def screens(met: list[Crossing], eye: Point) -> bool:
    """Whether these walls, nearest first, hide what is behind them. Two that join where they are met are one."""
    terrain: Point | None = None
    for each in met:
        if not is_opaque_from(each.wall, eye):
            continue
        if not each.wall.terrain or (terrain and math.dist(terrain, each.point) > 10 * HAIR):
            return True
        terrain = each.point
    return False


def is_opaque_from(wall: Wall, eye: Point) -> bool:
    if wall.clear_within is not None and wall.distance_to(eye) < wall.clear_within:
        return False
    return wall.opaque and (wall.clear_beyond is None or wall.distance_to(eye) <= wall.clear_beyond)


def is_overlooked(scene: Scene, ruling: Position, wall: Wall, a: Place, b: Place) -> bool:
    """Whether two see each other over this wall: one is on top of it, or climbs it."""
    low, high = (a, b) if a.elevation < b.elevation else (b, a)
    if round(high.elevation - low.elevation, DIGITS) >= ruling.rampart_height:
        # A wall of the upper one's level alone is the wall of its room, unless it can be seen through.
        return wall.distance_to(high.point) <= ruling.rampart_within and wall.stands_on(low.level)
    return is_scaled(scene, ruling, wall, a, b)


def is_scaled(scene: Scene, ruling: Position, wall: Wall, a: Place, b: Place) -> bool:
    """Whether the lower of two is a climber on this wall, and the other a defender on its far side."""
    lowest = min(a.elevation, b.elevation)
    if lowest < ruling.rampart_height:
        return False
    if wall.levels and a.level == b.level and a.elevation == b.elevation:
        return False  # two rooms upstairs
    return all(wall.distance_to(each.point) <= ruling.rampart_within for each in (a, b)) and any(
        each.elevation == lowest and height_above_floor(scene, each) >= ruling.rampart_height for each in (a, b)
    )


def height_above_floor(scene: Scene, place: Place) -> float:
    """How far a place is above the highest floor under it, or else above elevation 0."""
    under = [
        floor.elevation
        for floor in scene.floors
        if floor.solid and floor.elevation <= place.elevation + HAIR and floor.covers(place.point)
    ]
    return round(place.elevation - max(under, default=0), DIGITS)


def floor_between(scene: Scene, ruling: Position, a: Place, b: Place, *, solid_too: bool) -> bool:
    """Whether an opaque floor cuts the line from eye to eye. Where no floor is drawn, each level has a whole one."""
    rise = b.elevation - a.elevation
    if not (scene.floors and rise):
        return a.level != b.level
    for floor in scene.floors:
        share = (floor.elevation - a.elevation - ruling.eye_height) / rise
        if 0 < round(share, DIGITS) < 1 and (floor.opaque or (solid_too and floor.solid)):
            point = a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)
            if floor.covers(point):
                return True
    return False

"""Moves that get where they are meant to: clear of walls and foes, to a free place, on the grid if there is one."""

import math
from itertools import pairwise

from bridge.tactics.draft import TurnDraft
from bridge.tactics.ways import Way, cut, length, way_between, way_nearby
from rules_core import Fighter
from rules_core.actions.move import Move, free_attackers
from rules_core.actions.shield import FormWall
from rules_core.actions.stance import TakeStance
from rules_core.chapters.obstacles import bodies
from rules_core.chapters.speed import legs_of
from rules_core.chapters.stride import metres_left
from rules_core.chapters.walls import blocks_sight
from rules_core.state.geometry import Point, nearest_point

LEAST_MOVE = 0.3  # metres
MARGIN = 0.01
BERTH = 1.5  # how wide of a foe it passes
OVERLAP = 0.15  # by which two tokens may overlap
SHORTER = (0, 0.75, 1.5, 3, 4.5)  # metres: the ends that it tries, short of the one that it wanted


def may_move(draft: TurnDraft, again: bool = False) -> bool:
    """Whether it has yet to move in this round. Only a move that is sure to be progress is made `again`."""
    me = draft.me
    legs = legs_of(draft.picture, me)
    travel = legs.turn.travel
    return legs.on_feet and (again or not travel.metres) and not (travel.stopped or me.in_grip or legs.in_grip)


def free_among(draft: TurnDraft, points: list[Point]) -> list[Point]:
    """Return those of a few points, all near the first, at which it would stand on nobody."""
    place = legs_of(draft.picture, draft.me).place.at(points[0])
    radius = max(map(place.distance_to, points)) + 2 * place.size
    for body in bodies(draft.picture, draft.me, place, radius):
        other = body.place
        room, centre = (place.size + other.size) / 2 - OVERLAP, other.point
        if abs(other.elevation - place.elevation) < room:
            points = [point for point in points if math.dist(point, centre) >= room]
    return points


def is_free(draft: TurnDraft, point: Point) -> bool:
    return bool(free_among(draft, [point]))


def on_grid(draft: TurnDraft, point: Point) -> Point:
    grid = draft.picture.scene.grid
    return grid.space_at(point, draft.me.place.point) if grid else point


def past_foes(draft: TurnDraft, way: Way) -> Way:
    """Return a way with a swerve round each of the first few foes who stand in it."""
    picture, me = draft.picture, draft.me
    clearance = picture.rulings.movement.clearance + 0.1
    foes = [each.place for each in bodies(picture, me, me.place, length(way) + BERTH) if each.side != me.side]
    for _ in range(3):
        in_the_way = (
            (index, foe, foe.bearing(nearest) if foe.distance_to(nearest) else me.place.at(start).bearing(end) + 90)
            for index, (start, end) in enumerate(pairwise(way), 1)
            for foe in foes
            if foe.distance_to(nearest := nearest_point(start, end, foe.point)) < clearance
            if nearest != start
        )
        if not (found := next(in_the_way, None)):
            break
        index, foe, aside = found
        way = (*way[:index], foe.towards(aside, BERTH), *way[index:])
    return way


def go(draft: TurnDraft, way: Way, facing: Point | None = None) -> bool:
    """Follow a way as far as it can, to end turned to a point if that is in view, or else the way that it went."""
    picture, me = draft.picture, draft.me
    left = metres_left(picture, me) - MARGIN
    metres = min(left, length(way))
    for short in SHORTER:
        if metres - short < LEAST_MOVE:
            break
        *path, exact = cut(way, metres - short)
        end = on_grid(draft, exact)
        if length((*path, end)) <= left + MARGIN and is_free(draft, end) and take(draft, (*path, end), facing):
            return True
    return False


def take(draft: TurnDraft, way: Way, facing: Point | None, warily: bool = False) -> bool:
    """Go this very way, unless anything would stop it or, going `warily`, it would draw a free attack."""
    picture, me = draft.picture, draft.me
    if way[-1] in (way[-2], way[0]):
        return False
    last = me.place.at(way[-2])
    end = last.at(way[-1])
    in_view = facing and not blocks_sight(picture, end, end.at(facing))
    heading = end.bearing(facing) if facing and in_view else last.bearing(way[-1])
    move = Move(by=me.id, to=way[-1], path=way[1:-1], facing=round(heading, 1))
    course = move.course(picture, me)
    return not (course.stop or (warily and free_attackers(picture, me, course))) and draft.begin_with(move)


def go_to(draft: TurnDraft, point: Point, facing: Point | None = None, short: float = 0) -> bool:
    """Go towards a point nearby, round any walls, and stop so far `short` of it."""
    place = draft.me.place
    way = may_move(draft) and way_nearby(draft.picture.scene, place, point)
    return bool(way and follow(draft, way, facing, short))


def go_to_post(draft: TurnDraft, post: Point, facing: Point | None) -> bool:
    """Go however far. It halts where the post comes into view, since whatever is there may change its mind."""
    if not may_move(draft, again=True) or not (way := way_between(draft.picture.scene, draft.me.place, post)):
        return False
    if len(way) > 2 and may_move(draft) and follow(draft, way, post, math.dist(*way[-2:]) - BERTH):
        return True
    return follow(draft, way, facing, 0)


def follow(draft: TurnDraft, way: Way, facing: Point | None, short: float) -> bool:
    short = max(0, min(short, math.dist(*way[-2:])))
    if length(way) - short < LEAST_MOVE:
        return False
    way = past_foes(draft, cut(way, length(way) - short))
    return draft.attempt(lambda: step_out(draft) and go(draft, way, facing))


def step_out(draft: TurnDraft) -> bool:
    """Give up the shield wall and the zigzag, which would slow it."""
    me = draft.me
    if me.stance.formation != "none" and draft.begin_with(FormWall(by=me.id, formation="none")):
        draft.merely("reason.leaves_wall")
    if me.stance.zigzag and draft.begin_with(TakeStance(by=me.id, zigzag=False)):
        draft.merely("reason.stops_weaving")
    return True


def away_from(draft: TurnDraft, foe: Fighter, metres: float) -> bool:
    """Back off, still facing the foe, by the straightest line that is open."""
    place = draft.me.place
    for turn in (0, 40, -40, 75, -75):
        way = place.point, place.towards(foe.place.bearing(place.point) + turn, metres)
        if go(draft, way, foe.place.point):
            return True
    return False

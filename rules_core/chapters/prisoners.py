"""GRP-13: who can be dragged, bound or brought round, and where a dragged body comes to lie."""

from collections.abc import Sequence
from itertools import pairwise

from rules_core.chapters.course import between
from rules_core.chapters.position import in_either_reach
from rules_core.chapters.walls import blocks_blow, blocks_move
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place


def is_at_mercy(fighter: Fighter) -> bool:
    return fighter.helpless or fighter.captive


def can_be_woken(fighter: Fighter) -> bool:
    """Whether it was choked or knocked senseless, and nothing else keeps it under."""
    wounds = fighter.wounds
    choked = any(grip.choked is not None for grip in fighter.gripped_by.values())
    return wounds.unconscious and fighter.hits > 0 and not (wounds.dead or wounds.rounds_left("dying") or choked)


def can_go_on_binding(fight: Fight, binder: Fighter, foe: Fighter) -> bool:
    fit = not (binder.out or binder.stunned or binder.gripped_by or binder.mount)
    at_hand = foe.id in binder.close or in_either_reach(fight, binder, foe)
    return fit and at_hand and is_at_mercy(foe) and not (foe.wounds.dead or "bound" in foe.conditions)


def in_tow(fight: Fight, body: Place, way: Sequence[Place]) -> Place:
    """Return where a body lies once its bearer has gone this way: just behind, and on its side of any corner."""
    end, grid = way[-1], fight.scene.grid
    gap = (body.size + end.size) / 2
    for metres in (gap, gap / 2, gap / 4):
        behind = back_along((body, *way), metres)
        space = grid.space_at(behind.point, end.point) if grid else behind.point
        for point in (space, behind.point):
            place = Place(*point, body.facing, behind.elevation, body.size, end.level)
            if end.distance(place) and not (blocks_move(fight.scene, end, point) or blocks_blow(fight, end, place)):
                return place
    return Place(end.x, end.y, body.facing, end.elevation, body.size, end.level)


def back_along(way: Sequence[Place], metres: float) -> Place:
    """Return the place so far before the end of a way, or else its start."""
    for later, earlier in pairwise(reversed(way)):
        if (length := later.distance(earlier)) > metres:
            return between(later, earlier, metres / length)
        metres -= length
    return way[0]

"""A fighter changes place, and takes its mount or rider with it."""

from msgspec.structs import replace

from rules_core.chapters.mounted import carrier
from rules_core.chapters.position import engaged_foes, in_either_reach
from rules_core.chapters.walls import blocks_move
from rules_core.effects.gear import let_fall
from rules_core.effects.ties import keep_in_sight, separate, unseat
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place, Point


def team(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Those who move as one: the legs first, then any rider."""
    legs = carrier(fight, fighter)
    return [legs, fight[legs.rider]] if legs.rider else [legs]


def relocate(fight: Fight, key: str, place: Place) -> None:
    """`place` is that of its mount, if it has one."""
    movers = team(fight, fight[key])
    onlookers = {each.id: None for mover in movers for each in (mover, *engaged_foes(fight, mover, lurking_too=True))}
    for each in onlookers:
        keep_in_sight(fight, each)
    for mover in movers:
        if mover.kit.shield_on == "planted" and mover.place.distance(place):
            let_fall(fight, mover.id, "shield")
        fight.change(mover.id, place=place if mover is movers[0] else replace(place, size=mover.place.size))
    for mover in movers:
        for foe in sorted(mover.close):
            if mover.place.distance(place) and not in_either_reach(fight, fight[mover.id], fight[foe]):
                separate(fight, mover.id, foe)
    for each in onlookers:
        keep_in_sight(fight, each)


def turn_to(fight: Fight, key: str, facing: float) -> None:
    place = carrier(fight, fight[key]).place
    if round(facing - place.facing, 4) % 360:
        relocate(fight, key, place.at(place.point, facing % 360))


def step(fight: Fight, start: Place, bearing: float, metres: float) -> Point:
    """Where something pushed or thrown comes to rest: it stays put if a wall is in the way."""
    end = start.towards(bearing, metres)
    return start.point if blocks_move(fight.scene, start, end) else end


def alight(fight: Fight, key: str, towards: Point | None = None) -> None:
    """A rider comes to the ground at its mount's edge: on the near side, unless pulled elsewhere."""
    rider = fight[key]
    saddle = carrier(fight, rider).place
    bearing = saddle.facing - 90 if towards is None else saddle.bearing(towards)
    unseat(fight, key)
    relocate(fight, key, rider.place.at(step(fight, saddle, bearing, saddle.size / 2)))

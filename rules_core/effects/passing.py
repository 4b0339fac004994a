"""MNT-14: what happens in passing happens there."""

from rules_core.chapters.rides import metres_to, place_after, ride_of
from rules_core.chapters.speed import legs_of, trail_to
from rules_core.effects.movement import relocate, step
from rules_core.fight import Fight, Pass
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place


def note_pass(fight: Fight, fighter: Fighter, foe: Fighter, melee: bool) -> None:
    """Remember where a blow finds a rider or horse, if that is not where its ride ended."""
    ride, place = ride_of(fight, fighter), fighter.place
    if not ride or not ride[-1].distance_to(place.point):
        return
    met = falls = place_after(ride, metres_to(ride, place.point))
    if melee:  # it is met at a weapon's length, and its speed carries it level with the foe
        level = place_after(ride, metres_to(ride, foe.place.point))
        falls = level if level.distance(met) <= place.distance(foe.place) else met
    else:
        fight.tell("MNT-14", "shot_in_passing", who=fighter.id, foe=foe.id, metres=round(place.distance(foe.place), 1))
    horse = legs_of(fight, fighter)
    fight.passes[horse.id] = Pass(horse.rider, met, falls)


def pull_back(fight: Fight, key: str, place: Place) -> None:
    """End a horse's ride at an earlier point of it; on a grid, in the space there."""
    horse, grid = fight[key], fight.scene.grid
    trail, _ = trail_to(horse, place)
    fight.change_turn(key, path=tuple(trail[len(horse.turn.travel.approach) : -1]))
    relocate(fight, key, place.at(grid.space_at(place.point, horse.place.point)) if grid else place)


def leave_the_fallen(fight: Fight) -> None:
    """Lay each horse or rider that was felled in passing where that happened. A horse that is not runs on."""
    for key, passage in fight.passes.items():
        place = passage.falls_at
        if not fight[key].on_feet:
            pull_back(fight, key, place)
        if passage.rider and not fight[passage.rider].mount:
            beside = step(fight, place, place.facing - 90, place.size / 2)
            relocate(fight, passage.rider, fight[passage.rider].place.at(beside))
    fight.passes.clear()

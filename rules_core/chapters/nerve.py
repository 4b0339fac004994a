"""MNT-13: what frightens a horse, and the roll that keeps it in hand."""

from rules_core.chapters.charges import is_braced
from rules_core.chapters.course import Course
from rules_core.chapters.obstacles import stops_on
from rules_core.chapters.position import weapon_length, within
from rules_core.chapters.rolls import static_manoeuvre
from rules_core.chapters.shields import in_wall
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import ManoeuvreRoll
from rules_core.state.fighter import Fighter


def nerve_roll(fight: Fight, horse: Fighter) -> ManoeuvreRoll:
    """Return the rider's roll. A horse with no rider has only its training."""
    roll = ManoeuvreRoll("riding", horse.id, ())
    if horse.rider:
        roll = static_manoeuvre(fight, fight[horse.rider], "riding", "riding")
    return roll.plus(Line("MNT-13", "warhorse", fight.rulings.nerve.warhorse * horse.sheet.warhorse, horse.id))


def daunts(fight: Fight, foe: Fighter, horse: Fighter) -> bool:
    """Whether a horse must be driven at this foe: it has a polearm braced, or stands in a shield wall."""
    return in_wall(fight, foe) or is_braced(fight, foe, fight[horse.rider or horse.id])


def driven_at(fight: Fight, horse: Fighter, course: Course) -> Fighter | None:
    """Return the daunting foe that stopped the course which a horse has just taken, or stands just ahead of its end."""
    stop, end, mover = course.stop, course.end, fight[horse.rider or horse.id]
    if not (stop and stop.blocked):
        # Reining in at a lance's length is no way round the roll.
        reach = within(fight, mover, mover, weapon_length(fight, mover))
        ahead = end.at(end.towards(course.places[-2].bearing(end.point), reach))
        stop = next(iter(stops_on(fight, mover, end, ahead)), None)
    return fight[stop.foe] if stop and stop.foe and daunts(fight, fight[stop.foe], horse) else None

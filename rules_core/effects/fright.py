"""MNT-13: a frightened horse halts, bolts, throws its rider or flees."""

from rules_core.chapters.course import Course, plot, route_of
from rules_core.chapters.horses import BALKED
from rules_core.chapters.nerve import driven_at, nerve_roll
from rules_core.chapters.rides import place_after, ride_of
from rules_core.chapters.speed import legs_of, length_of
from rules_core.effects.falls import fall
from rules_core.effects.movement import relocate
from rules_core.effects.passing import pull_back
from rules_core.effects.rolling import roll
from rules_core.effects.travel import spend_run_up
from rules_core.effects.turns import mark, set_condition
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place


def keeps_its_nerve(fight: Fight, key: str, danger: Place, halts_at: Place | None = None) -> bool:
    """Roll for a horse, and apply a failure. It then goes back to `halts_at`, a point of its ride."""
    horse, ruling = fight[key], fight.rulings.nerve
    total = roll(fight, nerve_roll(fight, horse))
    if total >= ruling.steady:
        fight.tell("MNT-13", "horse_steady", who=key)
        return True
    if halts_at:
        pull_back(fight, key, halts_at)
    if not horse.rider:
        fight.tell("MNT-13", "horse_flees", who=key)
        set_condition(fight, key, "fled")
    elif total < ruling.throws:
        fight.tell("MNT-13", "horse_throws", who=key, foe=horse.rider)
        fall(fight, horse.rider)
    elif total < ruling.bolts:
        bolt(fight, fight[key], danger)
    else:
        fight.tell("MNT-13", "horse_halts", who=key)
    fight.change(key, gait="halt")
    if fight.round:
        mark(fight, key, BALKED)
        spend_run_up(fight, key)
    return False


def bolt(fight: Fight, horse: Fighter, danger: Place) -> None:
    """Carry the rider straight away from the danger, as far as walls, foes and the horse's wounds allow."""
    start, grid = horse.place, fight.scene.grid
    away = start.bearing(danger.point) + 180
    end = start.towards(away, fight.rulings.nerve.bolt)
    course = plot(fight, horse, route_of(start, [grid.space_at(end, start.point) if grid else end]))
    relocate(fight, horse.id, course.end.at(course.end.point, away % 360))
    fight.change_turn(horse.id, path=())  # nobody strikes in passing from a runaway
    fight.tell("MNT-13", "horse_bolts", who=horse.id, metres=round(course.metres, 1))


def face_up_to(fight: Fight, key: str, foe: Fighter) -> bool:
    """Drive a horse, at the end of its ride, at a daunting foe. Return whether it goes on."""
    fight.tell("MNT-13", "horse_driven_at", who=key, foe=foe.id)
    ride = ride_of(fight, fight[key])
    return keeps_its_nerve(fight, key, foe.place, place_after(ride, length_of(ride) - fight.rulings.nerve.short))


def end_ride(fight: Fight, key: str, course: Course) -> None:
    """Try the nerve of a horse whose course has taken it at a braced polearm or a shield wall."""
    horse = legs_of(fight, fight[key])
    if fight.round and horse.sheet.horse and course.metres and (foe := driven_at(fight, horse, course)):
        face_up_to(fight, horse.id, foe)


def startle(fight: Fight) -> None:
    """Try the nerve of each horse that has just taken a critical, once, if it still stands.

    A mount that fights for itself (CRE-3) takes fright only under a rider.
    """
    struck = {
        event.args["who"]: event.args["foe"] for event in fight.events[fight.settled :] if event.key == "critical"
    }
    fight.settled = len(fight.events)
    for key, foe in struck.items():
        horse = fight.fighters.get(str(key))
        if horse and (horse.rider or horse.sheet.mere_mount) and horse.on_feet and not horse.out:
            passage, danger = fight.passes.get(horse.id), fight.fighters.get(str(foe), horse)
            keeps_its_nerve(fight, horse.id, danger.place, passage.met_at if passage else None)

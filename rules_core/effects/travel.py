"""MOV-2: what a fighter's travel leaves behind it, after a move, a charge and a round."""

from typing import Any

from msgspec.structs import replace

from rules_core.chapters.course import Course
from rules_core.chapters.speed import (
    declares_zigzag,
    faster,
    last_stretch,
    legs_of,
    slower,
    speed_of,
    speed_over,
    speeds,
)
from rules_core.chapters.stride import burden
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter, Speed, Travel

AT_REST = Travel()


def change_travel(fight: Fight, key: str, **fields: Any) -> None:
    """Change the travel of a fighter, or of its horse."""
    legs = legs_of(fight, fight[key])
    fight.change_turn(legs.id, travel=replace(legs.turn.travel, **fields))


def set_speed(fight: Fight, key: str, speed: Speed) -> None:
    """Set the pace of a fighter, or the gait of its horse."""
    legs = legs_of(fight, fight[key])
    if legs.sheet.horse:
        fight.change(legs.id, gait=speed)
    else:
        fight.change_stance(legs.id, pace=speed)


def spend_run_up(fight: Fight, key: str) -> None:
    """Spend the run-up on a charge's blow, so that another charge needs another."""
    change_travel(fight, key, spent=legs_of(fight, fight[key]).turn.travel.run_up)


def cover(fight: Fight, legs: Fighter, course: Course) -> None:
    """Add a course to the ground that these legs have covered in the round."""
    travel = legs.turn.travel
    change_travel(
        fight,
        legs.id,
        metres=round(travel.metres + course.metres, 4),
        counted=round(travel.counted + course.counted, 4),
        paid=travel.paid + (course.activity // burden(fight, legs) if course.counted else 0),
        ran_straight=not declares_zigzag(fight, legs) or (travel.ran_straight and travel.metres > 0),
        stopped=("wall" if course.stop.cause == "wall" else "foe") if course.stop and course.stop.blocked else None,
        ridden_down=course.ridden_down or travel.ridden_down,
    )
    if course.speed != speed_of(legs):
        set_speed(fight, legs.id, course.speed)


def is_halted(fight: Fight, legs: Fighter) -> bool:
    """Whether the round's end finds it at the halt: it has not moved, or was stopped and has had that clash."""
    travel = legs.turn.travel
    clashed = legs.turn.committed or (legs.rider is not None and fight[legs.rider].turn.committed)
    return not travel.metres or travel.stopped == "wall" or (travel.stopped == "foe" and clashed)


def slow_down(fight: Fight, key: str) -> None:
    """At the round's end, lower a gait or pace to that of the ground covered. A sprint lapses."""
    legs = fight[key]
    scale, speed = speeds(legs), speed_of(legs)
    if speed == scale[0]:
        return
    if legs.mount:  # the pace that it had before it mounted, which is no gait of its horse's
        fight.change_stance(key, pace="still")
        return
    lowered = scale[0]
    if not is_halted(fight, legs):
        fastest = faster(legs, speed, legs.turn.first_gait or speed)
        least = scale[max(0, scale.index(fastest) - fight.rulings.mounted.gait_steps)]
        lowered = slower(legs, speed, faster(legs, least, speed_over(fight, legs, legs.turn.travel.metres)))
    set_speed(fight, key, "run" if lowered == "sprint" else lowered)


def carried_on(fight: Fight, legs: Fighter) -> Travel:
    """Return the travel with which it starts the round that has just been numbered."""
    travel, speed = legs.turn.travel, speed_of(legs)
    if fight.round == 1:
        return AT_REST if speed == speeds(legs)[0] else Travel(granted=speed, sprinting=speed == "sprint")
    if not travel.metres:
        return AT_REST
    behind = Travel(metres_before=travel.metres, ran_straight=travel.ran_straight)
    if travel.stopped and speed == speeds(legs)[0]:
        return behind
    spent = max(0, (travel.spent or 0) - travel.run_up_before) or None
    approach = tuple(last_stretch(fight, [*legs.turn.path, legs.place]))
    return replace(behind, run_up_before=travel.metres, spent=spent, approach=approach)

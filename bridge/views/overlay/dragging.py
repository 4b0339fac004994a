"""What a drag would come to: its cost and gait, where it would be stopped, and who could strike."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.protocol.shapes import MapLabel, MapLine, MapMark, MapRing, Shape
from bridge.text import Speaker
from bridge.views.overlay.figures import label_over, mark_on, reach_of, towards
from bridge.visibility.in_view import FightInView
from rules_core.actions.move import Move, free_attackers
from rules_core.chapters.course import Course
from rules_core.chapters.mounted import carrier
from rules_core.menu import entry


def drag_preview(fight: FightInView, voice: Speaker, move: Move) -> list[Shape]:
    """Out of a fight, moving is free and there is nothing to tell."""
    if not fight.round or not move.to:
        return []
    if refused := entry(fight, move).refusal:
        end = fight.character.place.at(move.to)
        return [MapLabel(towards(end, 180, end.size * 0.6), voice.refusal(refused), "below", tone="bad")]
    course = foreseen(fight, move)
    shapes = [*stop(voice, course), *arrival(fight, voice, course)]
    for foe in free_attackers(fight, fight.character, course):
        shapes += [mark_on(foe, "bad"), label_over(fight, foe, voice.say("overlay.free_attack"), "bad")]
    return shapes


def foreseen(fight: FightInView, move: Move) -> Course:
    """Return the course that the character expects. A drag round a corner must not map the walls beyond it."""
    course, scene = move.course(fight, fight.character), fight.scene
    if course.stop and course.stop.cause == "wall" and not fight.sees_place(course.end):
        fight.scene = replace(scene, walls=())
        course = move.course(fight, fight.character)
        fight.scene = scene
    return course


def arrival(fight: FightInView, voice: Speaker, course: Course) -> Iterator[Shape]:
    """Its reach from where it ends, and what getting there costs."""
    fighter, end = fight.character, course.end
    reach = reach_of(fight, fighter)
    yield MapRing(end.point, reach, tone="quiet", stroke="dashed")
    key = "overlay.ride" if carrier(fight, fighter).sheet.horse else "overlay.walk"
    text = voice.say(key, metres=round(course.metres, 1), activity=course.activity, speed=course.speed)
    yield MapLabel(towards(end, 180, end.size * 0.6), text, "below", tone="strong")
    if course.ridden_down:
        yield label_over(fight, fight[course.ridden_down], voice.say("overlay.ridden_down"), "good")


def stop(voice: Speaker, course: Course) -> Iterator[Shape]:
    if not course.stop:
        return
    end, tokens = course.end, (course.stop.foe,) if course.stop.foe else ()
    undone = (end.point, *(leg.end.point for leg in course.rest))
    yield MapLine(undone, tone="bad", stroke="dotted", tokens=tokens)
    yield MapMark(end.point, end.size / 4, "cross", tone="bad", stroke="thick", tokens=tokens)
    text = voice.term("overlay.stop", course.stop.cause)
    yield MapLabel(towards(end, 180, end.size * 0.6), text, "below", tone="bad", tokens=tokens)

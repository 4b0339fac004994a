"""The report on a fight, and the GM's window after one."""

from msgspec.structs import replace

from bridge import views
from bridge.play.context import RequestContext
from bridge.play.state.fights import StepSpan
from bridge.play.unnamed import given_number
from bridge.protocol.description import Button, View
from bridge.protocol.intents import Look
from bridge.text.speaker import Unnamed
from bridge.views.aftermath import aftermath_window
from bridge.views.experience import Claim, claims, wants_earlier_fights, with_earlier
from bridge.views.intents import carry
from bridge.views.report import Absentee
from bridge.views.scoresheet import Scoresheet

FINISHED = "finished"  # the subject of a report that looks past the fight in progress


def report(context: RequestContext, window: views.WindowContext, look: Look) -> View:
    scene, (fight, finished) = context.scene, reported_fight(context, look.subject)
    score = scene.fights.score(fight, window.viewer)
    view = views.report(window, score, absentees(context, score), scene.links)
    chronicle = Button("chronicle", window.voice.say("chronicle.open"), carry(Look("chronicle", subject=look.subject)))
    view = replace(view, children=(*view.children, chronicle))
    if finished or not (fight and scene.step(fight.first).parent):
        return view
    before = Button("before", window.voice.say("report.fight_before"), carry(Look("report", subject=FINISHED)))
    return replace(view, children=(*view.children, before))


def reported_fight(context: RequestContext, subject: str | None) -> tuple[StepSpan | None, bool]:
    """Return the fight in progress, be it only an ambush so far, or else the last.

    The second value tells that it is that last, finished one.
    """
    fights, top = context.scene.fights, context.log.top
    current = fights.in_progress(top)
    if current and subject != FINISHED:
        return current, False
    return next(fights.finished(top), current), True


def after_the_fight(context: RequestContext, window: views.WindowContext, look: Look) -> View | None:
    """Build the GM's window for the time between two fights. It closes when a round begins."""
    if window.encounter.round:
        return None
    scene, top = context.scene, context.log.top
    finished = scene.fights.finished(top)
    last = next(finished, None) or scene.fights.in_progress(top)

    def claims_from(score: Scoresheet) -> list[Claim]:
        gone = (each.fighter for each in absentees(context, score).values())
        return claims(window, score.scorer.so_far(), gone, scene.links)

    # An ambush since does not hide what the last fight earned.
    score = scene.fights.score(StepSpan(last.first, top) if last and top else None, window.viewer)
    due = claims_from(score)
    if wants_earlier_fights(window):
        due = with_earlier(due, (claims_from(scene.fights.score(fight, window.viewer)) for fight in finished))
    return aftermath_window(window, scene.links, due, score.last, bool(scene.log.undone))


def absentees(context: RequestContext, score: Scoresheet) -> dict[str, Absentee]:
    """Return those who took part and whose tokens are deleted."""
    gone = score.changed - context.encounter.fighters.keys()
    return {key: found for key in gone if (found := absentee(context, key))}


def absentee(context: RequestContext, key: str) -> Absentee | None:
    """Return a deleted token's fighter, under the name by which the sender knew it."""
    scene = context.scene
    if not (departed := scene.departed(key)):
        return None
    fighter = departed.fighter
    if context.sender.gm or departed.named:
        return Absentee(fighter, fighter.name or None)
    number = given_number(scene, key)
    return Absentee(fighter, Unnamed(fighter.side not in ("friendly", "neutral"), number) if number else None)

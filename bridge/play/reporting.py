"""Which steps make up a fight, and the report on them.

Every step belongs to one fight. After a fight's end, steps are still its own, a coup de grace among them, until
somebody attacks a foe who is still fighting: that ambush opens the next.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import dropwhile

from msgspec.structs import replace

from bridge import views
from bridge.play.context import RequestContext
from bridge.play.state.steps import Step
from bridge.play.unnamed import given_number
from bridge.protocol.description import Button, View
from bridge.protocol.intents import Look
from bridge.text.speaker import Unnamed
from bridge.views.aftermath import aftermath_window
from bridge.views.experience import Claim, claims, wants_earlier_fights, with_earlier
from bridge.views.intents import carry
from bridge.views.report import Absentee
from bridge.visibility import Viewer
from rules_core.tally import opens_a_fight, tallies

FINISHED = "finished"  # the subject of a report that looks past the fight in progress


def report(context: RequestContext, window: views.WindowContext, look: Look) -> View:
    steps, finished = reported_fight(context, look.subject)
    history = list(as_known(window.viewer, steps))
    view = views.report(window, history, absentees(context, history), context.scene.links)
    chronicle = Button("chronicle", window.voice.say("chronicle.open"), carry(Look("chronicle", subject=look.subject)))
    view = replace(view, children=(*view.children, chronicle))
    if finished or not (steps and steps[0].parent):
        return view
    before = Button("before", window.voice.say("report.fight_before"), carry(Look("report", subject=FINISHED)))
    return replace(view, children=(*view.children, before))


def reported_fight(context: RequestContext, subject: str | None) -> tuple[list[Step], bool]:
    """Return the steps of the fight in progress, be it only an ambush so far, or else of the last.

    The second value tells that it is that last, finished one.
    """
    steps = latest_fight(context.scene.past(), in_progress=True)
    if finished := subject == FINISHED or not steps:
        steps = latest_fight(context.scene.past(), in_progress=False)
    return steps, finished


def after_the_fight(context: RequestContext, window: views.WindowContext, look: Look) -> View | None:
    """Build the GM's window for the time between two fights. It closes when a round begins."""
    if window.encounter.round:
        return None
    scene = context.scene
    # An ambush since does not hide what the last fight earned.
    steps = latest_fight(scene.past(), in_progress=False) + latest_fight(scene.past(), in_progress=True)
    history = list(as_known(window.viewer, {step.id: step for step in steps}.values()))

    def claims_from(fight: list[views.PastAction]) -> list[Claim]:
        gone = (each.fighter for each in absentees(context, fight).values())
        return claims(window, tallies(fight), gone, scene.links)

    due, last = claims_from(history), history[-1].action if history else None
    if steps and wants_earlier_fights(window):
        fights = fights_before(scene.past(), steps[0])
        due = with_earlier(due, (claims_from(list(as_known(window.viewer, fight))) for fight in fights))
    return aftermath_window(window, scene.links, due, last, bool(scene.log.undone))


def fights_before(latest_first: Iterator[Step], first: Step) -> Iterator[list[Step]]:
    """Yield the steps of each fight before the one that `first` opens, the latest fight first."""
    steps = list(dropwhile(lambda step: step.id != first.id, latest_first))[1:]
    while fight := latest_fight(iter(steps), in_progress=False):
        yield fight
        del steps[: len(fight)]


def latest_fight(latest_first: Iterator[Step], *, in_progress: bool) -> list[Step]:
    """Return a fight's steps, in order. None is read from before the end of the previous fight."""
    steps, end = back_to_an_end(latest_first)
    if end and not in_progress:
        ending = [end, *steps[: aftermath(steps)]]
        steps, end = back_to_an_end(latest_first)
    else:
        ending = []
    return steps[aftermath(steps) if end else 0 :] + ending


def back_to_an_end(latest_first: Iterator[Step]) -> tuple[list[Step], Step | None]:
    """Return, in order, the steps since a fight last ended, and the step that ended it."""
    steps: list[Step] = []
    for step in latest_first:
        if step.action and step.action.ends_fight:
            return steps[::-1], step
        steps.append(step)
    return steps[::-1], None


def aftermath(steps: list[Step]) -> int:
    """Return how many of the steps that follow a fight's end still belong to it."""
    opens = (step.after.round > 0 or (step.action and opens_a_fight(step.action, step.events)) for step in steps)
    return next((index for index, opening in enumerate(opens) if opening), len(steps))


def as_known(viewer: Viewer, steps: Iterable[Step]) -> Iterator[views.PastAction]:
    """Yield the steps' actions, less what time or the GM did to a fighter whom the viewer overlooks."""
    overlooks = cache(viewer.overlooks)
    for step in steps:
        if not step.action:
            continue
        events = step.events
        if not step.action.is_deed:
            events = tuple(event for event in events if not overlooks(str(event.args.get("who", ""))))
        before, after = step.before.fighters, step.after.fighters
        yield views.PastAction(step.after.round, step.action, step.rolls, events, before=before, after=after)


def absentees(context: RequestContext, history: Iterable[views.PastAction]) -> dict[str, Absentee]:
    """Return those who took part and whose tokens are deleted."""
    gone = {key for past in history for key in past.before} - context.encounter.fighters.keys()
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

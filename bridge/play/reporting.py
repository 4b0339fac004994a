"""Which steps make up a fight, and the report on them."""

from bridge import views
from bridge.play.context import RequestContext
from bridge.play.state.steps import Step
from bridge.protocol.description import View
from bridge.protocol.intents import Look


def report(context: RequestContext, window: views.WindowContext, look: Look) -> View:
    """Report on the fight in progress, or else on the last, from the ambush that may have opened it."""
    steps: list[Step] = []
    fought = window.encounter.round > 0
    for step in context.scene.past():
        if step.action and step.action.ends_fight:
            if fought:
                break
            fought = True
        steps.append(step)
    past = [views.PastAction(s.after.round, s.action, s.rolls, s.events) for s in reversed(steps) if s.action]
    return views.report(window, past)

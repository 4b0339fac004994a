"""When play has overtaken a step, so that its choices can no longer be made otherwise."""

from bridge.play.context import RequestContext
from bridge.play.state.steps import StateDelta, Step, StepId
from bridge.visibility.known import as_seen


def overtakes(context: RequestContext, step: Step, before: StateDelta, after: StateDelta) -> bool:
    """Whether a later change is built on a step: it starts a round, or touches its fighters or what they dropped.

    A tie to a fighter that players do not know of does not count, or a greyed button would give that one away.
    """
    if step.action is None or before.round != after.round:
        return True
    dropped = [each for each in step.after.ground or () if each not in (step.before.ground or ())]
    if after.ground is not None and any(each not in after.ground for each in dropped):
        return True
    theirs = {*step.after.fighters, *step.action.parties(context.encounter)}
    pairs = ((before.fighters[key], now) for key, now in after.fighters.items() if key in theirs)
    return any(not (was and now) or as_seen(context.public, was) != as_seen(context.public, now) for was, now in pairs)


def is_amendable(context: RequestContext, id: StepId) -> bool:
    """Whether this step is in force, and no later one has overtaken it."""
    step = context.scene.step(id)
    for later in context.scene.past():
        if later.id == id:
            return True
        if overtakes(context, step, later.before, later.after):
            break
    return False

"""Tokens that move outside a fight. They are undone with the step before, so that no stroll takes an Undo."""

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.state.pending import PendingAction
from bridge.play.state.steps import Step
from bridge.play.steps import record_step
from rules_core import Done
from rules_core.state.geometry import Place


def is_a_quiet_move(run: PendingAction, done: Done) -> bool:
    """Whether this is a token's move of which nothing came."""
    return run.initiator.means == "drag" and not (done.events or done.offers or run.action.force)


def is_a_stroll(run: PendingAction, done: Done) -> bool:
    return is_a_quiet_move(run, done) and not done.encounter.round


def record_stroll(context: RequestContext, changes: Changes, run: PendingAction, done: Done) -> None:
    """Join a stroll to the latest step. Redo is kept, unless it would put somebody where a stroller now stands."""
    undone, strollers = context.log.undone, {key: done.encounter.fighters[key].place for key in done.changed}
    record_step(context, changes, run, done, joined=True)
    if not any(lands_on(context.scene.step(id), strollers) for id in undone):
        context.log.undone = undone


def lands_on(step: Step, others: dict[str, Place]) -> bool:
    """Whether a step moves a fighter onto the square of one of these others."""
    for key, after in step.after.fighters.items():
        before = step.before.fighters[key]
        if after and (before is None or before.place != after.place):
            place = after.place
            if any(key != other and place.distance(at) < max(place.size, at.size) / 2 for other, at in others.items()):
                return True
    return False

"""Taking steps back and putting them back, from their stored states: no rule is run again."""

from bridge.play.buttons import close_buttons
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.pending import withdraw_all
from bridge.play.state.steps import Step, restored
from bridge.play.steps import make_latest
from rules_core import Encounter


def before(context: RequestContext, step: Step) -> tuple[Encounter, list[str]]:
    """Return the encounter as it would be without its latest step, and the fighters that would change."""
    return restored(context.encounter, step.after, step.before, context.scene.board.tokens)


def take_back(context: RequestContext, changes: Changes) -> Step:
    """Undo the latest step, and return it."""
    log = context.log
    step = next(context.scene.past())
    changes.set_encounter(*before(context, step))
    close_buttons(context, changes, {button.id: step.id for button in step.buttons})
    log.live |= step.closed
    changes.revised |= dict.fromkeys(step.closed.values(), False) | {step.id: True}
    log.top, log.opening = step.parent, step.opening
    log.undone.append(step.id)
    changes.refresh_windows = True
    if step.changes_round:
        withdraw_all(context, changes)
    return step


def put_back(context: RequestContext, changes: Changes) -> Step:
    """Redo the step that was last undone, and return it."""
    step = context.scene.step(context.log.undone.pop())
    changes.set_encounter(*restored(context.encounter, step.before, step.after, context.scene.board.tokens))
    make_latest(context, changes, step)
    changes.revised[step.id] = False
    if step.changes_round:
        withdraw_all(context, changes)
    return step

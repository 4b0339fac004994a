"""The choices of a step that play has not overtaken, which can still be made otherwise with the same dice."""

from collections.abc import Mapping

from msgspec.structs import replace

from bridge.play import history
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.overtaking import is_amendable
from bridge.play.running import reply_to, run_action
from bridge.play.state.pending import Initiator, PendingAction
from bridge.play.state.steps import Step, StepButton
from bridge.protocol.outbound import Reply
from rules_core import Done, GivenDice, SeededDice, resolve
from rules_core.outcome import Answer, Choice


def resolve_again(context: RequestContext, step: Step) -> Done | None:
    """Resolve a step again. None if it would now roll otherwise, as when one of the two has moved."""
    if step.action is None or not is_amendable(context, step.id):
        return None
    try:
        encounter, _ = history.before(context, step)
    except Declined:
        return None
    outcome = resolve(encounter, step.action, GivenDice(step.dice, SeededDice(0)), context.rulebook)
    return outcome if isinstance(outcome, Done) and outcome.rolls == step.rolls else None


def choice_of(context: RequestContext, step: Step, button: StepButton) -> Choice | None:
    """Return the choice that a button amends, if it still can."""
    done = resolve_again(context, step)
    return next((choice for choice in done.choices if choice.name == button.choice), None) if done else None


def amend(context: RequestContext, changes: Changes, step: Step, answers: Mapping[str, Answer]) -> Reply:
    """Replace a step by the same action and dice, with these answers to its choices."""
    if step.action is None:
        raise Declined("daemon.stale")
    action = replace(step.action, answers={**step.action.answers, **answers})
    amendment = PendingAction(action, Initiator.of(context.sender), step.dice, amends=step.id)
    return reply_to(context, run_action(context, changes, amendment))

"""The one way to run an action, whoever or whatever set it going."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bridge.play import history, pending
from bridge.play.buttons import close_buttons, stale_buttons
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.state.pending import Initiator, PendingAction
from bridge.play.state.steps import Dice
from bridge.play.steps import record_step
from bridge.play.strolling import is_a_quiet_move, is_a_stroll, record_stroll
from bridge.protocol.outbound import Reply
from rules_core import Action, Done, Question, Refused, resolve
from rules_core.dice import GivenDice, RealDice
from rules_core.outcome import Outcome


class Waiting(Struct, frozen=True):
    """The result of an action that is stored, under `key`, until somebody answers for it."""

    key: str


Result = Done | Refused | Waiting


def run_action(context: RequestContext, changes: Changes, run: PendingAction, *, joined: bool = False) -> Result:
    """Resolve an action from the start, on the fight as it now stands, and apply it if it gets to its end.

    A `joined` action is undone with the step before it, as are all those of a batch of NPCs' turns.
    """
    run = replace(run, action=run.action.before_a_gm())
    outcome, dice = resolve_with_dice(context, run)
    run = replace(run, dice=dice)
    match outcome:
        case Refused():
            return outcome
        case Question():
            return Waiting(pending.hold(context, changes, replace(run, question=outcome)))
        case Done():
            if run.amends:
                joined = history.take_out(context, changes, run.amends)
            batch = context.log.batch if context.log.batch and context.log.batch.includes(run) else None
            top = context.log.top
            joined |= batch is not None and top is not None and batch.top == top
            context.dice.witness(run.action, outcome)
            refreshing = changes.refresh_windows
            if is_a_stroll(run, outcome) and context.log.top:
                record_stroll(context, changes, run, outcome)
            elif is_a_step(run, outcome):
                record_step(context, changes, run, outcome, joined=joined)
            else:
                changes.set_encounter(outcome.encounter, outcome.changed)
                close_buttons(context, changes, stale_buttons(context, outcome.changed))
            if batch and context.log.top != top:
                batch.top = context.log.top
            if is_a_quiet_move(run, outcome):  # it needs no delivery: the module refreshes windows after any move
                changes.refresh_windows = refreshing
            return outcome


def run_together(
    context: RequestContext, changes: Changes, actions: Iterable[Action], initiator: Initiator
) -> list[Result]:
    """Resolve several actions as one undo step, skipping refused ones. The daemon rolls all their dice."""
    start = context.log.top
    return [
        run_action(context, changes, PendingAction(action, initiator), joined=context.log.top != start)
        for action in actions
    ]


def resolve_with_dice(context: RequestContext, run: PendingAction) -> tuple[Outcome, Dice]:
    """Return how the action ends, and its dice so far: those given, then the daemon's. Nothing is applied."""
    log, encounter = context.log, context.encounter
    if run.amends:
        encounter, _ = history.before(context, context.scene.step(run.amends))
    fresh = context.dice.dice(log.throws)
    dice = GivenDice(run.dice, RealDice(run.typed, fresh) if run.typed else fresh)
    outcome = resolve(encounter, run.action, dice, context.rulebook)
    new = {name: values for name, values in dice.used.items() if len(values) > len(run.dice.get(name, ()))}
    log.throws += bool(new)
    return outcome, run.dice | new


def is_a_step(run: PendingAction, done: Done) -> bool:
    """Whether this action takes an Undo of its own. It does not if it only follows the scene, or is a stroll."""
    return run.initiator.means != "scene" and not is_a_stroll(run, done)


def reply_to(context: RequestContext, result: Result) -> Reply:
    """Return the reply that tells the sender how its action ended."""
    match result:
        case Done():
            return context.reply()
        case Refused():
            return context.reply("refused", context.voice.refusal(result), result.rule)
        case Waiting():
            return pending.waiting_reply(context, result.key)

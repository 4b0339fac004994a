"""What comes between a user's request for an action and its dice: other waiting actions, approval, real dice."""

from bridge.play import pending
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.running import Waiting, reply_to, run_action
from bridge.play.state.pending import Initiator, PendingAction
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Reply
from rules_core import Action, consider


def request_action(context: RequestContext, changes: Changes, action: Action, pressed: str | None = None) -> Reply:
    """Run an action that the sender may ask for, or hold it for the GM's approval."""
    run = PendingAction(action, Initiator.of(context.sender), typed=typed_fighters(context, action), pressed=pressed)
    if action.needs_approval and not context.sender.gm:
        require_nothing_waiting(context, action.by)
        if context.settings.approval:
            refused = consider(context.encounter, action, context.rulebook).refusal
            return reply_to(context, refused or Waiting(pending.hold(context, changes, run)))
    return reply_to(context, run_action(context, changes, run))


def require_nothing_waiting(context: RequestContext, fighter: str) -> None:
    """Raise `Declined` if the fighter has an action waiting, or a bad first die could be walked away from."""
    for key, other in context.log.waiting.items():
        if other.action.by == fighter:
            window = Look("question", subject=key) if pending.may_answer(context, other) else None
            raise Declined("daemon.still_waiting", open=window, who=fighter)


def typed_fighters(context: RequestContext, action: Action) -> frozenset[str]:
    """Return those of the two whose players throw real dice. A round names nobody, and so waits for nobody."""
    allowed, typed = context.settings.real_dice, set[str | None]()
    if context.request.real_dice and (context.sender.gm or allowed):
        typed.add(action.by)
    if allowed and not context.real_dice_users.isdisjoint(context.scene.board.owners(action.target)):
        typed.add(action.target)
    return frozenset(filter(None, typed))

"""What comes between a user's request for an action and its dice: other waiting actions, approval, real dice."""

from msgspec.structs import replace

from bridge.play import pending
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.permission import require_free_hand
from bridge.play.running import Waiting, reply_to, run_action
from bridge.play.state.pending import Initiator, PendingAction
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Reply
from rules_core import Action, Refused, consider


def request_action(context: RequestContext, changes: Changes, action: Action, pressed: str | None = None) -> Reply:
    """Run an action that the sender may ask for, or hold it for the GM's approval."""
    run = PendingAction(action, Initiator.of(context.sender), typed=typed_fighters(context, action), pressed=pressed)
    if action.starts_round or action.ends_fight:
        finish_rolling(context, changes)
    require_free_hand(context, action.by)
    if not (context.sender.gm or action.is_declaration):
        require_nothing_waiting(context, action.by)
        if context.settings.approval or action.needs_consent(context.encounter):
            return reply_to(context, hold_for_approval(context, changes, run))
    return reply_to(context, run_action(context, changes, run, joined=continues_a_slide(context, action)))


def continues_a_slide(context: RequestContext, action: Action) -> bool:
    """Whether it moves again the dial that the latest step moved. One Undo takes back all such tries."""
    if not (action.is_nudge and context.request.values and context.log.top):
        return False
    last = context.scene.step(context.log.top)
    return bool(last.action and last.action.is_nudge and last.action.by == action.by and not last.card)


def hold_for_approval(context: RequestContext, changes: Changes, run: PendingAction) -> Refused | Waiting:
    """Put an action to the GM, unless the rules refuse it anyway."""
    refused = consider(context.encounter, run.action, context.rulebook).refusal
    return refused or Waiting(pending.hold(context, changes, run))


def finish_rolling(context: RequestContext, changes: Changes) -> None:
    """Roll the rest of each action that has had a die and waits for another, or a bad die could be sat out."""
    waiting = context.log.waiting
    for key, run in list(waiting.items()):
        if run.dice and run.question and run.question.kind == "die" and not run.amends and waiting.pop(key, None):
            changes.refresh_windows = True
            if isinstance(run_action(context, changes, replace(run, typed=frozenset())), Refused):
                pending.tell_initiator(context, changes, run, "daemon.lapsed")


def require_nothing_waiting(context: RequestContext, fighter: str) -> None:
    """Raise `Declined` if the fighter has an action waiting: it asks for one thing at a time."""
    for key, other in context.log.waiting.items():
        entrant = other.action.entrant
        if fighter in (other.action.by, entrant and entrant.id):
            window = Look("question", subject=key) if pending.may_answer(context, other) else None
            raise Declined("daemon.still_waiting", open=window, who=fighter)


def typed_fighters(context: RequestContext, action: Action) -> frozenset[str]:
    """Return those of the two whose players throw real dice. A round names nobody, and so waits for nobody."""
    own = action.by and context.request.real_dice and pending.may_type_dice(context)
    return typed_by_target(context, action) | ({action.by} if own else set())


def typed_by_target(context: RequestContext, action: Action) -> frozenset[str]:
    """Return those at whom the action is aimed, named or not, whose players throw real dice."""
    if not context.settings.real_dice:
        return frozenset()
    others = action.parties(context.encounter)[1:]
    targets = others if action.implies_its_target or action.target in others else (action.target,)
    owners = context.scene.board.owners
    return frozenset(key for key in targets if key and not context.real_dice_users.isdisjoint(owners(key)))

"""Following Foundry's combat tracker, which is the fight's clock."""

from itertools import takewhile

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.requesting import finish_rolling
from bridge.play.running import run_action
from bridge.play.state.pending import Initiator, PendingAction
from bridge.protocol.intents import Look, TrackerChoice
from rules_core import Action
from rules_core.actions.round import EndFight, Round

MOST_ROUNDS_AT_ONCE = 20


def adopt_round_if_empty(context: RequestContext, changes: Changes) -> None:
    """Take the tracker's round as it is while nobody fights, so that those who join find it in progress."""
    scene, facts = context.scene, context.request.facts
    if not scene.encounter.fighters:
        scene.encounter, scene.log.combat = replace(scene.encounter, round=facts.round), facts.combat


def follow_tracker(context: RequestContext, changes: Changes) -> None:
    """End the fight if its combat is gone, play the next round if it has come, and ask the GM about any other."""
    log, board, facts = context.log, context.scene.board, context.request.facts
    if context.encounter.round and not facts.round and facts.round_author and not facts.round_author.gm:
        changes.set_tracker = True  # round 0 would end the fight, and every stun with it
        return
    if log.combat not in (None, facts.combat) and context.encounter.round and not log.overwrite:
        tick(context, changes, EndFight())
    log.combat = facts.combat
    if log.overwrite:
        changes.set_tracker = True
    elif facts.combat and facts.round == context.encounter.round + 1 and may_start_round(context):
        tick(context, changes, Round())
    if log.overwrite or not tracker_is_astray(context) or any(run.action.starts_round for run in log.waiting.values()):
        board.queried_round = None
    elif board.queried_round != facts.round:
        board.queried_round = facts.round
        changes.set_tracker = False
        changes.notify(gms=True, open=Look("tracker"))


def may_start_round(context: RequestContext) -> bool:
    """Whether the tracker was advanced by the GM, or by a player who has ended the round's last turn.

    A player can set any turn, so it must be last by initiative, with nothing waiting, in a round that others played.
    """
    author, board = context.request.facts.round_author, context.scene.board
    if author is None or author.gm:
        return True
    own, fighters = board.owned_by(author.id), context.encounter.fighters.values()
    order = {
        each.id: each.turn.initiative
        for each in fighters
        if each.turn.initiative is not None and not each.out and board.tokens[each.id].combatant
    }
    last = min(order.values(), default=None)
    this_round = takewhile(lambda step: not step.changes_round, context.scene.past())
    played = order.keys() <= own or any(step.action and step.action.by not in own for step in this_round)
    return played and not context.log.waiting and any(order[key] == last for key in own & order.keys())


def tick(context: RequestContext, changes: Changes, action: Action) -> None:
    """Run an action of the clock's, unless it already waits for the GM's ruling."""
    if all(type(run.action) is not type(action) for run in context.log.waiting.values()):
        finish_rolling(context, changes)
        run_action(context, changes, PendingAction(action, Initiator.of(context.sender, "document")))


def tracker_is_astray(context: RequestContext) -> bool:
    facts = context.request.facts
    return facts.combat is not None and facts.round != context.encounter.round


def tracker_choices(context: RequestContext) -> list[TrackerChoice]:
    """Return what the GM can do about a tracker that is astray."""
    ahead = context.request.facts.round - context.encounter.round
    if ahead < 0:
        return ["rewind", "restore", "renumber"]
    return ["advance", "restore", "renumber"] if ahead <= MOST_ROUNDS_AT_ONCE else ["restore", "renumber"]

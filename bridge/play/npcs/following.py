"""What the NPCs do unasked, at the end of a request: go on with a batch, or get ready for a new round."""

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.npcs.dry_run import DryRun
from bridge.play.npcs.minds import NpcMinds
from bridge.play.npcs.planning import live_offers
from bridge.play.npcs.playing import BatchPlayer, must_wait, resolved_on
from bridge.play.state.batch import Batch, NpcTurn
from bridge.play.state.pending import Initiator
from bridge.protocol.intents import Look


def follow_up(context: RequestContext, changes: Changes, round_before: int) -> None:
    """Go on with a batch whose wait is over. `round_before` is the round that the request found."""
    log = context.log
    if log.batch:
        if not must_wait(context, log.batch):
            BatchPlayer(context, changes, log.batch).play()
    elif context.encounter.round == round_before + 1 and not log.undone and played_last_round(context):
        open_round(context, changes)


def played_last_round(context: RequestContext) -> bool:
    left, opening = context.log.turn_left, context.log.opening
    return bool(left.round and opening and left.round[0] == context.scene.step(opening).opening)


def open_round(context: RequestContext, changes: Changes) -> None:
    """Show the GM the NPCs' stances before anybody strikes. With no preview they are taken, as part of the round."""
    if context.settings.npc_preview:
        changes.notify(gms=True, open=Look("npcs"))
        return
    encounter = context.encounter
    stances = DryRun(NpcMinds(context)).declarations(context.scene.board.turns)
    turns = [NpcTurn(each.who, [resolved_on(each, encounter)]) for each in stances]
    offers = list(live_offers(context))
    batch = Batch(Initiator.of(context.sender, "tactics"), turns, top=context.log.top, weighed=offers)
    BatchPlayer(context, changes, batch).play()

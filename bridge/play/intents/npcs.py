"""The intents `play_npcs` and `give_orders`."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.npcs.due_turns import obstacle
from bridge.play.npcs.planning import live_offers, plan_batch
from bridge.play.npcs.playing import BatchPlayer, resolved_on
from bridge.play.running import run_together
from bridge.play.state.batch import Batch, NpcTurn
from bridge.play.state.pending import Initiator
from bridge.protocol.intents import GiveOrders, Look, PlayNpcs
from bridge.protocol.outbound import Reply
from bridge.tactics import MOST_INTENTIONS
from bridge.views.npcs.orders_form import OrdersChange, read_changes, with_change
from bridge.views.npcs.plan import BatchPlan
from bridge.views.npcs.window import whose_turn
from rules_core import Action
from rules_core.actions.adjust import Adjust

WINDOW = Look("npcs")
MOST_IDLE_TOLD = 4


def play(context: RequestContext, changes: Changes, intent: PlayNpcs) -> Reply:
    """Open the preview, or play the batch: the very one that was `seen`, or with no preview whatever is due."""
    log, previewed = context.log, intent.seen is not None
    if intent.go_on:
        return go_on(context, changes)
    if not previewed and (context.settings.npc_preview if intent.preview is None else intent.preview):
        return context.reply("waiting", open=WINDOW)
    if reason := obstacle(context) or ("npcs.must_wait" if log.batch or log.waiting else None):
        raise Declined(reason, open=WINDOW)
    plan = plan_batch(context)
    if previewed and intent.seen != plan.digest():
        raise Declined("npcs.changed")
    log.remarks = []
    BatchPlayer(context, changes, batch_of(context, plan, previewed)).play()
    if log.batch:
        return context.reply("waiting", context.voice.say("npcs.paused"))
    if previewed:
        return context.reply()
    acted = {each.who for each in log.remarks}
    idle = [turn.idle for turn in plan.turns if turn.idle and (turn.intentions or turn.who not in acted)]
    log.remarks = [*log.remarks, *idle]
    told = [each.said(context.voice) for each in idle[:MOST_IDLE_TOLD]]
    return context.reply(text=" · ".join([*told, whose_turn(context.voice, plan.stop)]))


def batch_of(context: RequestContext, plan: BatchPlan, previewed: bool) -> Batch:
    """With no preview to keep to, each NPC thinks only when its turn comes."""
    encounter = context.encounter
    turns = [NpcTurn(each.who, [resolved_on(each, encounter)]) for each in plan.stances]
    turns += [
        NpcTurn(turn.who, [resolved_on(each, encounter) for each in turn.intentions if previewed], MOST_INTENTIONS)
        for turn in plan.turns
        if turn.route
    ]
    return Batch(
        Initiator.of(context.sender, "tactics"),
        turns,
        end=plan.stop or context.scene.board.turns[-1],
        over=plan.stop is None,
        previewed=previewed,
        shown=list(plan.offers),
        weighed=[key for key in live_offers(context) if key not in plan.offers],
    )


def go_on(context: RequestContext, changes: Changes) -> Reply:
    """Stop waiting for the players' free attacks. The batch goes on as the request ends."""
    if context.log.batch is None:
        raise Declined("daemon.settled")
    context.log.batch.awaited = []
    changes.refresh_windows = True
    return context.reply()


def give_orders(context: RequestContext, changes: Changes, intent: GiveOrders) -> Reply:
    wanted, orders = read_changes(intent, context.request.values, context.encounter), context.scene.orders
    if not wanted:
        raise Declined("daemon.nobody")
    for change in wanted:
        if change.token in context.scene.board.players:
            raise Declined("npcs.a_players", who=change.token)
        orders = with_change(orders, change, context.encounter)
    context.scene.orders = orders
    for change in wanted:
        if change.token and "this_turn" in change.fields:
            others = {key: excuse for key, excuse in context.log.excused.items() if key != change.token}
            context.log.excused = others | ({change.token: change.given.this_turn} if change.given.this_turn else {})
    ranking = (action for change in wanted for action in changes_of_rank(context, change))
    run_together(context, changes, ranking, Initiator.of(context.sender, "sheet"))
    changes.refresh_windows = True
    return context.reply()


def changes_of_rank(context: RequestContext, change: OrdersChange) -> Iterator[Action]:
    """Yield the changes of sheet that make NPCs rank and file, or notable (MOR-1)."""
    if (rank_and_file := change.given.rank_and_file) is None:
        return
    for each in context.encounter.fighters.values():
        named = each.id == change.token or (each.side == change.side and not each.sheet.mere_mount)
        if named and each.id not in context.scene.board.players and each.sheet.notable == rank_and_file:
            yield Adjust(by=each.id, sheet=replace(each.sheet, notable=not rank_and_file))

"""Serving a request: its facts, its intent, one commit, and the answer."""

from typing import NamedTuple

from msgspec import Raw

from bridge.pausing import allow_pauses
from bridge.play import clock, pending, practice
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.delivery import delivery_of
from bridge.play.intents.table import INTENTS
from bridge.play.npcs.following import follow_up
from bridge.play.reconcile import reconcile
from bridge.play.state.world import World
from bridge.protocol.intents import Intent
from bridge.protocol.outbound import Outbound, Reply
from bridge.tables.corrections import Correction
from rules_core.book.rulings import Rulings


class Served(NamedTuple):
    """The `messages` to send, in order: a delivery, notices, then the reply; and what the rulebook takes in."""

    messages: list[Outbound | Raw]
    table_corrections: list[Correction]
    rulings: Rulings | None


def serve(world: World, context: RequestContext, intent: Intent) -> Served:
    """Serve a request, and commit what comes of it.

    Raises `BadData` if the intent cannot be read, or `StorageError`. After any exception, call `world.roll_back`.
    """
    request = context.request
    changes = Changes(request, context.scene)
    round_before = context.encounter.round
    allow_pauses(INTENTS[type(intent)].pauses)
    follow_scene(context, changes)
    reply = handle(context, changes, intent)
    follow_up(context, changes, round_before)
    delivery = delivery_of(context, changes, *world.next_mark(f"{request.sender.id}\n{request.id}"))
    context.scene.save_log()
    if changes.erased_scene:
        world.erase_scene(changes.erased_scene)
    applied = INTENTS[type(intent)].once and reply.status != "refused"
    allow_pauses(False)
    frame = world.commit(request, delivery, reply if applied else None)
    return Served([*([frame] if frame else []), *changes.notices, reply], changes.table_corrections, changes.rulings)


def follow_scene(context: RequestContext, changes: Changes) -> None:
    """Bring the fight up to date with the request's facts: its tokens, then its tracker."""
    reconnected = context.scene.board.fresh
    clock.adopt_round_if_empty(context, changes)
    reconcile(context, changes)
    practice.give_sheets(context, changes)
    clock.follow_tracker(context, changes)
    context.log.overwrite = False
    pending.withdraw_pointless(context, changes)
    if reconnected:
        pending.ask_again(context, changes)


def handle(context: RequestContext, changes: Changes, intent: Intent) -> Reply:
    """Pass the intent to its handler, if the sender may send it."""
    route = INTENTS[type(intent)]
    try:
        if not route.may_send(context):
            raise Declined("daemon.gm_only")
        return route.handler(context, changes, intent)
    except Declined as declined:
        return context.reply("refused", context.voice.say(declined.key, **declined.words), open=declined.open)

"""The intent `overlay`: the shapes to draw on the sender's map. It changes nothing."""

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.protocol.intents import Overlay
from bridge.protocol.outbound import Reply
from bridge.views.overlay import drag_preview, overlay
from bridge.visibility import encounter_for
from bridge.visibility.in_view import FightInView
from rules_core.actions.move import Move


def draw(context: RequestContext, changes: Changes, intent: Overlay) -> Reply:
    """A token that the sender does not play has no shapes, just as one that is not there. A horse has its rider's."""
    viewer = context.viewer
    fighter = context.encounter.fighters.get(intent.token)
    if not fighter or not viewer.commands(fighter.id):
        return context.reply()
    character = fighter.rider if fighter.rider and viewer.commands(fighter.rider) else fighter.id
    fight = FightInView(encounter_for(viewer, context.encounter), context.rulebook, viewer, character)
    if intent.path:
        move = Move(by=fighter.id, to=intent.path[-1], path=intent.path[:-1], terrain=intent.terrain)
        shapes = drag_preview(fight, context.voice, move)
    else:
        shapes = overlay(fight, context.voice, intent.target)
    return replace(context.reply(), shapes=tuple(shapes))

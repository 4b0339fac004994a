"""What the GM's window on the NPCs is built from."""

from msgspec.structs import replace

from bridge.play import waiting_views
from bridge.play.context import RequestContext
from bridge.play.npcs.due_turns import obstacle
from bridge.play.npcs.planning import live_offers, plan_batch
from bridge.play.npcs.playing import free_attacks_awaited
from bridge.protocol.description import View
from bridge.protocol.intents import Look
from bridge.protocol.shapes import Shape
from bridge.views import WindowContext
from bridge.views.npcs.arrows import arrows
from bridge.views.npcs.window import NpcsState, npcs_window


def npcs(context: RequestContext, window: WindowContext, look: Look) -> tuple[View, list[Shape]]:
    log, board = context.log, context.scene.board
    offers = live_offers(context)
    state = NpcsState(
        log.excused,
        log.remarks,
        obstacle(context),
        waiting=[waiting_views.awaited(context, key) for key in log.waiting],
        free_attacks={key: offers[key] for key in free_attacks_awaited(context, log.batch)} if log.batch else {},
        rulings={key: offer for key, offer in offers.items() if offer.offered_in_secret},
        in_tracker=frozenset(board.turns),
    )
    if state.obstacle or state.waiting or log.batch:
        return npcs_window(window, state), []
    plan = plan_batch(context)
    return npcs_window(window, replace(state, plan=plan)), list(arrows(window, plan))

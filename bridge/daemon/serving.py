"""Serving a request: first its facts, then its intent."""

from bridge.daemon import acting, correcting, enlisting, history, pressing, rereading, simulating, tracker, windows
from bridge.daemon.exchange import Declined, Exchange
from bridge.daemon.reconcile import reconcile
from bridge.protocol import intents
from bridge.protocol.outbound import Reply


def serve(exchange: Exchange, intent: intents.Intent) -> Reply:
    """Raises `BadData` if the intent or its values cannot be read. The caller must then roll everything back."""
    fight = exchange.fight
    reconnected = fight.board.fresh
    tracker.keep_time(exchange)
    correcting.recall(exchange)
    reconcile(exchange)
    tracker.follow(exchange)
    fight.books.overwrite = False
    for key in fight.books.waiting if reconnected else ():
        acting.ask(exchange, key)
    try:
        return carry_out(exchange, intent)
    except Declined as declined:
        return exchange.reply("refused", declined.text, open=declined.open)


def carry_out(exchange: Exchange, intent: intents.Intent) -> Reply:
    match intent:
        case intents.Act() | intents.Group():
            return acting.act(exchange, intent)
        case intents.Look():
            return exchange.reply(view=windows.window(exchange, intent))
        case intents.Sync():
            return exchange.reply()
        case intents.Press():
            return pressing.press(exchange, intent)
        case intents.Answer():
            return acting.answer(exchange, intent)
        case intents.Cancel():
            return acting.cancel(exchange, intent)
        case intents.Undo():
            return history.undo(exchange)
        case intents.Redo():
            return history.redo(exchange)
        case intents.Equip():
            return enlisting.equip(exchange, intent)
        case intents.Correct():
            return correcting.correct(exchange)
        case intents.Reread():
            return rereading.reread(exchange, intent)
        case intents.Forget():
            return rereading.forget(exchange, intent)
        case intents.Simulate():
            return simulating.start(exchange)
        case intents.Tracker():
            return tracker.settle(exchange, intent)

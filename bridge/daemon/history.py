"""Undo and redo, which restore stored states and run no rule."""

from bridge.daemon.buttons import close
from bridge.daemon.exchange import Exchange
from bridge.daemon.stepping import drop_waiting, push
from bridge.daemon.steps import Step, restored
from bridge.protocol.outbound import Reply
from rules_core.state.encounter import Encounter


def undo(exchange: Exchange) -> Reply:
    exchange.require_gm()
    if exchange.fight.books.top is None:
        raise exchange.decline("daemon.nothing_to_undo")
    while (step := take_back(exchange)).joined:
        pass
    return exchange.reply(text=exchange.voice.say("daemon.undone", what=title(exchange, step)))


def redo(exchange: Exchange) -> Reply:
    exchange.require_gm()
    fight = exchange.fight
    undone = fight.books.undone
    if not undone:
        raise exchange.decline("daemon.nothing_to_redo")
    step = put_back(exchange)
    while undone and fight.step(undone[-1]).joined:
        put_back(exchange)
    return exchange.reply(text=exchange.voice.say("daemon.redone", what=title(exchange, step)))


def before(exchange: Exchange, step: Step) -> tuple[Encounter, list[str]]:
    """The encounter as it would be without its latest step, and the fighters that would change."""
    return restored(exchange.encounter, step.after, step.before, exchange.fight.board.tokens)


def take_back(exchange: Exchange) -> Step:
    books = exchange.fight.books
    step = next(exchange.fight.past())
    exchange.become(*before(exchange, step))
    close(exchange, {button.id: step.id for button in step.buttons})
    books.live |= step.closed
    exchange.revised |= dict.fromkeys(step.closed.values(), False) | {step.id: True}
    books.top, books.opening = step.parent, step.opening
    books.undone.append(step.id)
    exchange.eventful = True
    if step.before.round != step.after.round:
        drop_waiting(exchange)
    return step


def put_back(exchange: Exchange) -> Step:
    fight = exchange.fight
    step = fight.step(fight.books.undone.pop())
    exchange.become(*restored(exchange.encounter, step.before, step.after, fight.board.tokens))
    push(exchange, step)
    exchange.revised[step.id] = False
    if step.before.round != step.after.round:
        drop_waiting(exchange)
    return step


def title(exchange: Exchange, step: Step) -> str:
    voice, action = exchange.voice, step.action
    if action is None:
        return voice.verb("round")
    return voice.offer(action) if action.by else voice.verb(action.verb)

"""The GM's corrections to how actors' skills and gear are read. A world remembers them by name, for all its actors."""

from dataclasses import replace

from bridge import views
from bridge.daemon.exchange import Exchange
from bridge.daemon.reconcile import reconcile
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Reply
from bridge.systems import window
from bridge.systems.vocabulary import vocabulary_of
from bridge.views.description import Button, Node, View
from bridge.views.intents import look
from rules_core.book.reading import convert, unknown
from rules_core.state.value import Label

KEY = "corrections"


def recall(exchange: Exchange) -> None:
    """Before the facts are read. Actors that were read under other corrections or rules are read again."""
    if not exchange.adapter.item_types:
        return
    board = exchange.fight.board
    corrections = exchange.fight.store.get(KEY, dict[str, str]) or {}
    exchange.adapter = replace(exchange.adapter, corrections=corrections)
    if board.read_under != (now := (corrections, vocabulary_of(exchange.rulebook))):
        board.read_under = now
        for key in board.tokens:
            board.doubt(key)


def correct(exchange: Exchange) -> Reply:
    exchange.require_gm()
    book, told = exchange.rulebook, convert(exchange.request.values, dict[Label, Label | None])
    known = {"skill": book.skills, "weapon": tuple(book.weapons), "shield": tuple(book.shields)}
    for item, to in told.items():
        kind = item.partition("/")[0]
        if to and not (book.knows_skill(to) if kind == "skill" else to in known.get(kind, ())):
            raise unknown(kind, to, known.get(kind, ()), item)
    corrections = {**exchange.adapter.corrections, **told}
    exchange.fight.store.put(KEY, {item: to for item, to in corrections.items() if to is not None})
    recall(exchange)
    reconcile(exchange)
    exchange.eventful = True
    return exchange.reply()


def mapping(exchange: Exchange, sight: views.Sight, intent: Look) -> View:
    exchange.require_gm()
    tokens = (token for token in exchange.fight.board.tokens.values() if token.id in sight.encounter.fighters)
    actors = {token.id: exchange.adapter.matches(token, exchange.rulebook) for token in tokens}
    return window.mapping(sight, {key: matches for key, matches in actors.items() if matches}, intent.token)


def way_in(exchange: Exchange, sight: views.Sight, token: str | None = None) -> tuple[Node, ...]:
    """A button to the mapping, for the GM of a system whose actors hold sheets."""
    shown = sight.gm and exchange.adapter.item_types
    return (Button("mapping", sight.voice.say("mapping.title"), look("mapping", token)),) if shown else ()

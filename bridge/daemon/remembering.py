"""Keeping the GM's corrections to tables in the data folder, as a request makes them."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bridge.daemon.exchange import Exchange
from bridge.errors import UserError
from bridge.tables import corrections_file, store
from bridge.tables.corrections import Correction, effects_of, with_corrections, written_in
from bridge.tables.entries import entries_of
from rules_core.book.tables import Cell, Critical, Spot, answered
from rules_core.outcome import Answer, Question


def entry_at(exchange: Exchange, spot: Spot) -> Critical | None:
    """None if its table has since been removed or replaced."""
    table = getattr(exchange.rulebook.tables, spot.kind).get(spot.table)
    entry = entries_of(table, spot.table).get(spot) if table else None
    return entry if entry and entry.spot else None


def doubtful_at(exchange: Exchange, spot: Spot) -> Cell | Critical | None:
    """The result there, if it is still in doubt."""
    table = exchange.rulebook.tables.attack.get(spot.table) if spot.kind == "attack" else None
    found = table.read(spot.roll, int(spot.column)) if table else entry_at(exchange, spot)
    return found if found and found.unreadable is not None else None


def remember_answer(exchange: Exchange, question: Question, answer: Answer) -> None:
    """If the question was about a doubtful result, it is never asked again."""
    if (spot := question.spot) is None or (found := doubtful_at(exchange, spot)) is None:
        return
    if isinstance(found, Cell):
        remember(exchange, Correction(spot, found.unreadable or "", answered(found, str(answer))))
    else:
        chosen = next(option.entry for option in question.options if option.answer == answer) or Critical()
        effects = {name: value for name, value in effects_of(chosen).items() if value != getattr(found, name)}
        remember(exchange, Correction(spot, written_in(found), effects=effects))


def remember(exchange: Exchange, correction: Correction) -> None:
    with writing(exchange):
        corrections_file.remember(exchange.data_dir, correction)
    exchange.corrections.append(correction)


def take_up_corrections(exchange: Exchange) -> None:
    """The rest of this request plays by those that it has made."""
    book = exchange.rulebook
    exchange.rulebook = replace(book, tables=with_corrections(book.tables, exchange.corrections))


def forget_at(exchange: Exchange, spot: Spot) -> None:
    with writing(exchange):
        corrections_file.forget(exchange.data_dir, spot)


@contextmanager
def writing(exchange: Exchange) -> Iterator[None]:
    try:
        yield
        store.announce(exchange.data_dir)
    except UserError as error:
        raise exchange.decline("daemon.storage", problem=str(error)) from None
    exchange.eventful = True

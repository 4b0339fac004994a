"""Keeping the GM's corrections to tables in the data folder, as a request makes them."""

from collections.abc import Iterator
from contextlib import contextmanager

from bridge.daemon.exchange import Exchange
from bridge.errors import UserError
from bridge.tables import corrections_file, store
from bridge.tables.corrections import Correction, effects_of, written_in
from bridge.tables.entries import entries_of
from rules_core.book.tables import Critical, Spot, answered
from rules_core.outcome import Answer, Question


def entry_at(exchange: Exchange, spot: Spot) -> Critical | None:
    """None if its table has since been removed or replaced."""
    table = getattr(exchange.rulebook.tables, spot.kind).get(spot.table)
    entry = entries_of(table, spot.table).get(spot) if table else None
    return entry if entry and entry.spot else None


def remember_answer(exchange: Exchange, question: Question, answer: Answer) -> None:
    """If the question was about a doubtful result, it is never asked again."""
    if (spot := question.spot) is None:
        return
    if question.kind == "cell":
        table = exchange.rulebook.tables.attack.get(spot.table)
        cell = table.read(spot.roll, int(spot.column)) if table else None
        if cell and cell.unreadable is not None:
            remember(exchange, Correction(spot, cell.unreadable, answered(cell, str(answer))))
    elif (entry := entry_at(exchange, spot)) and entry.unreadable is not None:
        chosen = next(option.entry for option in question.options if option.answer == answer) or Critical()
        effects = {name: value for name, value in effects_of(chosen).items() if value != getattr(entry, name)}
        remember(exchange, Correction(spot, written_in(entry), effects=effects))


def remember(exchange: Exchange, correction: Correction) -> None:
    with writing(exchange):
        corrections_file.remember(exchange.data_dir, correction)
    exchange.corrections.append(correction)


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

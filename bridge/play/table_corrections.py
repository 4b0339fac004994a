"""Keeping the GM's corrections to imported tables in the data folder, as a request makes them."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bridge.errors import UserError
from bridge.play.buttons import live_button
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.state.steps import Step
from bridge.tables import corrections_file, store
from bridge.tables.corrections import Correction, effects_of, with_corrections, written_in
from bridge.tables.entries import entries_of
from rules_core.book.tables import Cell, Critical, Spot, answered
from rules_core.outcome import Answer, Question


def entry_at(context: RequestContext, spot: Spot) -> Critical | None:
    """Return the entry at a spot, or None if its table has since been removed or replaced."""
    table = getattr(context.rulebook.tables, spot.kind).get(spot.table)
    entry = entries_of(table, spot.table).get(spot) if table else None
    return entry if entry and entry.spot else None


def entry_of_button(context: RequestContext, key: str) -> tuple[Step, Spot, Critical] | None:
    """Return the step of a live button, and the entry that it corrects, as that now reads."""
    found = live_button(context, key)
    if found and (spot := found[1].spot) and (entry := entry_at(context, spot)):
        return found[0], spot, entry
    return None


def doubtful_at(context: RequestContext, spot: Spot) -> Cell | Critical | None:
    """Return the result at a spot, if it is still in doubt."""
    table = context.rulebook.tables.attack.get(spot.table) if spot.kind == "attack" else None
    found = table.read(spot.roll, int(spot.column)) if table else entry_at(context, spot)
    return found if found and found.unreadable is not None else None


def remember_answer(context: RequestContext, changes: Changes, question: Question, answer: Answer) -> None:
    """Keep the answer to a question about a doubtful result, so that it is never asked again."""
    if (spot := question.spot) is None or (found := doubtful_at(context, spot)) is None:
        return
    if isinstance(found, Cell):
        remember(context, changes, Correction(spot, found.unreadable or "", answered(found, str(answer))))
    else:
        chosen = next(option.entry for option in question.options if option.answer == answer) or Critical()
        effects = {name: value for name, value in effects_of(chosen).items() if value != getattr(found, name)}
        remember(context, changes, Correction(spot, written_in(found), effects=effects))


def remember(context: RequestContext, changes: Changes, correction: Correction) -> None:
    with writing(context, changes):
        corrections_file.remember(context.data_dir, correction)
    changes.table_corrections.append(correction)


def forget_at(context: RequestContext, changes: Changes, spot: Spot) -> None:
    with writing(context, changes):
        corrections_file.forget(context.data_dir, spot)


def with_new_corrections(context: RequestContext, changes: Changes) -> RequestContext:
    """Return a context whose tables have the corrections that this request has made."""
    tables = with_corrections(context.rulebook.tables, changes.table_corrections)
    return dataclasses.replace(context, rulebook=replace(context.rulebook, tables=tables))


@contextmanager
def writing(context: RequestContext, changes: Changes) -> Iterator[None]:
    """Announce what the block writes in the data folder, or refuse the intent if it cannot."""
    try:
        yield
        store.announce(context.data_dir)
    except UserError as error:
        raise Declined("daemon.storage", problem=str(error)) from None
    changes.refresh_windows = True

"""The intents `remove_tables` and `settle_doubt`: what the GM does to imported tables in the Setup window."""

from bridge.errors import UserError
from bridge.house_rules.table_removal import needs_of, remove_tables
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.setup.imports import refresh_setup
from bridge.play.table_corrections import doubtful_at, remember
from bridge.protocol.intents import RemoveTables, SettleDoubt
from bridge.protocol.outbound import Reply
from bridge.tables import store
from bridge.tables.corrections import Correction, written_in
from bridge.views.readings import read_changes
from rules_core.book.tables import Cell, answered


def remove(context: RequestContext, changes: Changes, intent: RemoveTables) -> Reply:
    keys = [key for key in store.stored_keys(context.data_dir) if intent.table in (None, "/".join(key))]
    if not context.request.values.get("force") and (needs := needs_of(keys, context.data_dir, context.voice)):
        raise Declined("importing.tables.needed", needs=" ".join(needs))
    try:
        remove_tables(keys, context.data_dir)
    except UserError as error:
        raise Declined("daemon.storage", problem=str(error)) from None
    refresh_setup(changes)
    return context.reply(text=context.voice.say("importing.tables.removed", count=len(keys)))


def settle_doubt(context: RequestContext, changes: Changes, intent: SettleDoubt) -> Reply:
    """Keep the GM's reading, as if a blow had landed there and the GM had been asked."""
    spot, values = intent.spot, context.request.values
    if (found := doubtful_at(context, spot)) is None:
        raise Declined("importing.doubts.gone")
    if not isinstance(found, Cell):
        correction = Correction(spot, written_in(found), effects=read_changes(values, found))
    elif cell := answered(found, typed := str(values.get("cell", ""))):
        correction = Correction(spot, found.unreadable or "", cell)
    else:
        raise Declined("importing.doubts.no_cell", text=typed)
    remember(context, changes, correction)
    return context.reply()

"""The intents `upload`, `upload_piece` and `import_step`: from the GM's files to tables and sheets in play.

None of them touches a fight, so none is journalled.
"""

from bridge.files.sent import MOST_SENT, Parcel
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.setup.imports import ImportOrder, order_of, refresh_setup, setup_job
from bridge.play.setup.roster_jobs import import_roster
from bridge.play.setup.table_jobs import import_tables
from bridge.play.state.arrival import Arrival
from bridge.protocol.intents import Importable, ImportStep, Upload, UploadPiece
from bridge.protocol.outbound import Reply
from bridge.views.setup.importing import ImportOptions, ImportSummary
from rules_core.book.reading import convert

MOST_FILES = 1000


def begin(context: RequestContext, changes: Changes, intent: Upload) -> Reply:
    """Make room for the files, in place of any earlier ones, or refuse them before a byte is sent."""
    arrival = Arrival(intent.id, intent.files, bytearray(), at_once=intent.source == "system")
    if not intent.files:
        raise Declined("importing.no_files")
    if len(intent.files) > (most := MOST_FILES if intent.what == "tables" else 1):
        raise Declined("importing.too_many", most=most)
    if arrival.parcel.expected > MOST_SENT:
        raise Declined("importing.too_large", most=MOST_SENT // 1_000_000)
    if is_saving(context, intent.what):
        raise Declined("importing.busy")
    context.jobs.forget(setup_job(context, intent.what))
    context.uploads[intent.what] = arrival
    return go_on(context, changes, intent.what)


def receive(context: RequestContext, changes: Changes, intent: UploadPiece) -> Reply:
    arrival, piece = context.uploads.get(intent.what), b"".join(intent.lines)
    if arrival is None or arrival.id != intent.id:
        raise Declined("importing.stopped")
    if intent.offset != len(arrival.data) or intent.offset + len(piece) > arrival.parcel.expected:
        raise Declined("importing.garbled")
    arrival.data.extend(piece)
    return go_on(context, changes, intent.what)


def go_on(context: RequestContext, changes: Changes, what: Importable) -> Reply:
    """Show the progress, and have the files read once they are whole."""
    id, listing, data, at_once = arrival = context.uploads[what]
    if len(data) == arrival.parcel.expected:
        del context.uploads[what]
        parcel, language = Parcel(listing, bytes(data)), context.voice.language
        start(context, what, ImportOrder(id, parcel, context.data_dir, language, at_once=at_once))
    refresh_setup(changes)
    return context.reply()


def take_step(context: RequestContext, changes: Changes, intent: ImportStep) -> Reply:
    what = intent.what
    job, arrival = context.jobs.of(key := setup_job(context, what)), context.uploads.get(what)
    if intent.step == "drop" and arrival and arrival.id == intent.id:
        del context.uploads[what]
    elif job is None or order_of(job).id != intent.id:
        raise Declined("importing.gone")
    elif intent.step == "drop":
        context.jobs.forget(key)
    elif is_saving(context, what) or (intent.step == "import" and job.state != "done"):
        raise Declined("importing.busy")  # only what has been shown may be confirmed
    else:
        order = order_of(job)._replace(
            language=context.voice.language, confirmed=intent.step == "import", at_once=False
        )
        options = order.options if order.confirmed else convert(context.request.values, ImportOptions)
        start(context, what, order._replace(options=options))
    refresh_setup(changes)
    return context.reply()


def start(context: RequestContext, what: Importable, order: ImportOrder) -> None:
    context.jobs.start(setup_job(context, what), import_tables if what == "tables" else import_roster, order)


def is_saving(context: RequestContext, what: Importable) -> bool:
    job = context.jobs.of(setup_job(context, what))
    if job is None or not job.running:
        return False
    return order_of(job).confirmed or (isinstance(job.result, ImportSummary) and job.result.saving)

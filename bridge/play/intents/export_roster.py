"""The intent `export_roster`: the GM's sheets as a file, which a background job makes."""

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.setup.imports import setup_job
from bridge.play.setup.roster_jobs import ExportOptions, MadeRoster, make_roster
from bridge.protocol.intents import ExportRoster
from bridge.protocol.outbound import Reply
from rules_core.book.reading import convert


def export_roster(context: RequestContext, changes: Changes, intent: ExportRoster) -> Reply:
    job = context.jobs.of(key := setup_job(context, "export"))
    if not intent.download:
        context.jobs.start(key, make_roster, context.data_dir, convert(context.request.values, ExportOptions))
        return context.reply()
    if not (job and isinstance(job.result, MadeRoster) and job.result.file):
        raise Declined("importing.export.gone")
    context.jobs.forget(key)  # the next one must have the wounds of its own day
    return replace(context.reply(), download=job.result.file)

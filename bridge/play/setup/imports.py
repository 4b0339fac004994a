"""An import from the Setup window, from the last byte to the report. It is a background job, and that is its state."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

from bridge.files.sent import Parcel
from bridge.play.changes import Changes
from bridge.play.context import Job, JobKey, RequestContext
from bridge.protocol.description import Node
from bridge.protocol.intents import Importable
from bridge.protocol.outbound import Show
from bridge.text import Language, Speaker
from bridge.views.job_status import job_status
from bridge.views.setup.importing import ImportOptions, ImportSummary, findings, progress

SETUP = "setup"


class ImportOrder(NamedTuple):
    """What an import's job is given. It only shows what would come in, unless it is `confirmed` or comes `at_once`."""

    id: str
    parcel: Parcel
    data_dir: Path
    language: Language
    options: ImportOptions = ImportOptions()
    confirmed: bool = False
    at_once: bool = False


class WindowSpeaker(Speaker, frozen=True):
    """Names the window's choices where a message would name the command line's options."""

    def say(self, key: str, /, **args: object) -> str:
        return super().say(f"in_window.{key}" if self.knows(f"in_window.{key}") else key, **args)


def setup_job(context: RequestContext, name: str) -> JobKey:
    """Return the key of one of the window's jobs, which run side by side."""
    return context.job_key(SETUP)._replace(scene=name)


def refresh_setup(changes: Changes) -> None:
    """Have every GM's Setup window refreshed, with nothing journalled."""
    changes.notices.append(Show("", gms=True, only=SETUP))


def order_of(job: Job) -> ImportOrder:
    return cast(ImportOrder, job.args[0])


def import_in_hand(context: RequestContext, what: Importable) -> Iterator[Node]:
    """Yield how far the latest import has come, if there is one."""
    voice, job = context.voice, context.jobs.of(setup_job(context, what))
    if arrival := context.uploads.get(what):
        yield progress(voice, what, arrival.id, "sending", len(arrival.data), arrival.parcel.expected)
    elif job:
        order = order_of(job)
        summary = cast(ImportSummary | None, job.result) or ImportSummary()
        if job.running:
            stage = "saving" if summary.saving else "reading"
            yield progress(voice, what, order.id, stage, *summary.progress)
        elif job.state == "done":
            yield findings(voice, what, order.id, summary, order.options)
        else:
            yield from job_status(voice, SETUP, job.state, "")

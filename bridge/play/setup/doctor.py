"""The Setup window's tab for the report of `estoc doctor`, and the intents that make it and copy it."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from bridge.errors import Diagnosis
from bridge.play.changes import Changes
from bridge.play.context import Declined, Job, RequestContext
from bridge.play.setup.imports import setup_job
from bridge.protocol.description import Box, Button, Node, Table, Tag, Text, Tone
from bridge.protocol.intents import CopyReport, Examine
from bridge.protocol.outbound import Keepsake, Reply
from bridge.views import WindowContext
from bridge.views.intents import carry

JOB = "doctor"
TONES: dict[str, Tone] = {"ok": "good", "note": "warning", "problem": "bad"}


def findings_of(job: Job | None) -> list[Diagnosis]:
    return cast(list[Diagnosis], job and job.result) or []


def tab(context: RequestContext, window: WindowContext) -> Iterator[Node]:
    voice, job = window.voice, context.jobs.of(setup_job(context, JOB))
    running, whole = bool(job and job.running), bool(job and job.state == "done")
    yield Text(voice.say("doctor.about"), "quiet")
    examine = Button("examine", voice.say("doctor.examine"), None if running else carry(Examine()), primary=True)
    yield Box((examine, Button("copy", voice.say("doctor.copy"), carry(CopyReport()) if whole else None)), "chips")
    if job and not whole:
        yield Text(voice.say("doctor.running"), "quiet") if running else Text(voice.say("job.failed"), "bad")
    rows = tuple(
        (Tag(voice.term("doctor.state", each.state), TONES[each.state]), Text(each.subject, "strong"), Text(each.text))
        for each in findings_of(job)
    )
    if rows:
        yield Table((), rows)


def examine(context: RequestContext, changes: Changes, intent: Examine) -> Reply:
    context.jobs.start(setup_job(context, JOB), context.doctor)
    return context.reply()


def copy(context: RequestContext, changes: Changes, intent: CopyReport) -> Reply:
    job = context.jobs.of(setup_job(context, JOB))
    if not job or job.state != "done":
        raise Declined("doctor.no_report")
    report = "\n".join(each.line for each in findings_of(job))
    return replace(context.reply(), keepsake=Keepsake("clipboard", "", report))

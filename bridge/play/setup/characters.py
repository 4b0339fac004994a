"""The Setup window's tab for the GM's characters."""

from collections.abc import Iterator
from typing import cast, get_args

from bridge.play.context import RequestContext
from bridge.play.setup.imports import SETUP, import_in_hand, setup_job
from bridge.play.setup.roster_jobs import ExportOptions, Format, MadeRoster
from bridge.protocol.description import Box, Button, Check, Form, Node, Select, Text
from bridge.protocol.intents import ExportRoster
from bridge.roster.reading import SUFFIXES
from bridge.views import WindowContext
from bridge.views.intents import carry
from bridge.views.job_status import job_status
from bridge.views.setup.importing import choosers


def tab(context: RequestContext, window: WindowContext) -> Iterator[Node]:
    voice = window.voice
    yield Text(voice.say("setup.characters.about"), "quiet")
    yield choosers(voice, "roster", ("file",), SUFFIXES)
    yield from import_in_hand(context, "roster")
    yield Box(tuple(export(context)), title=voice.say("importing.export.title"))


def export(context: RequestContext) -> Iterator[Node]:
    voice, job = context.voice, context.jobs.of(setup_job(context, "export"))
    options = cast(ExportOptions, job.args[1]) if job else ExportOptions()
    formats = tuple((each, each.upper(), "") for each in get_args(Format))
    fields = (
        Select("format", voice.say("importing.export.format"), options.format, formats),
        Check("presets", voice.say("importing.export.presets"), options.presets),
        Button("export", voice.say("importing.export.make"), carry(ExportRoster())),
    )
    yield Text(voice.say("importing.export.about"), "quiet")
    yield Form("export", (Box(fields, "row"),))
    if job is None:
        return
    if job.state != "done":
        yield from (
            (Text(voice.say("importing.export.making"), "quiet"),)
            if job.running
            else job_status(voice, SETUP, job.state, "")
        )
    elif (made := cast(MadeRoster, job.result)).file:
        label = voice.say("importing.export.download", name=made.file.name, count=made.sheets)
        yield Box((Button("download", label, carry(ExportRoster(download=True)), primary=True),), "row")
    else:
        yield Text(made.problem or voice.say("importing.export.empty"), "warning")

"""The Setup window's tab for the GM's tables."""

from collections.abc import Iterator
from typing import cast

from bridge.play.context import RequestContext
from bridge.play.setup.imports import import_in_hand, setup_job
from bridge.play.setup.table_jobs import survey
from bridge.protocol.description import Box, Button, Node, Text
from bridge.tables import corrections_file, store
from bridge.tables.shelf import Key
from bridge.tables.sources import SUFFIXES
from bridge.views import WindowContext
from bridge.views.intents import look
from bridge.views.setup.importing import Source, choosers
from bridge.views.setup.tables import TableFacts, doubts, imported

Survey = dict[Key, TableFacts]


def tab(context: RequestContext, window: WindowContext) -> Iterator[Node]:
    voice, keys = window.voice, store.stored_keys(context.data_dir)
    own: tuple[Source, ...] = ("system",) if context.adapter.has_tables else ()
    yield Text(voice.say("setup.tables.about"), "quiet")
    yield choosers(voice, "tables", (*own, "files", "folder"), SUFFIXES)
    yield from import_in_hand(context, "tables")
    if keys:
        facts = surveyed(context)
        yield from doubts(window, {key: facts[key] for key in keys if key in facts})
        yield imported(window, keys, facts)
    else:
        yield Text(voice.say("importing.tables.none"), "quiet")
    if links := corrections_button(context, window):
        yield Box(links, "row")


def corrections_button(context: RequestContext, window: WindowContext) -> tuple[Node, ...]:
    """Return a button to the list of the tables' corrections, once the GM has made one."""
    shown = corrections_file.file_of(context.data_dir).exists()
    return (Button("corrections", window.voice.say("reading.list"), look("corrections")),) if shown else ()


def surveyed(context: RequestContext) -> Survey:
    """Return what was last found of the imported tables. If they have changed since, have them looked at again."""
    key, stamp = setup_job(context, "survey"), store.stamp(context.data_dir)
    job, importing = context.jobs.of(key), context.jobs.of(setup_job(context, "tables"))
    _, seen, earlier = job.args if job else (None, None, {})
    known = cast(Survey, job.result if job and job.state == "done" else earlier)
    if stamp != seen and not (importing and importing.running):
        context.jobs.start(key, survey, context.data_dir, stamp, known)
    return known

"""The intent `correct`: the GM's word on what actors' skills and gear become. A world remembers it by name."""

from dataclasses import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.reconcile import reconcile
from bridge.play.state.world import CORRECTIONS
from bridge.protocol.intents import Correct
from bridge.protocol.outbound import Reply
from rules_core.book.reading import convert, unknown
from rules_core.state.value import Label


def correct(context: RequestContext, changes: Changes, intent: Correct) -> Reply:
    book, told = context.rulebook, convert(context.request.values, dict[Label, Label | None])
    known = {"skill": book.skills, "weapon": tuple(book.weapons), "shield": tuple(book.shields)}
    for item, to in told.items():
        kind = item.partition("/")[0]
        if to and not (book.knows_skill(to) if kind == "skill" else to in known.get(kind, ())):
            raise unknown(kind, to, known.get(kind, ()), item)
    corrections = {item: to for item, to in {**context.adapter.corrections, **told}.items() if to is not None}
    context.scene.store.put(CORRECTIONS, corrections)
    reconcile(replace(context, adapter=replace(context.adapter, corrections=corrections)), changes)
    changes.refresh_windows = True
    return context.reply()

"""The imported tables as the Setup window lists them, and the forms that settle their doubts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bridge.protocol.description import Box, Button, Check, Fold, Form, Node, Select, Table, Tag, Text, TextField
from bridge.protocol.intents import RemoveTables, SettleDoubt
from bridge.tables.open_doubts import OpenDoubt, open_doubts
from bridge.tables.shelf import Key
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.correction_words import whereabouts
from bridge.views.intents import carry
from bridge.views.readings import effect_fields
from rules_core.book.tables import Cell

MOST_DOUBTS = 10  # at a time: the next come as these are settled


class TableFacts(NamedTuple):
    """The file that a table came from, and how many of its doubts are open."""

    source: str
    doubts: int


def imported(window: WindowContext, keys: Sequence[Key], facts: Mapping[Key, TableFacts]) -> Node:
    """Return the list of tables. `facts` may lack some, since they take a moment to gather."""
    voice = window.voice

    def row(key: Key) -> tuple[Node, ...]:
        name, (source, doubts) = "/".join(key), facts.get(key, ("", 0))
        marks = (Tag(voice.say("importing.tables.doubts", count=doubts), "warning"),) if doubts else ()
        remove = Button(f"remove-{name}", voice.say("importing.tables.remove"), carry(RemoveTables(name)), confirm=sure)
        return (
            Text(voice.term("importing.kind", key[0])),
            Text(key[1], "strong"),
            Text(source, "quiet"),
            Box(marks, "row"),
            remove,
        )

    sure, title = voice.say("importing.tables.sure"), voice.say("importing.tables.list", count=len(keys))
    if not window.unfolded("imported"):
        return Fold("imported", title, ())
    head = (*(voice.term("importing.tables", name) for name in ("kind", "table", "file")), "", "")
    remove_all = Button("remove-all", voice.say("importing.tables.remove_all"), carry(RemoveTables()), confirm=sure)
    top = Box((Check("force", voice.say("importing.option.force")), remove_all), "row")
    return Fold("imported", title, (Form("removal", (top, Table(head, tuple(map(row, keys))))),))


def doubts(window: WindowContext, facts: Mapping[Key, TableFacts]) -> Iterator[Node]:
    """Yield the doubts of one table at a time: reading them all would hold up play."""
    voice = window.voice
    counts = {"/".join(key): each.doubts for key, each in facts.items() if each.doubts}
    parts: tuple[Node, ...] = ()
    while counts and not parts and window.unfolded("doubts"):
        chosen = next((name for name in counts if name == window.draft("doubts").get("table")), next(iter(counts)))
        kind, name = chosen.split("/")
        table = getattr(window.rulebook.tables, kind).get(name)
        if not (found := open_doubts(table, name) if table else []):
            del counts[chosen]
            continue
        counts[chosen] = len(found)  # `facts` are a moment behind what was just settled
        options = tuple((each, f"{each} ({count})", "") for each, count in counts.items())
        picker = Form("doubts", (Select("table", voice.say("importing.tables.table"), chosen, options),), live=True)
        forms = (doubt_form(voice, each) for each in found[:MOST_DOUBTS])
        parts = Text(voice.say("importing.doubts.about"), "quiet"), picker, *forms
    if counts:
        yield Fold("doubts", voice.say("importing.doubts.title", count=sum(counts.values())), parts)


def doubt_form(voice: Speaker, doubt: OpenDoubt) -> Node:
    spot, result = doubt
    id = f"doubt-{spot.kind}-{spot.table}-{spot.column}-{spot.roll}{'-armoured' * spot.armoured}"
    settle = Button(id, voice.say("importing.doubts.settle"), carry(SettleDoubt(spot)))
    written = voice.say("importing.doubts.written", text=result.unreadable)
    told = Box((Text(whereabouts(voice, spot), "quiet"), Text(written, "strong")), "tight")
    if isinstance(result, Cell):
        field = TextField("cell", voice.say("importing.doubts.reads"), result.notation, required=True)
        return Form(id, (Box((Box((told, Box((field, settle), "row")), "columns"),), "card"),))
    grave, numbers = effect_fields(voice, spot, result)
    words = voice.words(result.text)
    also = () if words in (result.unreadable or "") else (Text(words),)
    return Form(id, (Box((told, *also, numbers, *grave, Box((settle,), "row")), "card"),), sparse=True)

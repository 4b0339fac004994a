"""The Setup window's tab for the optional rules, and the intent that switches them."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from bridge.errors import UserError
from bridge.house_rules.library import FILE_NAME
from bridge.house_rules.switches import write_switches, written_switches
from bridge.pausing import give_way
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.protocol.description import Check, Form, Node, Table, Text
from bridge.protocol.intents import SwitchRules
from bridge.protocol.outbound import Reply
from bridge.views import WindowContext
from bridge.views.intents import carry
from rules_core.book.reading import convert


def tab(context: RequestContext, window: WindowContext) -> Iterator[Node]:
    voice, written = window.voice, None
    give_way()  # checking the file is one long piece of work
    try:
        written = written_switches(context.data_dir)
    except UserError as error:
        yield Text(voice.say("switches.broken", problem=str(error)), "bad")
    rows = tuple(
        (
            Check(name, voice.term("switches.name", name), on, disabled=written is None),
            Text(voice.term("switches.meaning", name), "quiet"),
            Text(voice.term("switches.source", source_of(name, written))),
        )
        for name, on in asdict(context.rulebook.rulings.optional).items()
    )
    head = voice.say("switches.rule"), voice.say("switches.does"), voice.say("switches.from")
    yield Form("switches", (Table(head, rows),), sparse=True, intent=carry(SwitchRules()))
    yield Text(voice.say("switches.about", file=str(context.data_dir / FILE_NAME)), "quiet")


def source_of(name: str, written: dict[str, bool] | None) -> str:
    return "last_good" if written is None else "file" if name in written else "default"


def switch(context: RequestContext, changes: Changes, intent: SwitchRules) -> Reply:
    rulings, values = context.rulebook.rulings, context.request.values
    wanted = convert(asdict(rulings.optional) | values, type(rulings.optional))
    if changed := {name: on for name, on in asdict(wanted).items() if on != getattr(rulings.optional, name)}:
        try:
            write_switches(context.data_dir, changed)
        except UserError as error:
            raise Declined("switches.unchanged", problem=str(error)) from None
        changes.rulings = replace(rulings, optional=wanted)
    return context.reply()

"""A tool's fields in the toolbox, and the tool that their values describe."""

from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from msgspec.structs import asdict

from bridge.protocol.description import Box, Check, Node, Number, Select, TextField, Values
from bridge.text import Speaker
from bridge.text.speaker import FOOT
from bridge.toolbox.tools import EFFECT, FIELDS, Tool, ToolKind
from bridge.views.context import WindowContext
from bridge.views.fields import capitalised
from rules_core.book.reading import convert
from rules_core.book.tables import SEVERITIES
from rules_core.state.value import HIGHEST_LEVEL
from rules_core.state.wounds import Condition

LENGTHS = ("radius", "fall")
CONDITIONS = tuple(each for each in get_args(Condition) if each not in ("hidden", "surrendered", "fled"))
MOST = 1000


def values_of(tool: Tool, voice: Speaker) -> Values:
    """Return the tool as a form holds it: its lengths in the scene's units."""
    values = asdict(tool)
    return values | {field: round(values[field] / FOOT, 2) for field in LENGTHS if voice.feet}


def read_tool(values: Mapping[str, object], voice: Speaker) -> Tool:
    """Return the tool of a form's values, less those of other kinds. An empty field is its default.

    Raises `BadData`.
    """
    kind = convert({"kind": values.get("kind")}, Tool).kind
    given: dict[str, object] = {"kind": kind}
    for field in ("name", "radius", *FIELDS[kind]):
        value = values.get(field)
        if voice.feet and field in LENGTHS and isinstance(value, int | float):
            value = round(value * FOOT, 3)
        if value is not None:
            given[field] = " ".join(value.split()) if field in ("name", "against") and isinstance(value, str) else value
    return convert(given, Tool)


def tool_fields(window: WindowContext, saved: Tool, kind: ToolKind) -> Iterator[Node]:
    """Yield the fields of this kind, with the values of the `saved` tool. The module lays the drafts over them."""
    voice, values = window.voice, values_of(saved, window.voice)
    own = [field for field in FIELDS[kind] if kind == "effect" or field not in EFFECT]
    yield Box(tuple(tool_field(window, name, values) for name in ("name", "kind", "radius", *own)), "fields")
    if kind == "resistance":
        yield Box(tuple(tool_field(window, name, values) for name in EFFECT), "fields", voice.say("toolbox.on_failure"))


def tool_field(window: WindowContext, name: str, values: Values) -> Node:
    voice, value = window.voice, values[name]
    label = voice.say(f"toolbox.field.{name}", unit=voice.say("toolbox.feet" if voice.feet else "toolbox.metres"))
    if options := options_of(window, name):
        # A table that is no longer there stays on the list, so that it is refused rather than swapped for another.
        lost = [] if any(value == option[0] for option in options) else [(value, str(value), "")]
        return Select(name, label, value, (*lost, *options))
    if isinstance(value, bool):
        return Check(name, label, value)
    if not isinstance(value, int | float):
        return TextField(name, label, str(value))
    required = name in ("fall", "level")
    step = 0.5 if name in (*LENGTHS, "hours") else 1
    least = 0.1 if name == "fall" else 0 if name in ("radius", "level", "hits", "rounds", "hours") else -MOST
    most = HIGHEST_LEVEL if name == "level" else MOST
    return Number(name, label, value if required else value or None, least, most, step, required=required)


def options_of(window: WindowContext, name: str) -> list[tuple[str | None, str, str]]:
    voice, tables = window.voice, window.rulebook.tables

    def named(family: str, words: Iterable[str]) -> list[tuple[str | None, str, str]]:
        return sorted(((word, capitalised(voice.term(family, word)), "") for word in words), key=lambda each: each[1])

    match name:
        case "kind":
            return [(kind, voice.term("toolbox.kind", kind), "") for kind in FIELDS]
        case "table":
            return named("table", tables.attack)
        case "critical":
            return [("", voice.say("toolbox.tables_own"), ""), *named("critical", tables.critical_types)]
        case "severity":
            return [(letter, letter, "") for letter in SEVERITIES]
        case "condition":
            return [(None, voice.say("window.nothing"), ""), *named("condition", CONDITIONS)]
    return []

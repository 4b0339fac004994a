"""An action's options: the fields that show them, and the action as its user has set them."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from bridge.protocol import description as ui
from bridge.protocol.description import Box, Check, Datum, Node, Number, Select, Values
from bridge.views.context import WindowContext
from bridge.views.fields import capitalised
from rules_core import BadData, Entry, consider, read_action
from rules_core.actions.action import Options


def as_drafted(window: WindowContext, entry: Entry, draft: Values) -> Entry:
    """Return the entry with the drafts that still fit. They go in one by one, since a hand decides the skills."""
    rulings = ("modifier", "label", *entry.action.gm_options)
    for name in entry.action.__struct_fields__ if draft else ():
        value = draft.get(name)
        if value is not None and (
            value in known_options(window, entry).get(name, ()) or (window.viewer.gm and name in rulings)
        ):
            with suppress(BadData):
                action = read_action(msgspec.to_builtins(entry.action) | {name: value})
                tried = consider(window.encounter, action, window.rulebook)
                entry = tried if tried.options else replace(tried, options=entry.options)
    return entry


def overruled(window: WindowContext, entry: Entry) -> Entry:
    if entry.refusal and entry.refusal.forcible:
        return consider(window.encounter, replace(entry.action, force=True), window.rulebook)
    return entry


def option_fields(window: WindowContext, entry: Entry) -> Node:
    voice, action = window.voice, entry.action
    fields = [option_field(window, name, values) for name, values in known_options(window, entry).items()]
    if window.viewer.gm and entry.plans:
        fields.append(Number("modifier", voice.term("field", "modifier"), None, -1000, 1000, placeholder="0"))
        fields.append(ui.TextField("label", voice.term("field", "label")))
        fields += [option_field(window, name, values) for name, values in action.gm_options.items()]
    return field_grid(fields)


def known_options(window: WindowContext, entry: Entry) -> Options:
    """Return the entry's options, less the fighters that the viewer does not know of."""
    options = dict(entry.options)
    for name in options.keys() & entry.action.fighter_fields:
        options[name] = tuple(who for who in options[name] if not window.viewer.overlooks(str(who)))
    return {name: values for name, values in options.items() if values}


def field_grid(fields: list[Node]) -> Node:
    return Box(tuple(sorted(fields, key=lambda field: isinstance(field, Check))), "fields")


def option_field(window: WindowContext, name: str, values: tuple[Datum, ...] | range, value: Datum = None) -> Node:
    """Return the field for one option. It shows `value`, or else the first, which is the default."""
    voice = window.voice
    label = voice.term("field", name)
    if isinstance(values, range):
        span = voice.say("panel.span", least=values[0], most=values[-1])
        return Number(name, label, None, values[0], values[-1], placeholder=span)
    if isinstance(values[0], bool):
        return Check(name, label, bool(value))
    options = tuple((each, option_label(window, name, each), "") for each in values)
    return Select(name, label, value if value in values else values[0], options)


def option_label(window: WindowContext, name: str, value: Datum) -> str:
    voice = window.voice
    if value is None:
        return voice.say("window.usual")
    if namer := {"skill": voice.skill, "item": voice.gear, "target": voice.name, "attack": voice.attack}.get(name):
        return namer(str(value))
    return capitalised(voice.term("value", str(value)))

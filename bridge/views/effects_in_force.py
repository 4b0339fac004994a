"""The named effects on a scene's fighters, each with a button that ends it. For the GM alone."""

from collections import defaultdict
from collections.abc import Iterator

from bridge.protocol.description import Box, Button, Node, Row, Table, Text
from bridge.protocol.intents import MOST_IN_GROUP, Group
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.intents import act, carry
from rules_core.state.wounds import Effect


def effects_in_force(window: WindowContext) -> Iterator[Node]:
    bearers: defaultdict[str, dict[str, Effect]] = defaultdict(dict)
    for fighter in window.fighters():
        for effect in fighter.wounds.of_kind("named"):
            bearers[effect.name][fighter.id] = effect
    if rows := tuple(row for name in sorted(bearers) for row in rows_of(window.voice, name, bearers[name])):
        yield Box((Table((), rows),), title=window.voice.say("toolbox.in_force"))


def rows_of(voice: Speaker, name: str, effects: dict[str, Effect]) -> Iterator[Row]:
    endings: dict[str, dict[str, object]] = {key: {"do": "end_effect", "by": key, "name": name} for key in effects}
    for key, effect in effects.items():
        end = Button(f"end-{key}-{name}", voice.say("toolbox.end"), act(**endings[key]))
        what = Box((Text(name, "strong"), Text(" · ".join(in_brief(voice, effect)), "quiet")), "tight")
        yield Text(voice.name(key)), what, end
    if 1 < len(endings) <= MOST_IN_GROUP:
        everywhere = carry(Group(tuple(endings.values())))
        yield (Box((Button(f"end-all-{name}", voice.say("toolbox.end_all", name=name), everywhere),), "row"),)


def in_brief(voice: Speaker, effect: Effect) -> Iterator[str]:
    """Yield what an effect does, and how long it has left."""
    say = voice.say
    yield from (f"{say(f'toolbox.field.{aspect}')} {voice.signed(value)}" for aspect, value in effect.modifiers.items())
    yield from (voice.term("condition", condition) for condition in sorted(effect.conditions))
    if effect.hits:
        yield say("toolbox.hits_a_round", hits=effect.hits)
    if effect.rounds:
        yield say("toolbox.rounds_left", rounds=effect.rounds)
    elif effect.minutes:
        yield say("toolbox.hours_left", hours=round(effect.minutes / 60, 2))
    else:
        yield say("toolbox.until_ended")
    if effect.secret:
        yield say("toolbox.field.secret")

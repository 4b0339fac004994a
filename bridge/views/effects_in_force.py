"""The named effects on a scene's fighters, each with a button that ends it. For the GM alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from bridge.protocol.description import Box, Button, Node, Row, Table, Text
from bridge.protocol.intents import MOST_IN_GROUP
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.intents import act, act_on_all
from bridge.views.paging import page_of
from rules_core.state.wounds import Effect


def effects_in_force(window: WindowContext) -> Iterator[Node]:
    bearers: defaultdict[str, dict[str, Effect]] = defaultdict(dict)
    for fighter in window.fighters():
        for effect in fighter.wounds.of_kind("named"):
            bearers[effect.name][fighter.id] = effect
    if not bearers:
        return
    voice, names = window.voice, sorted(bearers)
    borne = [each for name in names for each in bearers[name].items()]
    page = page_of(window, "effects", borne, lambda each: f"{voice.name(each[0])} · {each[1].name}")
    rows = tuple(row_of(voice, key, effect) for key, effect in page.items)
    shared = tuple(end_all(voice, name, bearers[name]) for name in names if 1 < len(bearers[name]) <= MOST_IN_GROUP)
    yield Box((*page.controls, Table((), rows), Box(shared, "row")), title=voice.say("toolbox.in_force"))


def ending(key: str, name: str) -> dict[str, object]:
    return {"do": "end_effect", "by": key, "name": name}


def row_of(voice: Speaker, key: str, effect: Effect) -> Row:
    what = Box((Text(effect.name, "strong"), Text(" · ".join(in_brief(voice, effect)), "quiet")), "tight")
    end = Button(f"end-{key}-{effect.name}", voice.say("toolbox.end"), act(**ending(key, effect.name)))
    return Text(voice.name(key)), what, end


def end_all(voice: Speaker, name: str, bearers: Iterable[str]) -> Button:
    endings = act_on_all(ending(key, name) for key in bearers)
    return Button(f"end-all-{name}", voice.say("toolbox.end_all", name=name), endings)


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

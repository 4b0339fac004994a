"""The GM's window. Only the page in view is built, so that a refresh stays cheap in a large fight."""

from collections.abc import Callable, Iterator, Sequence
from typing import get_args

from bridge.protocol.description import Box, Button, Check, Fold, Form, Node, Table, Tabs, Tag, Text, View
from bridge.protocol.intents import PlayNpcs, Redo, Undo
from bridge.views.context import PastAction, WindowContext
from bridge.views.fields import word_field
from bridge.views.group_attack import group_attack
from bridge.views.intents import act, carry, look
from bridge.views.ledgers import latest, ledgers, secret_rolls
from bridge.views.paging import page_of_fighters
from bridge.views.waiting import Awaited, queue
from bridge.views.words import (
    by_side,
    condition_tags,
    foes_perceived,
    gear_in_hand,
    headline,
    hits_meter,
    round_name,
    stance_of,
)  # fmt: skip
from rules_core.state.encounter import Footing, Light
from rules_core.state.fighter import Fighter

WATCHERS = 20  # on a page of awareness: each looks at every foe around


def gm_window(
    window: WindowContext,
    history: Sequence[PastAction],
    waiting: Sequence[Awaited],
    can_undo: bool,
    can_redo: bool,
) -> View:
    voice = window.voice
    pages: dict[str, Callable[[], Iterator[Node]]] = {
        "fighters": lambda: roster(window, history),
        "awareness": lambda: awareness(window, history),
        "ledgers": lambda: ledgers(window, history),
        "group": lambda: group_attack(window),
    }
    chosen = window.draft("tabs").get("gm")
    shown = chosen if chosen in pages else "fighters"
    tabs = (
        Fold(name, voice.term("gm.page", name), tuple(page()) if name == shown else ()) for name, page in pages.items()
    )
    last = history[-1] if history and can_undo else None
    children = (
        toolbar(window, last, can_undo, can_redo),
        *queue(window, waiting, "asking.waiting"),  # players' dice too: the GM can answer for one who has left
        conditions_of_scene(window),
        Tabs("gm", tuple(tabs)),
    )
    return View(voice.say("gm.title"), children, width=720, focus=True)


def toolbar(window: WindowContext, last: PastAction | None, can_undo: bool, can_redo: bool) -> Node:
    voice, number = window.voice, window.encounter.round
    undone = headline(voice, last.action) if last else ""
    end = act(do="end_fight") if number else None
    tools = (
        Tag(round_name(voice, number), "strong"),
        Button("npcs", voice.say("npcs.title"), carry(PlayNpcs()) if number else look("npcs"), primary=bool(number)),
        Button("undo", voice.say("gm.undo"), carry(Undo()) if can_undo else None, hint=undone, repeats=True),
        Button("redo", voice.say("gm.redo"), carry(Redo()) if can_redo else None, repeats=True),
        Button("toolbox", voice.say("toolbox.title"), look("toolbox")),
        Button("report", voice.say("report.title"), look("report")),
        Button("simulate", voice.say("simulator.title"), look("simulation")),
        Button("dial", voice.say("dial.title"), look("dial")),
        Button("end-fight", voice.say("gm.end"), end, confirm=voice.say("gm.end_confirm"))
        if end
        else Button("aftermath", voice.say("aftermath.title"), look("aftermath")),
    )
    return Box(tools, "row")


def conditions_of_scene(window: WindowContext) -> Node:
    voice, scene = window.voice, window.encounter.scene
    fields = (
        word_field(voice, "light", scene.light, get_args(Light)),
        word_field(voice, "footing", scene.footing, get_args(Footing)),
        Check("din", voice.term("field", "din"), scene.din),
    )
    return Form("scene", (Box(fields, "fields"),), intent=act(do="scene"), sparse=True)


def roster(window: WindowContext, history: Sequence[PastAction]) -> Iterator[Node]:
    voice = window.voice
    yield from latest(window, history)
    page = page_of_fighters(window, "fighters", window.fighters())
    yield from page.controls
    rows = by_side(voice, page.items, lambda fighter: roster_row(window, fighter))
    head = tuple(voice.term("gm.column", name) for name in ("fighter", "hits", "initiative", "activity", "state"))
    yield Table((*head, "", ""), rows) if rows or page.controls else Text(voice.say("gm.nobody"), "quiet")


def roster_row(window: WindowContext, fighter: Fighter) -> tuple[Node, ...]:
    voice, initiative = window.voice, fighter.turn.initiative
    name = Text(voice.name(fighter.id), "quiet" if fighter.out else "strong")
    parry = (Tag(stance_of(window, fighter)),) if fighter.stance.parry and not fighter.out else ()
    return (
        Box((name, Text(gear_in_hand(voice, fighter), "quiet")), "tight"),
        hits_meter(voice, fighter),
        Text("" if initiative is None else voice.number(initiative)),
        Text("" if fighter.out else voice.say("window.percent", value=fighter.activity)),
        Box((*condition_tags(voice, fighter), *parry), "row"),
        Button(
            f"act-{fighter.id}",
            voice.say("gm.act"),
            None if fighter.out else look("panel", fighter.id, fighter.stance.foe),
        ),
        Button(f"edit-{fighter.id}", voice.say("gm.edit"), look("state", fighter.id)),
    )


def awareness(window: WindowContext, history: Sequence[PastAction]) -> Iterator[Node]:
    voice = window.voice
    watchers = [fighter for fighter in window.fighters() if not fighter.out and not fighter.sheet.horse]
    shown, controls = page_of_fighters(window, "awareness", watchers, WATCHERS)
    yield from controls
    rows = tuple(
        (
            Text(voice.name(fighter.id), "strong"),
            Text("" if fighter.turn.awareness is None else voice.number(fighter.turn.awareness)),
            Text(names) if (names := foes_perceived(window, fighter)) else Text(voice.say("gm.no_foe"), "warning"),
        )
        for fighter in shown
    )
    head = tuple(voice.term("gm.column", name) for name in ("fighter", "awareness", "perceives"))
    yield Table(head, rows) if watchers else Text(voice.say("gm.nobody"), "quiet")
    yield from secret_rolls(window, history, {fighter.id for fighter in shown})

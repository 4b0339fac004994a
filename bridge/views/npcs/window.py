"""The window "Play the NPCs": the turns that are due, or what they wait for, and a page of orders."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import get_args

from msgspec import Struct

from bridge.protocol.description import Box, Button, Fold, Node, Row, Select, Table, Tabs, Text, View
from bridge.protocol.intents import PlayNpcs, Press
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.group_attack import FoeFinder
from bridge.views.intents import act, carry, look
from bridge.views.npcs.orders_form import foe_field, in_form, orders_page, tactic_field
from bridge.views.npcs.plan import BatchPlan, Excuse, PlannedTurn, Remark
from bridge.views.paging import page_of
from bridge.views.waiting import Awaited, queue
from bridge.views.words import some_of
from rules_core import Action, Fighter


class NpcsState(Struct, frozen=True):
    """All that the window shows. It has a `plan` unless there is an `obstacle`, or something is waited for.

    The players' `free_attacks` and the GM's `rulings`, such as a flight, are by button.
    """

    excused: Mapping[str, Excuse]
    remarks: Sequence[Remark]
    obstacle: str | None
    waiting: Sequence[Awaited]
    free_attacks: Mapping[str, Action]
    rulings: Mapping[str, Action]
    in_tracker: Set[str]
    plan: BatchPlan | None = None


def npcs_window(window: WindowContext, state: NpcsState) -> View:
    voice, on_orders = window.voice, window.draft("tabs").get("npcs") == "orders"
    pages = (
        Fold("turns", voice.say("npcs.page.turns"), () if on_orders else tuple(turns_page(window, state))),
        Fold("orders", voice.say("npcs.page.orders"), tuple(orders_page(window)) if on_orders else ()),
    )
    return View(voice.say("npcs.title"), (Tabs("npcs", pages),), width=700 if on_orders else 560, focus=True)


def whose_turn(voice: Speaker, stop: str | None) -> str:
    return voice.say("npcs.turn_of", who=stop) if stop else voice.say("npcs.round_over")


def turns_page(window: WindowContext, state: NpcsState) -> Iterator[Node]:
    voice = window.voice
    if state.remarks:
        lines = tuple(Text(each.said(voice)) for each in state.remarks)
        yield Box((Box(lines, "tight", title=voice.say("npcs.departures")),), "card")
    if state.obstacle:
        yield Text(voice.say(state.obstacle), "warning")
    elif state.plan:
        yield from offered(voice, "npcs.rulings", state.rulings)
        yield from preview(window, state, state.plan)
    elif state.waiting:
        yield Text(voice.say("npcs.must_wait"), "warning")
        yield from queue(window, state.waiting, "asking.waiting")
    else:
        yield from offered(voice, "npcs.free_attacks", state.free_attacks)
        yield Box((Button("go-on", voice.say("npcs.go_on"), carry(PlayNpcs(go_on=True))),), "footer")


def offered(voice: Speaker, title: str, offers: Mapping[str, Action]) -> Iterator[Node]:
    if offers:
        buttons = tuple(Button(f"offer-{key}", voice.offer(offer), carry(Press(key))) for key, offer in offers.items())
        yield Box((Text(voice.say(title), "warning"), Box(buttons, "chips")), "card")


def preview(window: WindowContext, state: NpcsState, plan: BatchPlan) -> Iterator[Node]:
    voice, fighters = window.voice, window.encounter.fighters
    if plan.finished and not plan.is_empty:
        yield Text(voice.say("npcs.finished", names=some_of(voice, list(map(voice.name, plan.finished)))), "quiet")
    yield from (Text(Remark.of_offer(each).said(voice)) for each in plan.offers.values())
    if plan.stances:
        page = page_of(window, "stances", plan.stances, lambda each: voice.name(each.who))
        lines = (Text(Remark(each.who, each.reason, each.args).said(voice)) for each in page.items)
        yield Fold("stances", voice.say("npcs.stances", count=len(plan.stances)), (*page.controls, *lines))
    standing = [each for each in fighters.values() if not each.defeated]
    finder = FoeFinder(standing)
    rows = [turn_row(window, state, number, turn, finder) for number, turn in enumerate(plan.turns, 1)]
    if plan.stop in fighters and plan.stop not in window.viewer.players and not plan.cut_short:
        rows.append(by_hand_row(window, state, fighters[plan.stop]))
    if rows:
        yield in_form(
            "turns", Table(tuple(voice.term("npcs.column", name) for name in ("turn", "change")), tuple(rows))
        )
    if plan.cut_short:
        yield Text(voice.say("npcs.cut_short", count=len(plan.turns)), "quiet")
    if absent := [voice.name(each.id) for each in standing if is_left_out(window, state, each)]:
        yield Text(voice.say("npcs.not_in_tracker", names=some_of(voice, sorted(absent))), "quiet")
    yield Box(tuple(footer(voice, plan)), "footer")


def is_left_out(window: WindowContext, state: NpcsState, fighter: Fighter) -> bool:
    return not (fighter.id in state.in_tracker or fighter.id in window.viewer.players or fighter.sheet.mere_mount)


def footer(voice: Speaker, plan: BatchPlan) -> Iterator[Node]:
    if not plan.is_empty:
        if plan.stop is None:
            yield Text(voice.say("npcs.then_round_over"))
        else:
            yield Text(voice.say("npcs.turn_of" if plan.stop == plan.start else "npcs.then_turn_of", who=plan.stop))
        label = voice.say("npcs.accept" if plan.offers or plan.stances or plan.turns else "npcs.pass_on")
        yield Button("accept", label, carry(PlayNpcs(seen=plan.digest())), primary=True, focus=True)
        return
    yield Text(whose_turn(voice, plan.stop), "strong")
    if plan.stop is None:
        yield Button("next-round", voice.say("npcs.next_round"), act(do="round"), primary=True, focus=True)


def turn_row(window: WindowContext, state: NpcsState, number: int, turn: PlannedTurn, finder: FoeFinder) -> Row:
    voice, npc = window.voice, window.encounter.fighters.get(turn.who)
    reasons = [*map(Text, turn.reasons(voice)), *([Text(turn.idle.text(voice), "quiet")] if turn.idle else [])]
    head = Box((Text(f"{number}. {voice.name(turn.who)}", "strong"), Text(turn.deeds(voice), "quiet")), "row")
    words = Box((head, *reasons), "tight")
    if npc is None:
        return words, Button(f"sheet-{turn.who}", voice.say("npcs.give_sheet"), look("presets", turn.who))
    aim, tactic = foe_field(window, npc, finder), tactic_field(window, npc)
    return words, Box((this_turn_field(voice, state, npc), aim, tactic), "choices")


def by_hand_row(window: WindowContext, state: NpcsState, npc: Fighter) -> Row:
    voice = window.voice
    words = Box((Text(voice.name(npc.id), "strong"), Text(voice.say("npcs.yours"), "quiet")), "tight")
    always = npc.id in window.orders.by_hand
    field = tactic_field(window, npc) if always else this_turn_field(voice, state, npc)
    panel = Button(f"act-{npc.id}", voice.say("gm.act"), look("panel", npc.id, npc.stance.foe))
    return words, Box((field, panel), "choices")


def this_turn_field(voice: Speaker, state: NpcsState, npc: Fighter) -> Select:
    others = ((each, voice.term("npcs.this_turn", each), "") for each in get_args(Excuse))
    options = ((None, voice.say("npcs.this_turn.play"), ""), *others)
    return Select(f"this_turn.token.{npc.id}", voice.say("npcs.column.this_turn"), state.excused.get(npc.id), options)

"""The fields in which the GM gives orders to a side or a token, and their values read back."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from bridge.protocol.description import Check, Form, Node, Number, Row, Select, Table, Text, Values
from bridge.protocol.intents import GiveOrders
from bridge.tactics import Orders, Tactic, usual_tactic
from bridge.tactics.orders import NEUTRAL, Share
from bridge.tactics.standing_orders import StandingOrders
from bridge.views.context import WindowContext
from bridge.views.group_attack import FoeFinder
from bridge.views.intents import carry
from bridge.views.npcs.plan import Excuse
from bridge.views.paging import page_of_fighters
from bridge.views.words import side_name
from rules_core import BadData, Encounter, Fighter
from rules_core.book.reading import convert, unknown
from rules_core.state.value import Label, Value

MOST_WARDS = 20


class GivenOrders(Value, frozen=True):
    """All that the GM can say of an NPC. `this_turn` lasts until the round ends."""

    tactic: Literal[Tactic, "by_hand"] | None = None
    parry_share: Share | None = None
    ward: Label | None = None
    foe: Label | None = None
    rank_and_file: bool | None = None
    this_turn: Excuse | None = None


class OrdersChange(Struct, frozen=True):
    """For a `token` or else a `side`, the `fields` that change. None takes an order back."""

    token: str | None
    side: str | None
    given: GivenOrders
    fields: frozenset[str]


def in_form(id: str, *children: Node) -> Form:
    """Return a form that sends each change to the orders in it at once."""
    return Form(id, children, sparse=True, intent=carry(GiveOrders()))


def orders_page(window: WindowContext) -> Iterator[Node]:
    voice = window.voice
    npcs = [each for each in window.fighters() if each.id not in window.viewer.players and not each.sheet.mere_mount]
    rows: list[Row] = []
    page = page_of_fighters(window, "orders", npcs)
    yield from page.controls
    for side, shown in groupby(page.items, key=lambda each: each.side):
        members = [each for each in npcs if each.side == side]
        rows += [side_row(window, side, members), *(token_row(window, each) for each in shown)]
    head = tuple(voice.term("npcs.column", name) for name in ("who", "tactic", "ward", "parry", "rank_and_file"))
    yield in_form("orders", Table(head, tuple(rows))) if npcs else Text(voice.say("npcs.nobody"), "quiet")
    yield Text(voice.say("npcs.about_orders"), "quiet")


def side_row(window: WindowContext, side: str, members: Sequence[Fighter]) -> Row:
    voice, given, whose = window.voice, window.orders.sides.get(side, Orders()), f"side.{side}"
    usual = voice.say("npcs.keeps_out" if side == NEUTRAL else "npcs.by_gear")
    rank_and_file = not any(each.sheet.notable for each in members)
    return (
        Text(voice.say("npcs.whole_side", name=side_name(voice, side)), "strong"),
        Select(f"tactic.{whose}", voice.say("npcs.column.tactic"), given.tactic, ((None, usual, ""), *tactics(window))),
        ward_field(window, whose, given.ward, members[0], None) if given.tactic == "guard" else Text(""),
        parry_field(window, whose, given, Orders()),
        Check(f"rank_and_file.{whose}", voice.say("npcs.column.rank_and_file"), rank_and_file),
    )


def token_row(window: WindowContext, npc: Fighter) -> Row:
    given, whose = window.orders.tokens.get(npc.id, Orders()), f"token.{npc.id}"
    in_force = window.orders.of(npc, window.encounter)
    return (
        Text(window.voice.name(npc.id), "quiet" if npc.defeated else "plain"),
        tactic_field(window, npc),
        ward_field(window, whose, in_force.ward, npc, npc.id) if in_force.tactic == "guard" else Text(""),
        parry_field(window, whose, given, window.orders.sides.get(npc.side, Orders())),
        Check(f"rank_and_file.{whose}", window.voice.say("npcs.column.rank_and_file"), not npc.sheet.notable),
    )


def tactics(window: WindowContext) -> Iterator[tuple[str, str, str]]:
    return ((each, window.voice.term("tactic", each), "") for each in get_args(Tactic))


def tactic_field(window: WindowContext, npc: Fighter) -> Select:
    """Its first option says what is in force with no orders of the token's own."""
    voice, sides = window.voice, window.orders.sides.get(npc.side, Orders())
    if why := window.orders.holds_back(npc, window.encounter):
        usual = voice.say("npcs.lies_hidden" if why == "hidden" else "npcs.keeps_out")
    elif sides.tactic:
        usual = voice.say("npcs.as_its_side", tactic=voice.term("tactic", sides.tactic))
    else:
        usual = voice.say("simulator.usual", tactic=voice.term("tactic", usual_tactic(npc, window.rulebook)))
    chosen = "by_hand" if npc.id in window.orders.by_hand else window.orders.tokens.get(npc.id, Orders()).tactic
    options = ((None, usual, ""), *tactics(window), ("by_hand", voice.say("npcs.always_by_hand"), ""))
    return Select(f"tactic.token.{npc.id}", voice.say("npcs.column.tactic"), chosen, options)


def foe_field(window: WindowContext, npc: Fighter, finder: FoeFinder) -> Select:
    voice, foe = window.voice, window.orders.of(npc, window.encounter).foe
    chosen = foe if foe and not window.encounter.fighters[foe].defeated else None
    foes = dict.fromkeys([*finder.nearest(npc), *([chosen] if chosen else [])])
    options = ((None, voice.say("npcs.own_choice"), ""), *((key, voice.name(key), "") for key in foes))
    return Select(f"foe.token.{npc.id}", voice.say("gm.column.target"), chosen, options)


def ward_field(window: WindowContext, whose: str, ward: str | None, near: Fighter, guard: str | None) -> Select:
    voice, fighters = window.voice, window.encounter.fighters
    others = (each for each in fighters.values() if each.id != guard)
    nearest = sorted(
        others, key=lambda each: (each.id != ward, each.side != near.side, near.place.distance(each.place))
    )
    wards = sorted((voice.name(each.id), each.id) for each in nearest[:MOST_WARDS])
    options = ((None, voice.say("npcs.its_post"), ""), *((key, name, "") for name, key in wards))
    return Select(f"ward.{whose}", voice.say("npcs.column.ward"), ward if ward in fighters else None, options)


def parry_field(window: WindowContext, whose: str, given: Orders, above: Orders) -> Number:
    voice = window.voice
    usual = voice.say("simulator.own_parry") if above.parry_share is None else voice.number(above.parry_share)
    return Number(f"parry_share.{whose}", voice.say("npcs.column.parry"), given.parry_share, 0, 100, placeholder=usual)


def read_changes(intent: GiveOrders, values: Values, encounter: Encounter) -> list[OrdersChange]:
    """Return what a macro's intent and a form's values ask for. Raises `BadData`."""
    asked: dict[tuple[str, str], dict[str, Any]] = {("token", key): dict(intent.orders) for key in intent.tokens}
    if intent.side is not None:
        asked["side", intent.side] = dict(intent.orders)
    for name, value in values.items():
        field, _, whose = name.partition(".")
        kind, _, key = whose.partition(".")
        asked.setdefault((kind, key), {})[field] = value
    return [read_change(kind, key, fields, encounter) for (kind, key), fields in asked.items()]


def read_change(kind: str, key: str, fields: dict[str, Any], encounter: Encounter) -> OrdersChange:
    given, fighters = convert(fields, GivenOrders), encounter.fighters
    token, side = (None, key) if kind == "side" else (key, None)
    for field, named in (("tokens", token), ("ward", given.ward), ("foe", given.foe)):
        if named is not None and named not in fighters:
            raise unknown("fighter", named, fighters, field)
    if side is not None:
        if side not in (sides := {each.side for each in fighters.values()}):
            raise unknown("side", side, sides, "side")
        if given.tactic == "by_hand" or given.this_turn:
            raise BadData("side", "only a token can be skipped, or played by hand")
    return OrdersChange(token, side, given, frozenset(fields))


def with_change(orders: StandingOrders, change: OrdersChange, encounter: Encounter) -> StandingOrders:
    """Return the orders with a change made. A token that is told to guard has its place for a post."""
    fields = {name: getattr(change.given, name) for name in change.fields.intersection(Orders.__struct_fields__)}
    if (token := change.token) is None:
        return replace(orders, sides=amended(orders.sides, change.side or "", fields))
    by_hand, tactic = orders.by_hand, change.given.tactic
    if tactic == "by_hand":
        by_hand, fields["tactic"] = by_hand | {token}, None
    elif "tactic" in fields:
        by_hand -= {token}
        fields["post"] = encounter.fighters[token].place.point if tactic == "guard" else None
    return replace(orders, tokens=amended(orders.tokens, token, fields), by_hand=by_hand)


def amended(given: dict[str, Orders], key: str, fields: dict[str, Any]) -> dict[str, Orders]:
    new = given | {key: replace(given.get(key, Orders()), **fields)}
    return {each: orders for each, orders in new.items() if orders != Orders()}

"""The GM's window on the simulator: who takes part and how, and what came of it."""

from collections.abc import Iterator
from typing import get_args

from bridge.protocol.description import Box, Button, Check, Form, Meter, Node, Number, Select, Table, Text, Values, View
from bridge.protocol.intents import Simulate
from bridge.simulator import words
from bridge.simulator.in_play import FIGHTS, MOST_SECONDS, SimulationRun
from bridge.tactics.orders import Orders, Tactic, usual_tactic
from bridge.views.context import WindowContext
from bridge.views.intents import carry
from bridge.views.words import by_side
from rules_core import BadData, Encounter, Fighter
from rules_core.book.reading import convert


def simulation(window: WindowContext, last: SimulationRun | None, running: bool, failed: bool) -> View:
    voice = window.voice
    men = [fighter for fighter in window.fighters() if not fighter.sheet.mere_mount]
    rows = by_side(voice, men, lambda fighter: (*orders_row(window, fighter, last), *risks(window, fighter, last)))
    head = words.columns(voice, "fighter", "tactic", "parry_share", *(("death", "down") if last else ()))
    label = voice.say("simulator.running" if running else "simulator.run")
    run = Button("simulate", label, None if running else carry(Simulate()), primary=True)
    lead = Text(voice.say("simulator.failed"), "bad") if failed else Text(voice.say("simulator.about"), "quiet")
    form = Form("simulation", (Table(head, rows), Box((run,), "footer")))
    return View(voice.say("simulator.title"), (*(results(window, last) if last else (lead,)), form), width=720)


def orders_row(window: WindowContext, fighter: Fighter, last: SimulationRun | None) -> tuple[Node, ...]:
    """Build the row of one fighter's orders.

    As in the last run. Bystanders, and those already out of the fight, start unticked.
    """
    voice, key = window.voice, fighter.id
    known = last is not None and key in last.encounter.fighters
    given = last.orders.get(key) if last else None
    joins = given is not None if known else fighter.side != "neutral" and not fighter.out
    given = given or Orders()
    usual = voice.term("tactic", usual_tactic(fighter, window.rulebook))
    others = ((each, voice.term("tactic", each), "") for each in get_args(Tactic))
    tactic, share = words.columns(voice, "tactic", "parry_share")
    placeholder = voice.say("simulator.own_parry")
    return (
        Check(f"joins.{key}", voice.name(key), joins),
        Select(
            f"tactic.{key}", tactic, given.tactic, ((None, voice.say("simulator.usual", tactic=usual), ""), *others)
        ),
        Number(f"parry_share.{key}", share, given.parry_share, 0, 100, placeholder=placeholder),
    )


def risks(window: WindowContext, fighter: Fighter, last: SimulationRun | None) -> Iterator[Node]:
    if last is None:
        return
    forecast = last.forecast
    for count in (forecast.dead[fighter.id], forecast.down[fighter.id]):
        share = words.percent(window.voice, forecast.share(count))
        meter = Meter("", count, forecast.fights, share, "bad" if count * 2 >= forecast.fights else "plain")
        yield meter if fighter.id in last.orders else Text("")


def results(window: WindowContext, last: SimulationRun) -> Iterator[Node]:
    voice, forecast = window.voice, last.forecast

    def meter(label: str, count: int, most: int) -> Meter:
        return Meter(label, count, most, words.percent(voice, forecast.share(count)))

    yield Text(words.summary(voice, forecast), "strong")
    if forecast.fights < FIGHTS:
        yield Text(voice.say("simulator.cut_short", seconds=MOST_SECONDS), "quiet")
    if last.encounter != window.encounter:
        yield Text(voice.say("simulator.stale"), "warning")
    if forecast.ruled:
        yield Text(words.caveat(voice, forecast), "warning")
    sides = tuple(
        (Text(name, "strong"), meter("", count, forecast.fights), Text(words.between(voice, forecast, count), "quiet"))
        for name, count in words.outcomes(voice, forecast)
    )
    yield Table(words.columns(voice, "side", "wins", "interval"), sides)
    bars = words.bars(forecast, most=12)
    tallest = max(count for _, count in bars)
    rounds = tuple(meter(span, count, tallest) for span, count in bars)
    yield Box(rounds, "histogram", title=voice.term("simulator.column", "rounds"))


def read_orders(values: Values, encounter: Encounter) -> dict[str, Orders]:
    """Return the orders of those ticked. Raises `BadData`."""
    orders = {}
    for key, fighter in encounter.fighters.items():
        if values.get(f"joins.{key}") and not fighter.sheet.mere_mount:
            try:
                orders[key] = convert({name: values.get(f"{name}.{key}") for name in Orders.__struct_fields__}, Orders)
            except BadData as error:
                raise error.within(fighter.name or key) from None
    return orders

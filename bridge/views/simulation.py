"""The GM's window on the simulator: who takes part and how, and what came of it."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from bridge.pausing import give_way, giving_way
from bridge.protocol.description import Box, Button, Check, Form, Meter, Node, Number, Select, Table, Text, Values, View
from bridge.protocol.intents import Simulate
from bridge.simulator import words
from bridge.simulator.forecast import Forecast
from bridge.simulator.hindered import Hindered
from bridge.simulator.in_play import FIGHTS, MOST_SECONDS, Foresight, Lineup
from bridge.tactics.orders import Orders, Tactic, usual_tactic
from bridge.tactics.standing_orders import StandingOrders
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.intents import carry
from bridge.views.job_status import JobState, job_status
from bridge.views.paging import page_of_fighters
from bridge.views.words import by_side
from bridge.visibility import Viewer
from rules_core import BadData, Encounter, Fighter
from rules_core.book.reading import convert

SIMULATION = "simulation"  # the window's name


def simulation(window: WindowContext, state: JobState, last: Lineup | None, seen: Foresight | None) -> View:
    """`last` is who took part in the last run, and `seen` what it has found so far."""
    voice, running = window.voice, state == "running"
    doing = voice.say("simulator.running")
    label = doing if running else voice.say("simulator.run")
    run = Button("simulate", label, None if running else carry(Simulate()), primary=True)
    table, carried = orders_table(window, SIMULATION, last, seen.forecast if seen else None)
    form = Form(SIMULATION, (*table, Box((run,), "footer")), carried=carried)
    shown = results(window, state, last, seen) if last and seen else (Text(voice.say("simulator.about"), "quiet"),)
    return View(voice.say("simulator.title"), (*job_status(voice, SIMULATION, state, doing), *shown, form), width=720)


def orders_table(
    window: WindowContext, form: str, last: Lineup | None, forecast: Forecast | None = None
) -> tuple[tuple[Node, ...], Values]:
    """Build the table of who takes part and how. With a forecast, it shows each one's risks.

    The second value is what the `form` must carry, for those on other pages.
    """

    def row(fighter: Fighter) -> tuple[Node, ...]:
        return *orders_row(window, fighter, last), *(
            risks(window, fighter, last, forecast) if last and forecast else ()
        )

    men = [fighter for fighter in giving_way(window.fighters()) if not fighter.sheet.mere_mount]
    head = words.columns(window.voice, "fighter", "tactic", "parry_share", *(("death", "down") if forecast else ()))
    page, draft = page_of_fighters(window, "lineup", men), window.draft(form)
    shown, carried = {each.id for each in page.items}, Values()
    for fighter in (each for each in men if each.id not in shown):
        joins, given = usual_part(window, fighter, last)
        for field, usual in (("joins", joins), ("tactic", given.tactic), ("parry_share", given.parry_share)):
            if (value := draft.get(name := f"{field}.{fighter.id}", usual)) is not None:
                carried[name] = value
    note = (Text(window.voice.say("simulator.all_pages"), "quiet"),) if carried else ()
    return (*page.controls, *note, Table(head, by_side(window.voice, page.items, row))), carried


def usual_part(window: WindowContext, fighter: Fighter, last: Lineup | None) -> tuple[bool, Orders]:
    """Return whether a fighter takes part, and with what orders, until the GM says otherwise.

    As at the table, or as in the last run if those have not changed since.
    Bystanders, and those already out of the fight, start unticked.
    """
    give_way()
    key = fighter.id
    known = last is not None and key in last.encounter.fighters
    given = last.orders.get(key) if last else None
    joins = given is not None if known else fighter.side != "neutral" and not fighter.out
    standing = window.orders.of(fighter, window.encounter)
    if not (given and last and last.standing.of(fighter, window.encounter) == standing):
        given = standing
    return joins, given


def orders_row(window: WindowContext, fighter: Fighter, last: Lineup | None) -> tuple[Node, ...]:
    voice, key, (joins, given) = window.voice, fighter.id, usual_part(window, fighter, last)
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


def risks(window: WindowContext, fighter: Fighter, last: Lineup, forecast: Forecast) -> Iterator[Node]:
    for count in (forecast.dead[fighter.id], forecast.down[fighter.id]):
        share = words.percent(window.voice, forecast.share(count))
        meter = Meter("", count, forecast.fights, share, "bad" if count * 2 >= forecast.fights else "plain")
        yield meter if fighter.id in last.orders else Text("")


def voice_for(window: WindowContext, last: Lineup) -> Speaker:
    """Return a speaker who can still name those who have left since the run."""
    return window.voice.to(Viewer.as_gm(window.encounter, last.encounter))


def warnings(window: WindowContext, last: Lineup, hindered: list[Hindered]) -> Iterator[Node]:
    if last.encounter != window.encounter:
        yield Text(window.voice.say("simulator.stale"), "warning")
    voice = voice_for(window, last)
    yield from (Text(words.hindered(voice, each), "bad" if each.harmless else "warning") for each in hindered)


def results(window: WindowContext, state: JobState, last: Lineup, seen: Foresight) -> Iterator[Node]:
    voice, forecast = window.voice, seen.forecast

    def meter(label: str, count: int, most: int) -> Meter:
        return Meter(label, count, most, words.percent(voice, forecast.share(count)))

    yield Text(words.summary(voice, forecast), "strong")
    if state == "done" and forecast.fights < FIGHTS:
        yield Text(voice.say("simulator.cut_short", seconds=MOST_SECONDS), "quiet")
    yield from warnings(window, last, seen.hindered)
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


def read_orders(values: Values, encounter: Encounter, standing: StandingOrders) -> dict[str, Orders]:
    """Return the orders of those ticked: the form's over the standing ones. Raises `BadData`."""
    absent = (key for key, each in encounter.fighters.items() if not values.get(f"joins.{each.rider or key}"))
    present, orders = encounter.with_fighters(dict.fromkeys(absent)), {}
    for key, fighter in present.fighters.items():
        if not fighter.sheet.mere_mount:
            try:
                given = convert({name: values.get(f"{name}.{key}") for name in ("tactic", "parry_share")}, Orders)
            except BadData as error:
                raise error.within(fighter.name or key) from None
            orders[key] = replace(standing.of(fighter, present), tactic=given.tactic, parry_share=given.parry_share)
    return orders

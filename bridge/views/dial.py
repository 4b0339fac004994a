"""The GM's window on the dial: the party and the risk, the strongest opposition under it, and the chart."""

from collections import Counter
from collections.abc import Callable, Iterator

from bridge.pausing import giving_way
from bridge.protocol.description import (
    Box,
    Button,
    Curve,
    Fold,
    Form,
    Node,
    Plot,
    PlotPoint,
    Select,
    Table,
    Text,
    TextField,
    View,
)
from bridge.protocol.intents import TurnDial
from bridge.simulator import dial_words, words
from bridge.simulator.dial import CHARTED, Findings, Trial
from bridge.simulator.dial_settings import USUAL_RISK
from bridge.simulator.forecast import interval
from bridge.simulator.in_play import Lineup
from bridge.simulator.running import sides_of
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.intents import carry
from bridge.views.job_status import JobState, job_status
from bridge.views.simulation import orders_table, voice_for, warnings

DIAL = "dial"  # the window's name


def dial(
    window: WindowContext, state: JobState, asked: tuple[Lineup, str, float] | None, found: Findings | None
) -> View:
    """`asked` is what the last run was given: who took part, the party and the risk."""
    voice, running = window.voice, state == "running"
    lineup, party, risk = asked or (None, players_side(window), None)
    sides = sorted(sides_of(window.encounter))
    if not sides:
        return View(voice.say("dial.title"), (Text(voice.say("simulator.one_side"), "quiet"),), width=720)
    choices = tuple((side, voice.term("side", side), "") for side in sides)
    settings = (
        Select("party", voice.say("dial.party"), party if party in sides else sides[0], choices),
        TextField("risk", voice.say("dial.risk"), voice.number(round(100 * risk, 6)) if risk else USUAL_RISK),
        Button("turn", voice.say("dial.run"), None if running else carry(TurnDial()), primary=True),
    )
    doing = dial_words.progress(voice, found) if found else voice.term("dial.stage", "searching")
    table, carried = orders_table(window, DIAL, lineup)
    form = Form(DIAL, (Box(settings, "row"), Fold("lineup", voice.say("dial.lineup"), table)), carried=carried)
    shown = results(window, lineup, found) if lineup and found else (Text(voice.say("dial.about"), "quiet"),)
    return View(voice.say("dial.title"), (form, *job_status(voice, DIAL, state, doing), *shown), width=720)


def players_side(window: WindowContext) -> str:
    sides = Counter(each.side for each in giving_way(window.fighters()) if each.id in window.viewer.players)
    return max(sides, key=sides.__getitem__, default="friendly")


def results(window: WindowContext, lineup: Lineup, found: Findings) -> Iterator[Node]:
    voice = voice_for(window, lineup)
    yield Text(dial_words.verdict(voice, found), "strong" if found.settled else "quiet")
    yield from map(Text, dial_words.grounds(voice, found))
    yield from warnings(window, lineup, found.hindered)
    wins, deaths = words.columns(voice, "party_wins", "a_death")
    plots = (
        plot(voice, found, wins, lambda trial: trial.wins),
        plot(voice, found, deaths, lambda trial: trial.deaths, found.risk),
    )
    yield Box(plots, "row")
    yield Text(voice.say("dial.window_key"), "quiet")
    rows = tuple(
        tuple(map(Text, (
            dial_words.troops(voice, found, key.foes),
            voice.signed(key.bonus),
            *(dial_words.chance(voice, count, trial.fights) for count in (trial.wins, trial.deaths)),
            voice.number(trial.fights),
        )))
        for key, trial in sorted(found.trials.items())
    )  # fmt: skip
    head = words.columns(voice, "foes", "bonus", "party_wins", "a_death", "fights")
    yield Fold("figures", voice.say("dial.figures"), (Table(head, rows),))


def plot(
    voice: Speaker, found: Findings, label: str, count: Callable[[Trial], int], limit: float | None = None
) -> Plot:
    def point(trial: Trial) -> PlotPoint:
        chance = dial_words.chance(voice, count(trial), trial.fights)
        hint = f"{dial_words.opposition(voice, found, trial.opposition)}\n{chance}"
        return PlotPoint(
            trial.opposition.foes, count(trial) / trial.fights, *interval(count(trial), trial.fights), hint
        )

    lines = found.lines()
    curves = tuple(Curve(dial_words.skill(voice, bonus), tuple(map(point, lines.get(bonus, ())))) for bonus in CHARTED)
    ticks = tuple((quarter / 4, words.percent(voice, quarter / 4)) for quarter in range(5))
    chosen = point(found.answer) if found.answer else None
    return Plot(label, voice.term("simulator.column", "foes"), ticks, curves, limit, chosen)

"""What `estoc simulate` prints: tables, or its public JSON."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.table import Column, Table

from bridge.cards.terminal import text
from bridge.scenario.forecast import refusal_json, refusal_note
from bridge.simulator import words
from bridge.simulator.forecast import Forecast
from bridge.simulator.hindered import Hindered
from bridge.simulator.scenarios import Rehearsal, hindered_in, tactics_of
from bridge.text import Speaker

BAR = 30  # characters


def as_json(rehearsal: Rehearsal, forecast: Forecast, stopped: bool, voice: Speaker) -> dict[str, Any]:
    share = forecast.share
    return {
        "fights": forecast.fights,
        "seed": rehearsal.seed,
        "wins": forecast.wins,
        "draws": forecast.draws,
        "intervals": {side: [round(end, 4) for end in forecast.interval(wins)] for side, wins in forecast.wins.items()},
        "median_rounds": forecast.median_rounds,
        "rounds": {str(number): count for number, count in sorted(forecast.rounds.items())},
        "gm_ruling": share(forecast.ruled),
        "fighters": {
            key: {"tactic": tactic, "death": share(forecast.dead[key]), "out": share(forecast.down[key])}
            for key, tactic in tactics_of(rehearsal).items()
        },
        "refused": list(map(refusal_json, rehearsal.refused)),
        "hindered": hindered_json(hindered_in(rehearsal), voice),
        "stopped": stopped,
    }


def hindered_json(hindered: list[Hindered], voice: Speaker) -> dict[str, Any]:
    return {
        each.id: {
            "harmless": each.harmless,
            "causes": list(dict.fromkeys(hindrance.cause for hindrance in each.hindrances)),
            "text": words.hindered(voice, each),
        }
        for each in hindered
    }


def as_tables(rehearsal: Rehearsal, forecast: Forecast, voice: Speaker) -> Iterator[RenderableType]:
    def percent(count: int) -> str:
        return words.percent(voice, forecast.share(count))

    yield text(f"{words.summary(voice, forecast)} ({voice.say('simulator.seed', seed=str(rehearsal.seed))})", "bold")
    if steps := rehearsal.scenario.steps:
        yield text(voice.say("simulator.opening", steps=len(steps)))
    yield from (refusal_note("simulator.refused", played, voice) for played in rehearsal.refused)
    yield from (text(words.hindered(voice, each), "yellow") for each in hindered_in(rehearsal))
    sides = [
        (name, percent(count), words.between(voice, forecast, count), bar(count, forecast.fights))
        for name, count in words.outcomes(voice, forecast)
    ]
    yield from table((*words.columns(voice, "side", "wins", "interval"), ""), sides, right=(1, 2))
    fighters = [
        (
            voice.name(key),
            voice.term("side", rehearsal.cast.fighters[key].side),
            voice.term("tactic", tactic) if tactic else "",
            percent(forecast.dead[key]),
            percent(forecast.down[key]),
        )
        for key, tactic in tactics_of(rehearsal).items()
    ]
    yield from table(words.columns(voice, "fighter", "side", "tactic", "death", "down"), fighters, right=(3, 4))
    spans = words.bars(forecast, most=12)
    rounds = [(span, percent(count), bar(count, max(count for _, count in spans))) for span, count in spans]
    yield from table((*words.columns(voice, "rounds", "fights"), ""), rounds, right=(0, 1))
    if forecast.ruled:
        yield from ("", text(words.caveat(voice, forecast), "yellow"))


def bar(count: int, most: int) -> str:
    return "█" * round(BAR * count / most)


def table(head: tuple[str, ...], rows: list[Any], right: tuple[int, ...]) -> Iterator[RenderableType]:
    columns = (Column(title, justify="right" if index in right else "left") for index, title in enumerate(head))
    drawn = Table(*columns, box=None, pad_edge=False, header_style="underline")
    for row in rows:
        drawn.add_row(*map(text, row))
    yield from ("", drawn)

"""A forecast's figures, as the terminal and the GM's window both put them."""

from bridge.simulator.forecast import Forecast
from bridge.text import Speaker


def percent(voice: Speaker, share: float) -> str:
    return voice.say("window.percent", value=round(100 * share, 1))


def between(voice: Speaker, forecast: Forecast, count: int) -> str:
    low, high = forecast.interval(count)
    return voice.say("simulator.between", low=percent(voice, low), high=percent(voice, high))


def columns(voice: Speaker, *names: str) -> tuple[str, ...]:
    return tuple(voice.term("simulator.column", name) for name in names)


def summary(voice: Speaker, forecast: Forecast) -> str:
    return voice.say("simulator.summary", fights=forecast.fights, rounds=forecast.median_rounds)


def outcomes(voice: Speaker, forecast: Forecast) -> list[tuple[str, int]]:
    """Each side's wins, then the draws."""
    wins = [(voice.term("side", side), count) for side, count in forecast.wins.items()]
    return [*wins, (voice.say("simulator.draw"), forecast.draws)]


def bars(forecast: Forecast, most: int) -> list[tuple[str, int]]:
    return [(str(low) if low == high else f"{low}–{high}", count) for low, high, count in forecast.histogram(most)]


def caveat(voice: Speaker, forecast: Forecast) -> str:
    return voice.say("simulator.gm_ruling", share=percent(voice, forecast.share(forecast.ruled)))

"""A forecast's figures, as the terminal and the GM's window both put them."""

from msgspec.structs import replace

from bridge.simulator.forecast import Forecast
from bridge.simulator.hindered import FailedMeans, Hindered
from bridge.text import Speaker


def percent(voice: Speaker, share: float) -> str:
    return voice.say("window.percent", value=round(100 * share, 1))


def between(voice: Speaker, forecast: Forecast, count: int) -> str:
    return span(voice, *forecast.interval(count))


def span(voice: Speaker, low: float, high: float) -> str:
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


def progress(voice: Speaker, forecast: Forecast) -> str:
    """Return the forecast so far, in a line."""
    sides = (f"{voice.term('side', side)} {between(voice, forecast, wins)}" for side, wins in forecast.wins.items())
    return " · ".join((voice.say("dial.so_far", fights=forecast.fights), *sides))


def hindered(voice: Speaker, fighter: Hindered) -> str:
    """Return who is hindered, and why. Means that fail for one cause are listed together."""
    by_cause: dict[str, dict[str, None]] = {}
    for each in fighter.hindrances:
        by_cause.setdefault(cause(voice, fighter, each), {})[means(voice, each)] = None
    causes = (voice.say("simulator.hindrance", means=", ".join(names), cause=why) for why, names in by_cause.items())
    key = "simulator.harmless" if fighter.harmless else "simulator.hindered"
    return voice.say(key, who=fighter.id, causes=" ".join(causes))


def means(voice: Speaker, hindrance: FailedMeans) -> str:
    item, natural, _ = hindrance.means
    return voice.gear(item) if item else voice.attack(natural) if natural else voice.say("simulator.bare_hands")


def cause(voice: Speaker, fighter: Hindered, hindrance: FailedMeans) -> str:
    if refusal := hindrance.refusal:
        return voice.refusal(replace(refusal, args={**refusal.args, "who": fighter.id}))
    return voice.term("simulator.cause", hindrance.cause)


def caveat(voice: Speaker, forecast: Forecast) -> str:
    return voice.say("simulator.gm_ruling", share=percent(voice, forecast.share(forecast.ruled)))

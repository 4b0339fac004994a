"""Odds, for those who may see them: under an action's button, and beside the parry slider."""

from collections.abc import Iterable, Iterator

from bridge.protocol.description import Chart, Figures, Node, Series, Shares, Tone
from bridge.text import Speaker
from bridge.views.context import WindowContext
from rules_core import Entry
from rules_core.actions.stance import TakeStance
from rules_core.odds import Odds, odds, parry_chart

TONES: dict[str, Tone] = {"success": "good", "hit": "warning", "critical": "good"}
NEVER = 1e-12


def chances_of(window: WindowContext, entry: Entry) -> Odds | None:
    return odds(window.encounter, entry, window.rulebook) if window.viewer.knows_odds and entry.plans else None


def headline_outcomes(chances: Odds) -> list[str]:
    """Return the outcomes to show first.

    Where a blow has an aim of its own, such as a shove's, its success matters more than its harm.
    """
    shares = chances.outcomes
    names = ("success", "out") if "success" in shares else ("hit", "critical", "out", "stray", "gm_ruling", "doubtful")
    return [name for name in names if name in shares and (name in TONES or shares[name] > NEVER)]


def in_brief(window: WindowContext, chances: Odds | None) -> Iterator[Node]:
    if chances and (names := headline_outcomes(chances)):
        voice, shares = window.voice, chances.outcomes
        parts: dict[str, float] = {name: shares[name] for name in ("success", "critical") if name in names}
        if "hit" in names:
            parts["hit"] = shares["hit"] - shares["critical"]
        yield Shares(tuple((voice.term("odds", name), round(share, 3), TONES[name]) for name, share in parts.items()))
        yield figures(voice, chances, names)


def in_full(window: WindowContext, chances: Odds | None, after_brief: bool) -> Iterator[Node]:
    if chances:
        shown = headline_outcomes(chances) if after_brief else []
        names = [name for name, share in chances.outcomes.items() if share > NEVER and name not in shown]
        yield figures(window.voice, chances, names, means=not shown)


def figures(voice: Speaker, chances: Odds, names: Iterable[str], means: bool = True) -> Figures:
    items = [
        (voice.term("odds", name), percent(voice, chances.outcomes[name]), TONES.get(name, "plain")) for name in names
    ]
    if means and chances.hits is not None:
        items.append((voice.say("panel.mean_hits"), voice.number(round(chances.hits, 1)), "plain"))
    if means and chances.percent is not None:
        items.append(
            (voice.say("panel.mean_percent"), voice.say("window.percent", value=round(chances.percent)), "plain")
        )
    return Figures(tuple(items))


def percent(voice: Speaker, share: float) -> str:
    """Format a chance. Only the impossible reads 0%, and only the certain 100%."""
    rounded = round(share * 100)
    if rounded == 0 and share > NEVER:
        return "<" + voice.say("window.percent", value=1)
    if rounded == 100 and share < 1 - NEVER:
        return ">" + voice.say("window.percent", value=99)
    return voice.say("window.percent", value=rounded)


def trade_chart(window: WindowContext, stance: TakeStance, foe: str) -> Iterator[Node]:
    """Harm dealt against harm taken, for each parry."""
    voice = window.voice
    if window.viewer.knows_odds and (
        trades := parry_chart(window.encounter, stance.by, foe, window.rulebook, stance.skill)
    ):
        dealt = tuple((trade.parry, round(trade.dealt, 1)) for trade in trades)
        taken = tuple((trade.parry, round(trade.taken, 1)) for trade in trades)
        series = Series(voice.say("stance.dealt"), dealt, "good"), Series(voice.say("stance.taken"), taken, "bad")
        yield Chart(voice.say("stance.chart"), series, follows="parry")

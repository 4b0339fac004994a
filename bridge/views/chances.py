"""Odds, for those who may see them: under an action's button, and beside the parry slider."""

from collections.abc import Iterable, Iterator

from bridge.text import Speaker
from bridge.views.description import Chart, Figures, Node, Series, Shares, Tone
from bridge.views.sight import Sight
from rules_core import Entry
from rules_core.actions.stance import Stance
from rules_core.odds import Odds, odds, parry_chart

# The outcomes that stand under the button. The others are in its fold.
CHIEF: dict[str, Tone] = {
    "success": "good", "hit": "warning", "critical": "good", "out": "plain", "unhorsed": "plain", "gm_ruling": "plain",
}  # fmt: skip
NEVER = 1e-12


def chances_of(sight: Sight, entry: Entry) -> Odds | None:
    return odds(sight.encounter, entry, sight.rulebook) if sight.shows_odds and entry.plans else None


def in_brief(sight: Sight, chances: Odds | None) -> Iterator[Node]:
    if chances is None:
        return
    voice, shares = sight.voice, chances.outcomes
    parts = {"success": shares["success"]} if "success" in shares else {}
    if not parts and "hit" in shares:
        parts = {"critical": shares["critical"], "hit": shares["hit"] - shares["critical"]}
    yield Shares(tuple((voice.term("odds", name), round(share, 3), CHIEF[name]) for name, share in parts.items()))
    yield figures(voice, chances, [name for name in CHIEF if name in parts or shares.get(name, 0) > NEVER])


def in_full(sight: Sight, chances: Odds | None, with_chief: bool) -> Iterator[Node]:
    if chances:
        names = [
            name for name, share in chances.outcomes.items() if share > NEVER and (with_chief or name not in CHIEF)
        ]
        yield figures(sight.voice, chances, names, means=with_chief)


def figures(voice: Speaker, chances: Odds, names: Iterable[str], means: bool = True) -> Figures:
    items = [
        (voice.term("odds", name), percent(voice, chances.outcomes[name]), CHIEF.get(name, "plain")) for name in names
    ]
    if means and chances.hits is not None:
        items.append((voice.say("panel.mean_hits"), voice.number(round(chances.hits, 1)), "plain"))
    if means and chances.percent is not None:
        items.append(
            (voice.say("panel.mean_percent"), voice.say("window.percent", value=round(chances.percent)), "plain")
        )
    return Figures(tuple(items))


def percent(voice: Speaker, share: float) -> str:
    """Only the impossible reads 0%, and only the certain 100%."""
    rounded = round(share * 100)
    if rounded == 0 and share > NEVER:
        return "<" + voice.say("window.percent", value=1)
    if rounded == 100 and share < 1 - NEVER:
        return ">" + voice.say("window.percent", value=99)
    return voice.say("window.percent", value=rounded)


def trade_chart(sight: Sight, stance: Stance, foe: str) -> Iterator[Node]:
    """Harm dealt against harm taken, for each parry."""
    voice = sight.voice
    if sight.shows_odds and (trades := parry_chart(sight.encounter, stance.by, foe, sight.rulebook, stance.skill)):
        dealt = tuple((trade.parry, round(trade.dealt, 1)) for trade in trades)
        taken = tuple((trade.parry, round(trade.taken, 1)) for trade in trades)
        series = Series(voice.say("stance.dealt"), dealt, "good"), Series(voice.say("stance.taken"), taken, "bad")
        yield Chart(voice.say("stance.chart"), series, follows="parry")

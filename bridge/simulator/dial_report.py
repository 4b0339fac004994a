"""What `estoc balance` prints: a verdict and a chart, or its public JSON."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from bridge.cards.terminal import text
from bridge.simulator import dial_words, words
from bridge.simulator.dial import Findings, Trial
from bridge.simulator.forecast import interval
from bridge.simulator.report import hindered_json, table
from bridge.text import Speaker

BAR = 16  # characters: two fit in 80 columns, in either language


def as_json(found: Findings, seed: int, voice: Speaker) -> dict[str, Any]:
    def described(trial: Trial) -> dict[str, Any]:
        return {
            "foes": trial.opposition.foes,
            "bonus": trial.opposition.bonus,
            "kinds": [
                {"name": dial_words.troop_name(voice, troop), "like": troop.members[0].id, "count": count}
                for troop, count in found.numbers[trial.opposition.foes]
            ],
            "fights": trial.fights,
            "win": round(trial.wins / trial.fights, 4),
            "win_interval": [round(end, 4) for end in interval(trial.wins, trial.fights)],
            "death": round(trial.risk, 4),
            "death_interval": [round(end, 4) for end in trial.risk_interval],
            "gm_ruling": round(trial.ruled / trial.fights, 4),
        }

    return {
        "side": found.party,
        "risk": found.risk,
        "seed": seed,
        "fights": found.fights,
        "stopped": found.stage != "done",
        "answer": found.answer and described(found.answer),
        "failed_checks": list(map(described, found.failed_checks)),
        "chart": [described(found.trials[key]) for key in sorted(found.trials)],
        "hindered": hindered_json(found.hindered, voice),
    }


def as_tables(found: Findings, seed: int, voice: Speaker) -> Iterator[RenderableType]:
    yield text(dial_words.verdict(voice, found), "bold")
    yield from map(text, dial_words.grounds(voice, found))
    yield from (text(words.hindered(voice, each), "yellow") for each in found.hindered)
    rows: list[tuple[str, ...]] = []
    for bonus, line in found.lines().items():
        rows += [("",) * 5] if rows else []
        rows += [
            (
                voice.signed(bonus) if trial is line[0] else "",
                str(trial.opposition.foes),
                bar(voice, trial.wins / trial.fights),
                bar(voice, trial.risk, mark=found.risk),
                voice.number(trial.fights),
            )
            for trial in line
        ]
    yield from table(words.columns(voice, "bonus", "foes", "party_wins", "a_death", "fights"), rows, right=(0, 1, 4))
    total = voice.say("dial.so_far", fights=found.fights)
    yield from ("", text(f"{voice.say('dial.terminal_key')} {total} ({voice.say('simulator.seed', seed=str(seed))})"))


def bar(voice: Speaker, share: float, mark: float | None = None) -> str:
    cells = "█" * round(BAR * share)
    cells = cells.ljust(BAR, "·")
    if mark is not None:
        at = round(BAR * mark)
        cells = f"{cells[:at]}|{cells[at:]}"
    return f"{words.percent(voice, round(share, 2)):>5} {cells}"

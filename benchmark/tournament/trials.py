"""The tournament's trials, each with the figure that it must reach."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from benchmark.tournament import matches
from benchmark.tournament.plain.tactician import Tactician
from bridge.scenario import parse_scenario
from bridge.simulator import Forecast
from bridge.simulator.bout import Tactics
from bridge.simulator.fighting import Setup, fight_out
from rules_core import Rulebook

SIDES = ("south", "north")


class TrialResult(NamedTuple):
    name: str
    fights: int
    result: str
    target: str
    met: bool

    def cells(self) -> tuple[str, ...]:
        return self.name, f"{self.fights:,}", self.result, self.target, "yes" if self.met else "NO"


def fought(text: str, fights: int, seed: int, tactics: Mapping[str, Tactics] | None = None) -> Forecast:
    scenario = parse_scenario(text, Rulebook.standard())
    orders = {key: entry.orders for key, entry in scenario.entries.items()}
    setup = Setup(scenario.rulebook, scenario.encounter, orders, (), seed, tactics or {})
    forecast = Forecast(dict.fromkeys(SIDES, 0))
    for number in range(fights):
        forecast.add(fight_out(setup, number))
    return forecast


def mirror_match(texts: list[str], fights: int, seed: int) -> tuple[int, int]:
    """Return the fights won against the plain tactics, and those fought. Each plays each side, on dice of its own."""
    games = [(text, *sides) for text in texts for sides in (SIDES, SIDES[::-1])]
    each = -(-fights // len(games))
    won = sum(
        fought(text, each, seed * len(games) + number, {plain: Tactician}).wins[ours]
        for number, (text, ours, plain) in enumerate(games)
    )
    return won, each * len(games)


def against_the_plain(fights: int, seed: int) -> Iterator[TrialResult]:
    shares, total = [], 0
    for name, texts in matches.MIRRORS.items():
        won, played = mirror_match(texts, fights, seed)
        shares.append(share := won / played)
        total += played
        yield TrialResult(
            f"Against the plain tactics: {name.lower()}", played, f"wins {share:.1%}", "45%", share >= 0.45
        )
    mean = sum(shares) / len(shares)
    yield TrialResult("The mean of those four", total, f"wins {mean:.1%}", "60%", mean >= 0.6)


def set_pieces(fights: int, seed: int) -> Iterator[TrialResult]:
    archers, knight = fought(matches.ARCHERS, fights, seed).wins.values()
    result = f"{archers / fights:.1%} to {knight / fights:.1%}"
    yield TrialResult("Three horse archers against a knight", fights, result, "more often", archers > knight)

    wall, loose = (fought(text, fights, seed).wins["south"] / fights for text in (matches.WALL, matches.LOOSE))
    result = f"{wall:.1%} in a wall, {loose:.1%} loose"
    yield TrialResult("Five spearmen against three lancers", 2 * fights, result, "15 points more", wall - loose >= 0.15)

    dead = sum(fought(matches.BRAWL, fights, seed).dead.values()) / (2 * len(matches.BRAWLERS.presets) * fights)
    yield TrialResult("A brawl under `subdue`", fights, f"{dead:.2%} die", "under 2%", dead < 0.02)

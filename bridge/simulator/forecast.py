"""What many fights come to."""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from statistics import NormalDist

from bridge.simulator.fighting import Ending

Z = NormalDist().inv_cdf(0.975)


def interval(count: int, fights: int) -> tuple[float, float]:
    """Return Wilson's 95% interval of a chance. It stays honest for what never or always happened."""
    middle = (count + Z * Z / 2) / (fights + Z * Z)
    half = Z * math.sqrt(count * (fights - count) / fights + Z * Z / 4) / (fights + Z * Z)
    return max(0, middle - half), min(1, middle + half)


@dataclass
class Forecast:
    """Counts of fights: `wins` by side, `dead` and `down` by fighter, `rounds` by their number."""

    wins: dict[str, int]
    fights: int = 0
    draws: int = 0
    ruled: int = 0
    dead: Counter[str] = field(default_factory=Counter)
    down: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)

    def add(self, ending: Ending) -> None:
        self.fights += 1
        if ending.winner is None:
            self.draws += 1
        else:
            self.wins[ending.winner] = self.wins.get(ending.winner, 0) + 1
        self.ruled += ending.ruled
        self.dead.update(ending.dead)
        self.down.update(ending.down)
        self.rounds[ending.rounds] += 1

    def share(self, count: int) -> float:
        return count / self.fights

    def interval(self, count: int) -> tuple[float, float]:
        return interval(count, self.fights)

    def rounds_for(self, share: float) -> int:
        """The round by which this share of the fights have ended."""
        numbers = sorted(self.rounds)
        ended = accumulate(self.rounds[number] for number in numbers)
        return next(number for number, count in zip(numbers, ended, strict=True) if count >= share * self.fights)

    @property
    def median_rounds(self) -> int:
        return self.rounds_for(0.5)

    def histogram(self, most_bars: int) -> list[tuple[int, int, int]]:
        """Bars of (first round, last round, fights). The last takes in the long tail."""
        first, last = min(self.rounds), max(self.rounds)
        width = math.ceil((self.rounds_for(0.95) - first + 1) / (most_bars - 1))
        starts = range(first, last + 1, width)[:most_bars]
        spans = [(start, last if start == starts[-1] else start + width - 1) for start in starts]
        return [(low, high, sum(self.rounds[number] for number in range(low, high + 1))) for low, high in spans]

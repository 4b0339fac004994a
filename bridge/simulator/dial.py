"""The dial: finds the strongest opposition under a risk of death, checks it, and charts the others.

It weighs two oppositions: the most foes that the risk allows at their own skill, with the highest bonus that it allows;
and one foe more, with the least penalty. The strongest is the one that comes closer to the risk.
Every choice rests on counts of fights, never on the clock, so a seed has one result.
"""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypeVar

from bridge.simulator.fighting import Ending
from bridge.simulator.forecast import interval
from bridge.simulator.hindered import Hindered, find_hindered
from bridge.simulator.muster import Muster, Opposition, Troop
from bridge.simulator.running import fought_by

T = TypeVar("T")
Searching: TypeAlias = Generator[None, None, T]  # yields whenever there is more to show

STEP, MOST_BONUS = 10, 50
BONUSES = range(STEP, MOST_BONUS + 1, STEP)
CHARTED = (0, -20, 20)  # bonuses
COLUMNS = 5
BATCH = 16  # fights between two decisions
CHART_FIGHTS = 32
LOST_CAUSE = 0.1  # a chance to win past which a line of the chart stops
DEATHS_TO_CHECK = 20  # a check is long enough to expect so many, at the risk named
SHORTEST_CHECK, LONGEST_CHECK = 100, 1000
FRESH = 1_000_000  # fights' numbers between one check's dice and the next's


@dataclass
class Trial:
    """The fights against one opposition: how many the party won, and in how many one of it died."""

    opposition: Opposition
    fights: int = 0
    wins: int = 0
    deaths: int = 0
    ruled: int = 0

    @property
    def risk(self) -> float:
        return self.deaths / self.fights

    @property
    def risk_interval(self) -> tuple[float, float]:
        return interval(self.deaths, self.fights)


@dataclass
class Findings:
    """What the dial knows so far. `numbers` gives the kinds that make up each number of foes that it has tried."""

    party: str
    risk: float
    given: int
    most: int
    hindered: list[Hindered]
    numbers: dict[int, list[tuple[Troop, int]]] = field(default_factory=dict)
    trials: dict[Opposition, Trial] = field(default_factory=dict)
    checks: list[Trial] = field(default_factory=list)  # those that have ended; only the last can have passed
    answer: Trial | None = None
    stage: Literal["searching", "checking", "charting", "done"] = "searching"
    fights: int = 0

    @property
    def settled(self) -> bool:
        """Whether it has its answer, or knows that there is none."""
        return self.stage in ("charting", "done")

    @property
    def failed_checks(self) -> list[Trial]:
        return self.checks[:-1] if self.answer else self.checks

    def lines(self) -> dict[int, list[Trial]]:
        """Return the chart: by bonus, the trials from the fewest foes to the most."""
        trials = [self.trials[key] for key in sorted(self.trials)]
        lines = {bonus: [each for each in trials if each.opposition.bonus == bonus] for bonus in sorted(CHARTED)}
        return {bonus: line for bonus, line in lines.items() if line}


def findings(muster: Muster, risk: float, workers: int) -> Generator[Findings, None, None]:
    """Yield the same findings again and again, as they grow."""
    hindered = find_hindered(muster.cast, muster.setup.orders, muster.setup.rulebook)
    found = Findings(muster.party, risk, muster.given, muster.most, hindered)
    with fought_by(min(workers, BATCH), muster.fight) as endings:
        for _ in Dial(muster, found, endings).turn():
            yield found


class Dial:
    """The search. It fills in `found`, with fights that `endings` plays."""

    def __init__(
        self, muster: Muster, found: Findings, endings: Callable[[Iterable[tuple[Opposition, int]]], Iterator[Ending]]
    ) -> None:
        self.muster, self.found, self.endings = muster, found, endings
        self.members = {each.id for each in muster.members}
        self.check_fights = min(LONGEST_CHECK, max(SHORTEST_CHECK, math.ceil(DEATHS_TO_CHECK / found.risk)))
        passing = (
            deaths for deaths in range(self.check_fights) if interval(deaths, self.check_fights)[1] <= found.risk
        )
        self.deaths_allowed = max(passing)
        self.share_allowed = self.deaths_allowed / self.check_fights

    def turn(self) -> Searching[None]:
        found = self.found
        while candidate := (yield from self.strongest()):
            found.stage = "checking"
            check = yield from self.check(candidate)
            found.checks.append(check)
            if check.fights == self.check_fights and check.deaths <= self.deaths_allowed:
                found.answer = check
                break
            found.stage = "searching"
        found.stage = "charting"
        yield from self.chart()
        found.stage = "done"
        yield

    def strongest(self) -> Searching[Opposition | None]:
        numbers = range(self.muster.fewest, self.muster.most + 1)
        raised = weakened = None
        if plain := (yield from self.last_safe([Opposition(foes, 0) for foes in numbers])):
            raised = (yield from self.last_safe([Opposition(plain.foes, bonus) for bonus in BONUSES])) or plain
        if (more := plain.foes + 1 if plain else numbers[0]) in numbers:
            weakened = yield from self.last_safe([Opposition(more, -bonus) for bonus in reversed(BONUSES)])
        return max(filter(None, (raised, weakened)), key=lambda each: self.found.trials[each].risk, default=None)

    def last_safe(self, ladder: Sequence[Opposition]) -> Searching[Opposition | None]:
        """Return the last that seems safe, of ever stronger ones. It starts low, where fights are quick."""
        safe, unsafe = 0, len(ladder)
        while safe < unsafe:
            rung = min(max(0, 2 * safe - 1), (safe + unsafe) // 2)
            if (yield from self.seems_safe(ladder[rung])):
                safe = rung + 1
            else:
                unsafe = rung
        return ladder[safe - 1] if safe else None

    def seems_safe(self, opposition: Opposition) -> Searching[bool]:
        """Whether it is likely to pass a check. Only a close call gets many fights."""
        failed = (check.opposition for check in self.found.checks)
        if any(opposition.foes >= foes and opposition.bonus >= bonus for foes, bonus in failed):
            return False
        trial = self.found.trials.get(opposition) or Trial(opposition)
        while trial.fights < self.check_fights / 2 and not self.is_clear(trial):
            yield from self.explore(trial)
        return trial.risk <= self.share_allowed

    def is_clear(self, trial: Trial) -> bool:
        if not trial.fights:
            return False
        low, high = trial.risk_interval
        return low > self.share_allowed or high <= self.found.risk

    def check(self, opposition: Opposition) -> Searching[Trial]:
        """Fight it on dice that nothing else has used, until it has passed or can no longer pass."""
        trial, first = Trial(opposition), FRESH * (len(self.found.checks) + 1)
        while trial.fights < self.check_fights and trial.deaths <= self.deaths_allowed:
            yield from self.fight(trial, first, min(BATCH, self.check_fights - trial.fights))
        return trial

    def chart(self) -> Searching[None]:
        muster, answer = self.muster, self.found.answer
        top = min(muster.most, max(muster.given, len(muster.members) + 1, answer.opposition.foes + 2 if answer else 0))
        spread = {round(muster.fewest + (top - muster.fewest) * at / (COLUMNS - 1)) for at in range(COLUMNS)}
        for bonus in CHARTED:
            searched = {each.foes for each in self.found.trials if each.bonus == bonus}
            for foes in sorted(spread | searched | {muster.given}):
                trial = self.found.trials.get(Opposition(foes, bonus)) or Trial(Opposition(foes, bonus))
                while trial.fights < CHART_FIGHTS:
                    yield from self.explore(trial)
                if trial.wins < LOST_CAUSE * trial.fights:
                    break

    def explore(self, trial: Trial) -> Searching[None]:
        for _ in self.fight(trial, 0, BATCH):
            self.found.trials[trial.opposition] = trial
            yield

    def fight(self, trial: Trial, first: int, fights: int) -> Searching[None]:
        found, start = self.found, first + trial.fights
        found.numbers[trial.opposition.foes] = self.muster.numbers(trial.opposition.foes)
        for ending in self.endings((trial.opposition, number) for number in range(start, start + fights)):
            found.fights += 1
            trial.fights += 1
            trial.wins += ending.winner == found.party
            trial.deaths += not self.members.isdisjoint(ending.dead)
            trial.ruled += ending.ruled
            yield

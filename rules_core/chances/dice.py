"""DIE-1: the chances of open-ended dice, and of the results that their totals read as.

These dice have no highest total, but the chance of reaching a given one is a finite sum.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import TypeVar, cast

from rules_core.book.rulebook import Rulebook

T = TypeVar("T")

Ladder = list[tuple[int, T]]  # results from the highest totals down, each with the least total that gives it

BOTTOM, TOP = -(10**9), 10**9  # stand for no limit
THRESHOLDS = range(-1001, 1002)  # all those that a ruling or a table can set
UNREACHABLE = 5000  # less than one chance in 10**60
MOST_REMEMBERED = 1000


@cache
def upward(least: int, fumble_range: int = 0) -> float:
    """The chance that a roll open upward reaches `least`, with its first die above the fumble range."""
    if least <= 1:
        return max(0, 100 - fumble_range) / 100
    if least > UNREACHABLE:
        return 0.0
    plain = max(0, 96 - max(least, fumble_range + 1))
    return (plain + sum(upward(least - die) for die in range(max(96, fumble_range + 1), 101))) / 100


@cache
def upward_clear_of(fumble_range: int) -> Callable[[int], float]:
    """Return `upward` for one fumble range. A cache with one argument is the quicker, and a blow asks for each cell."""
    return cache(partial(upward, fumble_range=fumble_range))


@cache
def open_ended(least: int) -> float:
    """The chance that a roll open both ways reaches `least`."""
    return upward(least, 5) + sum(1 - upward(die - least + 1) for die in range(1, 6)) / 100


def ladder(read: Callable[[int], T], totals: range = THRESHOLDS) -> Ladder[T]:
    """A reading that does not change beyond these totals, as its runs of equal results."""
    rungs = [(min(run), result) for result, run in groupby(reversed(totals), read)]
    return [*rungs[:-1], (BOTTOM, rungs[-1][1])]


def climb(rungs: Ladder[T], modifier: int, die: Callable[[int], float] = open_ended) -> Iterator[tuple[T, float]]:
    """Yield each rung's result, and its chance."""
    above = 0.0
    for least, result in rungs:
        reached = die(least - modifier)
        yield result, reached - above
        above = reached


def remembered(rules: Rulebook, key: Hashable, work_out: Callable[[], T]) -> T:
    """Cache a result. This is for what depends on the rulebook and the key alone, and so on no modifier.

    What has gone longest unused is forgotten first.
    """
    memo = rules.memo
    if (found := memo.pop(key, None)) is None:
        found = work_out()
        while len(memo) >= MOST_REMEMBERED:
            del memo[next(iter(memo))]
    memo[key] = found
    return cast(T, found)

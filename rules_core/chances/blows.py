"""ATK-1: all the ways in which a blow can land, and what one or two blows come to."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise, repeat
from operator import mul, sub

from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import Cell
from rules_core.chances.dice import TOP, Ladder, ladder, remembered, upward, upward_clear_of
from rules_core.chances.injuries import FUMBLE, MISS, Injury, Marks, injury, manner
from rules_core.chapters.wounds import pieces
from rules_core.fight import Fight
from rules_core.plans import Blow

ENDS_THE_ATTACK = frozenset({"fumble", "dead"})  # no second blow follows these
FALL = Injury.certain("fall")
OFF_THE_TABLE = (FUMBLE, Injury.certain("clean_parry"), MISS, FALL)


class Cells:
    """An attack table's column as one blow reads it: each run of equal cells, from the top, then `OFF_THE_TABLE`."""

    def __init__(self, rungs: Ladder[tuple[int, Injury]]) -> None:
        self.leasts = [least for least, _ in rungs]
        self.results = [result for _, result in rungs] + [(0, each) for each in OFF_THE_TABLE]
        self.mean_hits = [hits + follows.hits for hits, follows in self.results]
        self.injuries = list(dict.fromkeys(follows for _, follows in self.results))
        self.kinds = [self.injuries.index(follows) for _, follows in self.results]
        self._bearing: dict[Marks, list[float]] = {}

    def bearing(self, wanted: Marks) -> list[float]:
        """Return, for each of its few `injuries`, the chance of any of these marks."""
        if wanted not in self._bearing:
            self._bearing[wanted] = [each.bears(wanted) for each in self.injuries]
        return self._bearing[wanted]


class Spread:
    """One blow: the chance of each of its cells' results."""

    def __init__(self, cells: Cells, chances: list[float]) -> None:
        self.cells, self.chances = cells, chances

    @cached_property
    def weights(self) -> list[float]:
        """The chance of each of the cells' `injuries`."""
        weights = [0.0] * len(self.cells.injuries)
        for kind, chance in zip(self.cells.kinds, self.chances, strict=True):
            weights[kind] += chance
        return weights

    def bears(self, wanted: Marks) -> float:
        return sum(map(mul, self.weights, self.cells.bearing(wanted)), 0.0)


Aim = Callable[[int], Spread]  # a blow, for any bonus besides those of its plan


def worn_against(fight: Fight, blow: Blow) -> frozenset[str]:
    return frozenset() if blow.precise else pieces(fight, fight[blow.target])  # OPT-4


def cells_of(rules: Rulebook, blow: Blow, worn: frozenset[str]) -> Cells:
    def read(total: int) -> tuple[int, Injury]:
        cell = blow.outcome(rules, total)
        return cell.hits * (2 if blow.doubled else 1), injury(rules, blow, cell, worn)

    key = ("cells", blow.table, blow.armour, blow.cap.value, blow.doubled, manner(blow, worn))
    return remembered(rules, key, lambda: Cells(ladder(read, range(blow.cap.value + 1))))


def aim(fight: Fight, blow: Blow) -> Aim:
    cells, planned = cells_of(fight.rules, blow, worn_against(fight, blow)), blow.modifier

    def spread(bonus: int) -> Spread:
        modifier = planned + bonus
        reached = list(map(upward_clear_of(blow.fumble_range), map(sub, cells.leasts, repeat(modifier))))
        parried = clean_parry(fight.rules, blow, modifier) if blow.melee and blow.parry else 0.0
        # The table has counted clean parries among its misses.
        return Spread(cells, [*map(sub, reached, [0.0, *reached]), 1 - reached[-1], parried, -parried, 0.0])

    return spread


def certain(fight: Fight, blow: Blow, cell: Cell) -> Spread:
    """Return the spread of a blow that reads this cell whatever the dice."""
    follows = injury(fight.rules, blow, cell, worn_against(fight, blow))
    return Spread(Cells([(0, (cell.hits, follows))]), [1.0] + [0.0] * len(OFF_THE_TABLE))


def mixed(blows: Sequence[tuple[float, Spread]], otherwise: Injury) -> Spread:
    """Return the spread of one of these blows on the same cells, each with its chance; or else no blow, and one of
    `OFF_THE_TABLE`.
    """
    shares = [share for share, _ in blows]
    chances = [sum(map(mul, shares, each)) for each in zip(*(blow.chances for _, blow in blows), strict=True)]
    chances[OFF_THE_TABLE.index(otherwise) - len(OFF_THE_TABLE)] += 1 - sum(shares)
    return Spread(blows[0][1].cells, chances)


def clean_parry(rules: Rulebook, blow: Blow, modifier: int) -> float:
    """OPN-1: the chance of a total that misses, and would do harm with the parry added back."""
    misses, harms = remembered(rules, ("spans", blow.table, blow.armour, blow.cap.value), lambda: spans(rules, blow))
    chance = 0.0
    for first_miss, past_misses in misses:
        for first_harm, past_harms in harms:
            first, past = max(first_miss, first_harm - blow.parry), min(past_misses, past_harms - blow.parry)
            if first < past:
                chance += upward(first - modifier, blow.fumble_range) - upward(past - modifier, blow.fumble_range)
    return chance


def spans(rules: Rulebook, blow: Blow) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The runs of totals that miss, then those that harm: each by its first total and the one past its last."""

    def read(total: int) -> str:
        return "harm" if blow.outcome(rules, total).harms else "miss"

    rungs = [(TOP, ""), *ladder(read, range(blow.cap.value + 1))]
    runs = [(kind, first, past) for (past, _), (first, kind) in pairwise(rungs)]
    misses, harms = ([(first, past) for kind, first, past in runs if kind == wanted] for wanted in ("miss", "harm"))
    return misses, harms


def any_of(blows: Sequence[Spread], wanted: Marks) -> float:
    """The chance that these blows leave at least one of these marks."""
    first = blows[0].bears(wanted)
    if len(blows) == 1:
        return first
    return first + (1 - blows[0].bears(wanted | ENDS_THE_ATTACK)) * any_of(blows[1:], wanted)


def expected_hits(blows: Sequence[Spread]) -> float:
    first: float = sum(map(mul, blows[0].chances, blows[0].cells.mean_hits))
    if len(blows) == 1:
        return first
    return first + (1 - blows[0].bears(ENDS_THE_ATTACK)) * expected_hits(blows[1:])


def withstood(blows: Sequence[Spread], ends: Marks, hits_left: int) -> float:
    """The chance that the target keeps some of its hits, and bears none of the marks in `ends`."""
    total, cells = 0.0, blows[0].cells
    results = zip(blows[0].chances, cells.results, cells.kinds, strict=True)
    if len(blows) == 1:
        spared = [each.spares(ends) for each in cells.injuries]
        for chance, (hits, _), kind in results:
            if (margin := hits_left - hits) > 0:
                spares = spared[kind]
                total += chance * spares[margin - 1 if margin < len(spares) else -1]
        return total
    taken: dict[int, float] = defaultdict(float)
    for chance, (hits, follows), _ in results:
        if follows is FUMBLE:
            total += chance
            continue
        for (marks, more), further in follows.results.items():
            if hits + more < hits_left and marks.isdisjoint(ends):
                taken[hits + more] += chance * further
    return total + sum(chance * withstood(blows[1:], ends, hits_left - hits) for hits, chance in taken.items())

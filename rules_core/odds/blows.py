"""ATK-1: all the ways in which a blow can land, and what one or several blows come to."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from rules_core.book.rulebook import Rulebook
from rules_core.chapters.wounds import pieces
from rules_core.fight import Fight
from rules_core.odds.dice import TOP, Ladder, ladder, remembered, upward
from rules_core.odds.injuries import ENDS_THE_ATTACK, FUMBLE, MISS, Injury, Marks, injury, manner
from rules_core.plans import Blow

Spread = list[tuple[float, int, Injury]]  # each cell's chance and hits, and what follows from it

CLEAN_PARRY = Injury.certain("clean_parry")


def worn_against(fight: Fight, blow: Blow) -> frozenset[str]:
    return frozenset() if blow.precise else pieces(fight, fight[blow.target])  # OPT-4


def cells(rules: Rulebook, blow: Blow, worn: frozenset[str]) -> Ladder[tuple[int, Injury]]:
    """The column that the blow is read on, up to its cap."""

    def read(total: int) -> tuple[int, Injury]:
        cell = blow.outcome(rules, total)
        return cell.hits * (2 if blow.doubled else 1), injury(rules, blow, cell, worn)

    key = ("cells", blow.table, blow.armour, blow.cap.value, blow.doubled, manner(blow, worn))
    return remembered(rules, key, lambda: ladder(read, range(blow.cap.value + 1)))


def spread(fight: Fight, blow: Blow) -> Spread:
    modifier, fumble_range = blow.modifier, blow.fumble_range
    found: Spread = []
    above = 0.0
    for least, (hits, follows) in cells(fight.rules, blow, worn_against(fight, blow)):
        reached = upward(least - modifier, fumble_range)
        found.append((reached - above, hits, follows))
        above = reached
    found.append((min(100, fumble_range) / 100, 0, FUMBLE))
    if blow.melee and blow.parry:
        parried = clean_parry(fight.rules, blow)
        found += [(parried, 0, CLEAN_PARRY), (-parried, 0, MISS)]  # taken out of the plain misses
    return found


def clean_parry(rules: Rulebook, blow: Blow) -> float:
    """OPN-1: the chance of a total that misses, and would do harm with the parry added back."""
    misses, harms = remembered(rules, ("spans", blow.table, blow.armour, blow.cap.value), lambda: spans(rules, blow))
    chance, modifier = 0.0, blow.modifier
    for first_miss, past_misses in misses:
        for first_harm, past_harms in harms:
            first, past = max(first_miss, first_harm - blow.parry), min(past_misses, past_harms - blow.parry)
            if first < past:
                chance += upward(first - modifier, blow.fumble_range) - upward(past - modifier, blow.fumble_range)
    return chance


def spans(rules: Rulebook, blow: Blow) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The runs of totals that miss, then those that harm: each by its first total and the one past its last."""

    def read(total: int) -> str:
        cell = blow.outcome(rules, total)
        return "harm" if cell.harms else "other" if cell.fumble or cell.unreadable is not None else "miss"

    rungs = [(TOP, ""), *ladder(read, range(blow.cap.value + 1))]
    runs = [(kind, first, past) for (past, _), (first, kind) in pairwise(rungs)]
    misses, harms = ([(first, past) for kind, first, past in runs if kind == wanted] for wanted in ("miss", "harm"))
    return misses, harms


def scaled(blow: Spread, share: float) -> Spread:
    return [(chance * share, hits, follows) for chance, hits, follows in blow]


def expected_hits(blows: Sequence[Spread]) -> float:
    expected = 0.0
    for blow in reversed(blows):
        expected = sum([chance * (hits + follows.hits + follows.goes_on * expected) for chance, hits, follows in blow])
    return expected


def marks_of(blows: Sequence[Spread]) -> dict[Marks, float]:
    """The chances of the marks that these blows leave between them."""
    weights: dict[Injury, float] = defaultdict(float)
    for chance, _, follows in blows[0]:
        weights[follows] += chance
    first: dict[Marks, float] = defaultdict(float)
    for follows, weight in weights.items():
        for marks, chance in follows.marks.items():
            first[marks] += weight * chance
    if len(blows) == 1:
        return first
    later = marks_of(blows[1:])
    both: dict[Marks, float] = defaultdict(float)
    for marks, chance in first.items():
        for more, later_chance in (later if marks.isdisjoint(ENDS_THE_ATTACK) else MISS.marks).items():
            both[marks | more] += chance * later_chance
    return both


def withstood(blows: Sequence[Spread], ends: Marks, hits_left: int) -> float:
    """The chance that the target keeps some of its hits, and bears none of the marks in `ends`."""
    total = 0.0
    if len(blows) == 1:
        for chance, hits, follows in blows[0]:
            if hits < hits_left:
                spares = follows.spares(ends)
                total += chance * spares[min(hits_left - hits, len(spares)) - 1]
        return total
    taken: dict[int, float] = defaultdict(float)
    for chance, hits, follows in blows[0]:
        if follows is FUMBLE:
            total += chance * (hits_left > 0)
            continue
        for (marks, more), further in follows.results.items():
            if marks.isdisjoint(ends):
                taken[hits + more] += chance * further
    return total + sum(chance * withstood(blows[1:], ends, hits_left - hits) for hits, chance in taken.items())

"""ATK-4 to ATK-6: what the criticals of a cell can come to, once shifted."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from itertools import accumulate

from msgspec.structs import replace

from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import Cell, Critical, band
from rules_core.chances.dice import climb, ladder, remembered, upward
from rules_core.chapters.criticals import KNOWN_PIECES, Column, against, columns, lacks_table, outcome, raised
from rules_core.chapters.toughness import endured, lessened
from rules_core.plans import Blow

Marks = frozenset[str]  # the outcomes that come true together, and the letter of the cell's severity
Result = tuple[Marks, int]  # with the hits dealt


class Injury:
    """The chances of what follows from a cell, its own hits aside."""

    def __init__(self, results: Iterable[tuple[Result, float]]) -> None:
        self.results: dict[Result, float] = defaultdict(float)
        for result, chance in results:
            self.results[result] += chance
        self.hits = sum(hits * chance for (_, hits), chance in self.results.items())
        self._spares: dict[Marks, list[float]] = {}

    @staticmethod
    def certain(*marks: str) -> "Injury":
        return Injury([((frozenset(marks), 0), 1.0)])

    def then(self, other: "Injury") -> "Injury":
        return Injury(
            ((marks | more_marks, hits + more_hits), chance * more_chance)
            for (marks, hits), chance in self.results.items()
            for (more_marks, more_hits), more_chance in other.results.items()
        )

    def bears(self, wanted: Marks) -> float:
        """The chance of any of these marks."""
        return sum(chance for (marks, _), chance in self.results.items() if not marks.isdisjoint(wanted))

    def spares(self, ends: Marks) -> list[float]:
        """Return, for each number from 0, the chance of at most that many hits and none of these marks."""
        if ends not in self._spares:
            chances = [0.0] * (max(hits for _, hits in self.results) + 1)
            for (marks, hits), chance in self.results.items():
                chances[hits] += chance * marks.isdisjoint(ends)
            self._spares[ends] = list(accumulate(chances))
        return self._spares[ends]


MISS, FUMBLE = Injury.certain(), Injury.certain("fumble")
GRAZE, DOUBTFUL = Injury.certain("hit"), Injury.certain("doubtful")


def severity_mark(severity: str) -> str:
    return f"severity_{severity.lower()}"


def manner(blow: Blow, worn: frozenset[str]) -> tuple[object, ...]:
    """Return all that a blow's criticals depend on, besides the cell."""
    victim = blow.size, blow.reduction, blow.immune, blow.beast, worn
    return blow.imposed, blow.critical, blow.critical_bonus, blow.shift, blow.expertise, blow.precise, victim


def injury(rules: Rulebook, blow: Blow, cell: Cell, worn: frozenset[str]) -> Injury:
    if cell.unreadable is not None:
        suggested = injury(rules, blow, replace(cell, unreadable=None), worn)
        return remembered(rules, ("doubtful", suggested), lambda: suggested.then(DOUBTFUL))
    if not cell.severity:
        return GRAZE if cell.hits else MISS
    key = ("criticals", cell.severity, cell.critical, manner(blow, worn))
    return remembered(rules, key, lambda: criticals(rules, blow, cell, worn))


def criticals(rules: Rulebook, blow: Blow, cell: Cell, worn: frozenset[str]) -> Injury:
    rolled = [critical(blow, column, worn) for column in columns(rules, blow, cell)]
    marks = {"hit", cell.severity}  # a large creature does not feel every severity
    if rolled or lacks_table(rules, blow, cell):
        marks |= {"critical", severity_mark(cell.severity)} | (set() if rolled else {"gm_ruling"})
    return reduce(Injury.then, rolled, Injury.certain(*marks))


def critical(blow: Blow, column: Column, worn: frozenset[str]) -> Injury:
    bands = column.bands
    if column.open_ended:
        rungs = ladder(lambda roll: against(band(bands, roll), worn), range(1, bands[-1].upto + 2))
        entries = list(climb(rungs, 0, upward))
    else:
        rolls = (lessened(raised(die, blow.critical_bonus), column.penalty) for die in range(1, 101))
        entries = [(outcome(bands, roll, blow.shift, worn, blow.expertise, blow.immune), 0.01) for roll in rolls]
    return Injury((result_of(endured(entry, blow.immune), blow.precise), chance) for entry, chance in entries)


def result_of(entry: Critical, precise: bool) -> Result:
    """Return what a critical counts for.

    One that turns on an unknown piece of armour counts for nothing else; a doubtful one, as it is suggested.
    """
    if entry.armoured and not precise and entry.piece not in KNOWN_PIECES:
        return frozenset({"gm_ruling"}), 0
    marks = {
        "stun": entry.stun,
        "knock_down": entry.falls,
        "kill": entry.dies_in is not None,
        "dead": entry.dies_in == 0,
        "out": entry.dies_in == 0 or entry.unconscious,
        "gm_ruling": entry.needs_gm,
        "doubtful": entry.unreadable is not None,
    }
    return frozenset(mark for mark, holds in marks.items() if holds), entry.hits

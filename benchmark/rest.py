"""The row for rest: a year for 200 injured characters, against a day."""

from collections.abc import Iterator
from functools import partial
from itertools import repeat
from pathlib import Path

from benchmark.measure import Row, computed, medians, ms
from rules_core import Done, Encounter, Fighter, Place, Rulebook, SeededDice, read_action, resolve
from rules_core.state.wounds import Effect, Origin, Wounds

CHARACTERS = 200
SAMPLES = 30
WOUNDS = Wounds(60, tuple(Effect("injury", value=penalty, origin=Origin()) for penalty in (-10, -30, -60)))


def rows(folder: Path) -> Iterator[Row]:
    rules = Rulebook.standard()
    camp = Encounter.of(Fighter(f"man{n}", "franks", place=Place(2 * n, 0), wounds=WOUNDS) for n in range(CHARACTERS))

    def rest(days: int) -> None:
        outcome = resolve(camp, read_action({"do": "rest", "days": days}), SeededDice(0), rules)
        assert isinstance(outcome, Done)
        assert len(outcome.changed) == CHARACTERS

    year, day = medians(SAMPLES, *(map(computed, repeat(partial(rest, days))) for days in (365, 1)))
    yield Row(f"A year's rest for {CHARACTERS} characters", ms(year), f"a day's, {ms(day)}", year / day, "at most", 2)

"""The rows of the simulator."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmark.measure import Row, timed
from bridge.simulator import simulate
from bridge.simulator.matchups import swordsmen
from rules_core import Rulebook

DUELS = 10_000


def rows(folder: Path) -> Iterator[Row]:
    duels = partial(simulate, Rulebook.standard(), swordsmen(), fights=DUELS)
    two, one = (timed(partial(duels, workers=workers)) for workers in (2, 1))
    yield Row(f"{DUELS:,} simulated duels, two workers", "", "", two, "at most", 15, " s")
    yield Row("Two workers", f"{two:.3g} s", f"one worker, {one:.3g} s", one / two, "at least", 1.7, "× faster")

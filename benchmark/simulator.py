"""The rows of the simulator. Its floor is release 0.1.0, taken from the project's history."""

import subprocess
import sys
import tarfile
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path

from benchmark.measure import Row, timed
from bridge.simulator import simulate
from bridge.simulator.matchups import swordsmen
from rules_core import Rulebook

ROOT = Path(__file__).parents[1]
RELEASE = "533219a"  # the commit of 0.1.0
DUELS = 10_000
TURNS = 5

# Run with `-c`, it imports the packages of the folder that it is run in.
TIME_DUELS = """
import sys, time
from bridge.simulator import simulate
from bridge.simulator.matchups import swordsmen
from rules_core import Rulebook
book, start = Rulebook.standard(), time.process_time()
simulate(book, swordsmen(), fights=int(sys.argv[1]), seed=int(sys.argv[2]), workers=1)
print(time.process_time() - start)
"""


def unpack_release(folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE, "bridge", "rules_core"], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")


def seconds_in(folder: Path, seed: int) -> float:
    command = [sys.executable, "-c", TIME_DUELS, str(DUELS // TURNS), str(seed)]
    return float(subprocess.check_output(command, cwd=folder))


def rows(folder: Path) -> Iterator[Row]:
    unpack_release(folder)
    turns = [(seconds_in(ROOT, seed), seconds_in(folder, seed)) for seed in range(TURNS)]
    now, then = map(sum, zip(*turns, strict=True))
    yield Row(f"{DUELS:,} simulated duels", f"{now:.3g} s", f"release 0.1.0, {then:.3g} s", now / then, "at most", 2)
    duels = partial(simulate, Rulebook.standard(), swordsmen(), fights=DUELS)
    two, one = (timed(partial(duels, workers=workers)) for workers in (2, 1))
    yield Row("Two workers", f"{two:.3g} s", f"one worker, {one:.3g} s", one / two, "at least", 1.7, "× faster")

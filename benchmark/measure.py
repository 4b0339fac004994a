"""A row of the results, the way to time its two sides, and their place in the manual."""

import re
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

Timings = Iterator[float]  # each step does the work once, and gives its seconds
FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end -->)", re.DOTALL)


@dataclass(frozen=True)
class Row:
    """`result`, in `unit`, should be at most or at least `target`."""

    work: str
    took: str
    against: str
    result: float
    bound: Literal["at most", "at least"]
    target: float
    unit: str = "×"

    @property
    def met(self) -> bool:
        return self.result <= self.target if self.bound == "at most" else self.result >= self.target

    def cells(self) -> tuple[str, ...]:
        figures = f"{self.result:.3g}{self.unit}", f"{self.bound} {self.target:g}{self.unit}"
        return self.work, self.took, self.against, *figures, "yes" if self.met else "NO"


def timed(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def computed(work: Callable[[], object]) -> float:
    """For work that waits for nothing: its processor time, which leaves out other programs' turns."""
    return timed(work, time.thread_time)


def medians(count: int, *sides: Timings, turn: int = 1) -> list[float]:
    """The sides take turns, of so many samples, so that whatever else the machine does weighs on all alike."""
    samples: list[list[float]] = [[] for _ in sides]
    for _ in range(count // turn):
        for taken, side in zip(samples, sides, strict=True):
            taken += islice(side, turn)
    return [statistics.median(taken) for taken in samples]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms"


def write_figures(page: Path, figures: str) -> None:
    """Put the figures between a page's two marks, in place of what was there."""
    page.write_text(FIGURES.sub(lambda _: figures, page.read_text(encoding="utf-8")), encoding="utf-8")

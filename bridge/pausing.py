"""Long work gives way, so that one world's big battle does not hold up another world's attack.

Loops that grow with a fight call `give_way`, or go through `giving_way`. Neither does anything
unless the work is run by `in_slices`, and allows it.
"""

import heapq
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")
Words = TypeVar("Words", bound=tuple[str, ...])

SLICE = 0.0002  # seconds: a small part of an attack
RUN = 250  # items that can be sorted within a slice


class SlicedWork(greenlet):
    """Work on a stack of its own, so that it can pause at any depth."""

    may_pause = False
    slice_ends = 0.0


def in_slices(work: Callable[[], None]) -> Iterator[None]:
    """Do the work, and yield each time that it pauses."""
    sliced = SlicedWork(work)
    while True:
        sliced.slice_ends = time.perf_counter() + SLICE
        sliced.switch()
        if sliced.dead:
            return
        yield


def allow_pauses(allowed: bool) -> None:
    """Say whether, from here on, the work can bear other worlds' requests being served and committed in its midst."""
    if isinstance(work := getcurrent(), SlicedWork):
        work.may_pause = allowed


def give_way() -> None:
    """Pause, if the work may and has had its slice of time."""
    work = getcurrent()
    if isinstance(work, SlicedWork) and work.may_pause and time.perf_counter() >= work.slice_ends:
        assert work.parent is not None
        work.parent.switch()


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Go through the items, and give way before each. Work that is not sliced pays nothing for it."""
    return _giving_way(items) if isinstance(getcurrent(), SlicedWork) else iter(items)


def sorted_giving_way(items: list[Words]) -> Iterator[Words]:
    """Go through the items in order. One `sorted` of a whole battle would take as long as an attack."""
    runs = [sorted(items[start : start + RUN]) for start in giving_way(range(0, len(items), RUN))]
    return giving_way(heapq.merge(*runs))


def _giving_way(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item

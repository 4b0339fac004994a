"""Many fights, shared among processes."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from bridge.simulator.fighting import Ending, Opening, Setup, fight_out
from bridge.simulator.forecast import Forecast
from bridge.tactics.orders import Orders
from rules_core import Encounter, Rulebook

T = TypeVar("T")

MOST_WORKERS = 61  # all that Windows allows
BATCH = 40  # fights times fighters in one task: few, since Ctrl-C waits for the tasks under way
QUEUED = 2000  # fights at a time, since none ends before all are queued
WORTH_A_WORKER = 400  # fights times fighters: less than this is over before another process has started

shared_fight: Callable[[Any], Ending]  # in a worker


def simulate(
    rulebook: Rulebook,
    encounter: Encounter,
    orders: Mapping[str, Orders] | None = None,
    *,
    opening: Opening = (),
    fights: int = 1000,
    seed: int = 0,
    workers: int | None = None,
) -> Forecast:
    """The same forecast for a seed, whatever the number of `workers`: by default, one a core.

    Workers are spawned, so a script that calls this needs `if __name__ == "__main__"`.
    """
    setup = Setup(rulebook, encounter, orders or {}, opening, seed)
    return deque(forecasts(setup, sides_of(encounter), fights, workers), maxlen=1).pop()


def forecasts(setup: Setup, sides: Iterable[str], fights: int, workers: int | None) -> Generator[Forecast, None, None]:
    """Yield one forecast again and again, with one more fight in it each time."""
    forecast, fighters = Forecast(dict.fromkeys(sides, 0)), len(setup.encounter.fighters)
    workers = max(1, min(workers or min(cores(), fights * fighters // WORTH_A_WORKER), fights))
    batch = max(1, min(BATCH // fighters, fights // workers))
    with fought_by(workers, partial(fight_out, setup), batch) as endings:
        for first in range(0, fights, QUEUED):
            for ending in endings(range(first, min(first + QUEUED, fights))):
                forecast.add(ending)
                yield forecast


def sides_of(encounter: Encounter) -> list[str]:
    """Horses make no side: they fight for nobody."""
    return list(dict.fromkeys(each.side for each in encounter.fighters.values() if not each.sheet.mere_mount))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def fought_by(
    workers: int, fight: Callable[[T], Ending], batch: int = 1
) -> Iterator[Callable[[Iterable[T]], Iterator[Ending]]]:
    """Give a function that maps `fight` over its tasks, in order, in so many processes."""
    if workers <= 1:
        yield partial(map, fight)
        return
    # Spawned everywhere, so that what is tested on Linux is what runs on Windows and macOS.
    pool = ProcessPoolExecutor(min(workers, MOST_WORKERS), multiprocessing.get_context("spawn"), enlist, (fight,))
    try:
        yield partial(pool.map, fight_shared, chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)


def enlist(fight: Callable[[Any], Ending]) -> None:
    """Starts a worker, which leaves Ctrl-C to its parent and does not outlive it."""
    global shared_fight
    shared_fight = fight
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, args=(multiprocessing.parent_process(),), daemon=True).start()


def follow(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


def fight_shared(task: object) -> Ending:
    return shared_fight(task)

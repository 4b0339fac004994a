"""Many fights, shared among processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.process import BaseProcess

from bridge.simulator.fighting import Ending, Opening, Setup, fight_out
from bridge.simulator.forecast import Forecast
from bridge.tactics.orders import Orders
from rules_core import Encounter, Rulebook

MOST_WORKERS = 61  # all that Windows allows
BATCH = 40  # fights times fighters in one task: few, since Ctrl-C waits for the tasks under way
WORTH_A_WORKER = 400  # likewise: less than this is over before another process has started

shared: Setup  # in a worker


def simulate(
    rulebook: Rulebook,
    encounter: Encounter,
    orders: Mapping[str, Orders] | None = None,
    *,
    opening: Opening = (),
    fights: int = 1000,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Forecast:
    """The same forecast for a seed, whatever the number of `workers`: by default, one a core.

    Workers are spawned, so a script that calls this needs `if __name__ == "__main__"`. `progress` is told how many
    fights have ended.
    """
    setup = Setup(rulebook, encounter, orders or {}, opening, seed)
    forecast = Forecast(dict.fromkeys(sides_of(encounter), 0))
    workers = workers or min(cores(), fights * len(encounter.fighters) // WORTH_A_WORKER)
    for ending in endings(setup, fights, min(workers, fights, MOST_WORKERS)):
        forecast.add(ending)
        if progress:
            progress(forecast.fights)
    return forecast


def sides_of(encounter: Encounter) -> list[str]:
    """Horses make no side: they fight for nobody."""
    return list(dict.fromkeys(each.side for each in encounter.fighters.values() if not each.sheet.mere_mount))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def endings(setup: Setup, fights: int, workers: int) -> Iterator[Ending]:
    if workers <= 1:
        yield from (fight_out(setup, number) for number in range(fights))
        return
    # Spawned everywhere, so that what is tested on Linux is what runs on Windows and macOS.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), enlist, (setup,))
    batch = max(1, min(BATCH // len(setup.encounter.fighters), fights // workers))
    try:
        yield from pool.map(fight_shared, range(fights), chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)


def enlist(setup: Setup) -> None:
    """Starts a worker, which leaves Ctrl-C to its parent and does not outlive it."""
    global shared
    shared = setup
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, args=(multiprocessing.parent_process(),), daemon=True).start()


def follow(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


def fight_shared(number: int) -> Ending:
    return fight_out(shared, number)

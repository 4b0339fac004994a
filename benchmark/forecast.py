"""The rows of a forecast in the GM's window, on a real daemon."""

import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from benchmark.battle import Battle
from benchmark.daemon import battle
from benchmark.measure import Row, ms
from testkit.client import done

FRANKS, DANES = 4, 6
TURNS = 5
ATTACKS = 200  # in each turn, with the forecast running and without


def first_figures(fight: Battle) -> float:
    """Start a forecast. Return the seconds until the window holds its first figures."""
    keys, table = list(fight.sheets), fight.table
    for key in keys:
        fight.restore(key)
    ticked = {f"joins.{key}": True for key in (*keys[::2][:FRANKS], *keys[1::2][:DANES])}
    start = time.perf_counter()
    done(table.ask("simulate", envelope={"values": ticked}))
    while "over in a median" not in str(table.view("simulation")):
        time.sleep(0.02)
    return time.perf_counter() - start


def rows(folder: Path) -> Iterator[Row]:
    waits: list[float] = []
    alone: list[float] = []
    meanwhile: list[float] = []
    with ExitStack() as stack:
        fight = battle(stack, folder, 20)
        attacks = fight.attacks()
        for _ in range(TURNS):
            alone += islice(attacks, ATTACKS)
            waits.append(first_figures(fight))
            meanwhile += islice(attacks, ATTACKS)
            assert "stop_job" in str(fight.table.view("simulation")), "the forecast ended before the attacks did"
            done(fight.table.ask("stop_job", window="simulation"))
            time.sleep(0.5)  # for its process to end
    wait, usual, busy = map(statistics.median, (waits, alone, meanwhile))
    yield Row("A forecast's first figures, four against six", "", "", wait, "at most", 1.5, " s")
    yield Row("An attack during that forecast", ms(busy), f"with none, {ms(usual)}", busy / usual, "at most", 1.5)

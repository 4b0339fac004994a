"""The rows that need a real daemon: attacks, rounds and memory."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace
from websockets.sync.client import ClientConnection, connect

from benchmark.battle import Battle
from benchmark.measure import Row, Timings, medians, ms, timed
from bridge.tables import store
from rules_core import Rulebook
from testkit.process import Daemon

ATTACKS = 1000
WARM_UP = 1000  # commits, after which SQLite reuses its log and the floor is at its fastest
ROUNDS = 30
LONG_FIGHT = 10_000  # actions
TABLES = 100


def battle(stack: ExitStack, folder: Path, fighters: int) -> Battle:
    made = Battle(stack.enter_context(Daemon(folder)), fighters)
    stack.callback(made.table.close)
    return made


@contextmanager
def echo_server(folder: Path) -> Iterator[ClientConnection]:
    command: list[str | Path] = [sys.executable, Path(__file__).with_name("echo.py"), folder / "echo.sqlite"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout is not None
        try:
            with connect(f"ws://127.0.0.1:{int(server.stdout.readline())}/", proxy=None, compression=None) as socket:
                yield socket
        finally:
            server.terminate()


def echoes(socket: ClientConnection, of: Battle) -> Timings:
    def round_trip() -> None:
        socket.send(of.last_request)
        socket.recv()

    while True:
        yield timed(round_trip)


def attacks(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        fresh, large, old = (battle(stack, folder / name, size) for name, size in (("a", 20), ("b", 200), ("c", 20)))
        long_fight = old.attacks()
        while old.actions < LONG_FIGHT:
            next(long_fight)
        floor = echoes(stack.enter_context(echo_server(folder)), fresh)
        list(islice(floor, WARM_UP))
        usual, echo, crowded, late = medians(ATTACKS, fresh.attacks(), floor, large.attacks(), long_fight)
    yield Row("An attack, 20 fighters", ms(usual), f"echo and commit, {ms(echo)}", usual / echo, "at most", 3)
    for work, seconds in (("An attack, 200 fighters", crowded), (f"An attack after {LONG_FIGHT:,} actions", late)):
        yield Row(work, ms(seconds), f"20 fighters, fresh, {ms(usual)}", seconds / usual, "at most", 1.5)


def rounds(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        few, many = medians(ROUNDS, *(battle(stack, folder / str(size), size).rounds() for size in (20, 200)))
    yield Row("A new round, 200 fighters", ms(many), f"20 fighters, {ms(few)}", many / few, "at most", 12)


def memory(folder: Path) -> Iterator[Row]:
    """At its peak, as Linux counts it, once every table has been rolled on and shown in a panel's odds."""
    daemon, names = Daemon(folder), [f"table_{number}" for number in range(TABLES)]
    for name, table in zip(names, cycle(Rulebook.standard().tables.attack.values()), strict=False):
        store.save(daemon.data, "attack", name, replace(table, name=name, source="benchmark.csv"))
    with daemon:
        fight = Battle(daemon, 200, names)
        for _ in range(5):
            fight.next_round()
            for key, foe in fight.foes.items():
                fight.table.view("panel", token=key, target=foe)
            list(fight.blows())
        status = Path(f"/proc/{daemon.process.pid}/status").read_text()
        fight.table.close()
    megabytes = int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024 / 1e6
    yield Row(f"Memory, 200 fighters and {TABLES} imported tables", "", "", megabytes, "at most", 100, " MB")

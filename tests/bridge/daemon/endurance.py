"""`python -m tests.bridge.daemon.endurance [ACTIONS]`: the daemon's memory, journal and time to restart."""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bridge.storage import database, journal
from testkit.client import SWORDSMAN, Client
from testkit.process import Daemon

PAIRS = 10
RESTARTS = 5


def megabytes(daemon):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(daemon.process.pid)])) * 1024 / 1e6


def actions(table):
    """Each round everyone attacks, and the GM heals whoever has fallen. It yields after each action applied."""
    while True:
        table.next_round()
        yield
        for pair, (by, target) in itertools.product(range(PAIRS), ("ab", "ba")):
            reply = table.act("attack", f"{by}{pair}", f"{target}{pair}")
            if reply["status"] != "done":
                table.do("adjust", f"{by}{pair}", heal=True, weapon="spatha", remove=["prone", "downed"])
            yield
        table.cards.clear()
        table.shows.clear()


def restart(daemon, table):
    """The median seconds from starting the process to its banner, and to its first action."""
    times = []
    for _ in range(RESTARTS):
        daemon.kill()
        start = time.perf_counter()
        daemon.start()
        ready = time.perf_counter()
        table.connect()
        table.do("adjust", "a0", heal=True)
        times.append((ready - start, time.perf_counter() - start))
    listening, playing = map(statistics.median, zip(*times, strict=True))
    return f"listens after {listening:.2f} s, and has applied an action after {playing:.2f} s"


def main(total=50_000):
    with tempfile.TemporaryDirectory() as folder, Daemon(Path(folder), "--seed", 1) as daemon:
        print(f"Idle: {megabytes(daemon):.1f} MB")
        table = Client(daemon)
        table.connect()
        for pair in range(PAIRS):
            table.enlist(f"a{pair}", 5 * pair, 0, 0, "franks", SWORDSMAN, owners=["ana"])
            table.enlist(f"b{pair}", 5 * pair, 1.5, 180, "danes", SWORDSMAN)
        print(f"A restart {restart(daemon, table)}")
        for count, _ in enumerate(itertools.islice(actions(table), total), 1):
            if count in (total // 10, total):
                with closing(database.read_only(daemon.data / journal.FILE)) as db:  # its log's pages count too
                    (size,) = db.execute(
                        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                    ).fetchone()
                each = f"{size / count / 1e3:.2f} kB of journal for each"
                print(f"After {count:,} actions: {megabytes(daemon):.1f} MB, and {each}", flush=True)
        print(f"A restart {restart(daemon, table)}")
        table.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

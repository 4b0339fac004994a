"""Runs the benchmark, prints its table, and exits with 1 if a target is missed."""

import argparse
import os
import platform
import re
import sys
import tempfile
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from benchmark import daemon, forecast, npcs, odds, rest, scale, simulator, walls
from benchmark.measure import Row, write_figures

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/speed.md"
HEAD = ("Work", "Took", "Against", "Result", "Target", "Met")
PARTS = {
    "attacks": daemon.attacks, "rounds": daemon.rounds, "odds": odds.rows, "simulator": simulator.rows,
    "forecast": forecast.rows, "npcs": npcs.rows, "walls": walls.rows, "rest": rest.rows, "memory": daemon.memory,
    "battle": scale.big_battle, "campaign": scale.long_campaign,
}  # fmt: skip


def report(rows: Sequence[Row], load: float) -> str:
    lines = [HEAD, *(row.cells() for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, tuple("-" * width for width in widths))
    table = "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    return (
        f"{table}\nOn {os.cpu_count()} cores ({processor[0]}), with Python {platform.python_version()} and icepool "
        f"{version('icepool')}. The load average before the run was {load:.1f}.\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="run these parts alone")
    choice.add_argument("--write", action="store_true", help="put the figures in docs/speed.md")
    options, load = parser.parse_args(), os.getloadavg()[0]
    rows: list[Row] = []
    for name in options.only:
        print(f"Measuring {name}...", file=sys.stderr)
        # Beside the checkout, since the system's temporary folder may be in memory, where a commit costs nothing.
        with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=ROOT) as folder:
            for row in PARTS[name](Path(folder)):
                print("  " + ", ".join(filter(None, row.cells())), file=sys.stderr)
                rows.append(row)
    print(figures := report(rows, load), end="")
    if options.write:
        write_figures(PAGE, figures)
    sys.exit(not all(row.met for row in rows))


if __name__ == "__main__":
    main()

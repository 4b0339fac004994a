"""Fights the tactics' tournament, prints its table, and exits with 1 if a target is missed."""

import argparse
import sys
from itertools import chain
from pathlib import Path

from benchmark.measure import write_figures
from benchmark.tournament.trials import against_the_plain, set_pieces

PAGE = Path(__file__).parents[2] / "docs/tactics.md"
HEAD = "| Trial | Fights | Result | Target | Met |\n|---|--:|---|---|---|\n"


def main() -> None:
    parser = argparse.ArgumentParser("scripts/tournament", description=__doc__)
    parser.add_argument("--fights", type=int, default=1000, help="at least so many in each trial")
    parser.add_argument("--seed", type=int, default=1000, help="the tactics were tuned on seeds under 100")
    parser.add_argument("--write", action="store_true", help="put the figures in docs/tactics.md")
    options = parser.parse_args()
    if options.fights < 1:
        parser.error("--fights must be 1 or more")
    print(table := HEAD, end="")
    met = True
    for trial in chain(against_the_plain(options.fights, options.seed), set_pieces(options.fights, options.seed)):
        print(row := f"| {' | '.join(trial.cells())} |", flush=True)
        table, met = f"{table}{row}\n", met and trial.met
    if options.write:
        write_figures(PAGE, table)
    sys.exit(not met)


if __name__ == "__main__":
    main()

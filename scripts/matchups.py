"""Fights every preset against every other, and writes the table into docs/balance.md.

Run it with the project's Python: `.venv/bin/python scripts/matchups.py`.
"""

import re
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path

from rich.progress import track

from bridge.simulator.matchups import bout_of_presets, footmen
from rules_core import Rulebook

PAGE = Path(__file__).parent.parent / "docs" / "balance.md"
TABLE = re.compile(r"(?<=<!-- matchups -->\n).*(?=<!-- end -->)", re.DOTALL)
FIGHTS = 200


def wins(pair: tuple[str, str]) -> tuple[float, float]:
    forecast = bout_of_presets(Rulebook.standard(), *pair, FIGHTS)
    return forecast.share(forecast.wins["first"]), forecast.share(forecast.wins["second"])


def table(book: Rulebook, shares: dict[tuple[str, str], float]) -> str:
    keys = footmen(book)
    mean = {key: sum(shares[key, other] for other in keys if other != key) / (len(keys) - 1) for key in keys}
    keys.sort(key=lambda key: -mean[key])
    rows = [["", "Wins against", *(str(number) for number in range(1, len(keys) + 1)), "Mean"]]
    rows.append(["--:", "---", *["--:"] * (len(keys) + 1)])
    for number, key in enumerate(keys, 1):
        cells = ("" if other == key else f"{100 * shares[key, other]:.0f}" for other in keys)
        rows.append([str(number), book.presets[key].name["en"], *cells, f"**{100 * mean[key]:.0f}**"])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    book = Rulebook.standard()
    pairs, shares = list(combinations(footmen(book), 2)), {}
    with ProcessPoolExecutor() as pool:
        for (first, second), won in zip(pairs, track(pool.map(wins, pairs), "Fighting", len(pairs)), strict=True):
            shares[first, second], shares[second, first] = won
    drawn = table(book, shares)
    PAGE.write_text(TABLE.sub(lambda _: drawn, PAGE.read_text(encoding="utf-8")), encoding="utf-8")
    print(drawn)


if __name__ == "__main__":
    main()

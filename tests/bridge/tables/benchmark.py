"""The cost of a GM's whole library: `python -m tests.bridge.tables.benchmark`. Memory is read from Linux's /proc."""

import json
import os
import re
import tempfile
from pathlib import Path

from bridge.files.writing import write_spreadsheet
from bridge.tables.attack import write_cell
from rules_core import Rulebook
from testkit.client import Client
from testkit.process import Daemon, estoc
from tests.bridge.systems.actors import actor, facts_of

TABLES, FIGHTERS = 100, 200


def write_library(folder, form):
    """A row for every total, as in the largest real files."""
    folder.mkdir()
    built_in = [table for table in Rulebook.standard().tables.attack.values() if table.cap == 150]
    for number in range(TABLES):
        table, file = built_in[number % len(built_in)], folder / f"blade{number}.{form}"
        header = ["Result", *map(str, range(1, 21))]
        rows = [[str(total), *(write_cell(column[total]) for column in table.columns)] for total in range(150, 0, -1)]
        if form == "json":
            file.write_text(json.dumps({"rows": [dict(zip(header, row, strict=True)) for row in rows]}, indent=4))
        else:
            write_spreadsheet(file, [header, *rows])
    return folder


def timed(*arguments):
    """Seconds of processor time, which other programs do not sway."""
    before = os.times()
    assert estoc(*arguments).returncode == 0
    return sum(os.times()[2:4]) - sum(before[2:4])


def peak_megabytes(folder):
    """Of a daemon whose fighters are `rmss` characters, once each table has been used."""
    with Daemon(folder) as daemon:
        table = Client(daemon, system="rmss")
        table.connect()
        for number in range(FIGHTERS):
            facts, pair, north = facts_of(actor("character")), number // 2, number % 2
            next(item for item in facts["items"] if item["type"] == "weapon")["system"]["attack_table"] = f"blade{pair}"
            table.put(f"f{number}", 6 * (pair % 10), 6 * (pair // 10) + 1.5 * north, 180 * north, **facts)
        table.next_round()
        for pair in range(TABLES):
            table.do("attack", f"f{2 * pair}", f"f{2 * pair + 1}")
        assert sum("blade" in card["html"] and ".json" in card["html"] for card in table.cards.values()) > 0.9 * TABLES
        status = Path(f"/proc/{daemon.process.pid}/status").read_text()
        table.close()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        start = timed("tables", "list", "--data-dir", folder / "data")
        print(f"estoc tables list, with nothing imported: {start:.2f} s")
        for form in ("csv", "xlsx", "ods", "json"):
            took = timed("tables", "import", write_library(folder / form, form), "--data-dir", folder / "data")
            print(f"{TABLES} attack tables as {form}: {took:.2f} s, {took / start:.1f} times that")
        print(f"The daemon, with {FIGHTERS} fighters and those tables: {peak_megabytes(folder):.0f} MB at most")


if __name__ == "__main__":
    main()

"""The row for the NPCs: the GM's preview of a whole round of theirs."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from benchmark.battle import Battle
from benchmark.daemon import ROUNDS, battle
from benchmark.measure import Row, Timings, medians, ms
from testkit.client import done

NPCS = 20
PARTY = 4


def previews(fight: Battle) -> Timings:
    """The party is slowest, so all the NPCs are due. In every other round they start far enough off to have to move."""
    table = fight.table
    for number in range(PARTY):
        table.put(key := f"hero{number}", 3 + 6 * number, 0, 0, owners=[f"player{number}"])
        done(table.ask("equip", tokens=[key], side="franks", preset="frankish_warrior", sheet={"quickness": -50}))
    for number in range(NPCS):
        table.put(key := f"raider{number}", 1.5 * number, 9, 180)
        done(table.ask("equip", tokens=[key], side="danes", preset="viking_raider"))
    for round in count():
        for number in range(NPCS):
            table.put(f"raider{number}", 1.5 * number, 9 if round % 2 else 1.5, 180)
        fight.next_round()
        reply, seconds = fight.ask({"type": "view", "name": "npcs"})
        assert f'"{NPCS}. Raider' in json.dumps(reply["view"])
        yield seconds


def rows(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        usual, band = battle(stack, folder / "attacks", 20), battle(stack, folder / "npcs", 0)
        attack, preview = medians(ROUNDS, usual.attacks(), previews(band), turn=5)
    yield Row("Choosing a round for 20 NPCs", ms(preview), f"an attack, {ms(attack)}", preview / attack, "at most", 40)

"""The rows for real maps: a round, a drag and a panel among 5,000 walls, against the same with none."""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import pairwise, product
from pathlib import Path
from statistics import median

from benchmark.battle import Battle
from benchmark.daemon import battle
from benchmark.measure import Row, ms
from testkit.client import done
from testkit.json_types import JsonObject

ROUNDS = 100
HOUSE, PLOT = 6, 11  # metres
STREET = 3.25  # the y of the north side of the street in which the battle is
PLAYER = {"id": "player0"}


def town(east: float) -> list[JsonObject]:
    """1,250 square houses, centred so far east of the battle."""
    walls: list[JsonObject] = []
    for column, row in product(range(-25, 25), range(-12, 13)):
        x, y = east + PLOT * column, STREET + PLOT * row
        corners = (x, y), (x + HOUSE, y), (x + HOUSE, y + HOUSE), (x, y + HOUSE), (x, y)
        walls += [{"a": a, "b": b} for a, b in pairwise(corners)]
    return walls


class Street:
    """A battle among walls, and one player's fighter in it."""

    def __init__(self, fight: Battle, walls: list[JsonObject]) -> None:
        self.fight, self.chance = fight, random.Random(0)
        self.key, self.foe = next(iter(fight.foes.items()))
        request = fight.table.request({"type": "sync"})
        request["facts"]["walls"] = walls
        done(fight.table.send(request))

    def drag(self) -> float:
        """To a new spot each time, so that no answer about walls is a remembered one."""
        x, y = self.chance.uniform(-0.5, 0.5), self.chance.uniform(-0.4, 0.4)
        self.fight.restore(self.key)
        self.fight.table.edit(PLAYER, self.key, x=x, y=y)
        self.fight.table.put(self.key, path=[[x, y]])
        reply, seconds = self.fight.ask({"type": "sync"}, PLAYER)
        done(reply)
        return seconds

    def panel(self) -> float:
        look = {"type": "view", "name": "panel", "token": self.key, "target": self.foe, "tokens": [self.key]}
        reply, seconds = self.fight.ask(look, PLAYER)
        done(reply)
        drawn, more = self.fight.ask({"type": "overlay", "token": self.key, "target": self.foe}, PLAYER)
        assert done(drawn)["shapes"]
        return seconds + more

    def turns(self) -> Iterator[tuple[float, float, float]]:
        """The seconds of each round's start, drag and panel. Then everyone attacks."""
        while True:
            yield self.fight.next_round(), self.drag(), self.panel()
            time.sleep(0.05)  # or the player would pass its 20 requests a second
            list(self.fight.blows())


def rows(folder: Path) -> Iterator[Row]:
    maps = {"none": [], "far": town(1300), "town": town(0)}
    with ExitStack() as stack:
        streets = [Street(battle(stack, folder / name, 20), walls).turns() for name, walls in maps.items()]
        taken = [[next(street) for street in streets] for _ in range(ROUNDS)]
    for part, work in enumerate(("A new round", "A drag", "A panel with its overlay")):
        bare, far, near = (median(turn[side][part] for turn in taken) for side in range(len(maps)))
        yield Row(f"{work}, 5,000 far walls", ms(far), f"no walls, {ms(bare)}", far / bare, "at most", 1.2)
        yield Row(f"{work}, in a town of 5,000 walls", ms(near), f"no walls, {ms(bare)}", near / bare, "at most", 3)

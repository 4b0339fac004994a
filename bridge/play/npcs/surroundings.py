"""The part of a great battle that an NPC heeds when it takes its stance, which all of them do at once."""

from itertools import compress, repeat
from math import dist

from msgspec.structs import replace

from bridge.pausing import give_way
from bridge.tactics import Orders
from rules_core import Encounter, Fighter
from rules_core.state.geometry import Point

GREAT_BATTLE = 100  # fighters: with no more, each heeds them all
HEEDED = 24  # of its own side, and as many of its foes
SQUARES = 64, 8  # metres: all in a square share one search, among those found for the larger


class Surroundings:
    """Who stands near whom, for as long as nobody moves."""

    def __init__(self, encounter: Encounter) -> None:
        self._fighters = encounter.fighters
        self._camps: dict[tuple[str, bool], dict[str, Point]] = {}
        self._candidates: dict[tuple[str, bool, int, Point], dict[str, Point]] = {}

    def of(self, encounter: Encounter, key: str, orders: Orders) -> Encounter:
        """Return the encounter with only its nearest friends and foes, and those with whom it has dealings."""
        fighters, me = encounter.fighters, encounter.fighters[key]
        if len(fighters) <= GREAT_BATTLE:
            return encounter
        keys = {key, me.stance.foe, orders.foe, orders.ward, me.grip and me.grip.foe}
        keys.update(me.attacked_by, me.close, me.gripped_by, self._nearest(me, True), self._nearest(me, False))
        heeded = {each: fighters[each] for each in keys if each and each in fighters}
        heeded |= {partner: fighters[partner] for each in heeded.values() if (partner := each.mount or each.rider)}
        return replace(encounter, fighters={}, grid={}).with_fighters(dict(sorted(heeded.items())))

    def _nearest(self, me: Fighter, friends: bool) -> list[str]:
        near = self._camp(me.side, friends)
        for size in SQUARES:
            centre = (me.place.x // size + 0.5) * size, (me.place.y // size + 0.5) * size
            if (asked := (me.side, friends, size, centre)) not in self._candidates:
                self._candidates[asked] = candidates(near, centre, size)
            near = self._candidates[asked]
        give_way()
        distances = map(dist, repeat(me.place.point), near.values())
        return [key for _, key in sorted(zip(distances, near, strict=True))[:HEEDED]]

    def _camp(self, side: str, friends: bool) -> dict[str, Point]:
        if (side, friends) not in self._camps:
            camp = (each for each in self._fighters.values() if (each.side == side) == friends and not each.defeated)
            self._camps[side, friends] = {each.id: each.place.point for each in camp}
        return self._camps[side, friends]


def candidates(points: dict[str, Point], centre: Point, size: float) -> dict[str, Point]:
    """Return those who can be among the nearest to somebody in a square of this size."""
    distances = list(map(dist, repeat(centre), points.values()))
    farthest = max(sorted(distances)[:HEEDED], default=0) + 1.5 * size  # over its diagonal
    return dict(compress(points.items(), map(farthest.__ge__, distances)))

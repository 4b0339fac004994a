"""The part of a great battle that an NPC heeds when it takes its stance, which all of them do at once."""

from heapq import nsmallest
from itertools import repeat
from math import dist

from msgspec.structs import replace

from bridge.tactics import Orders
from rules_core import Encounter, Fighter
from rules_core.state.geometry import Point

GREAT_BATTLE = 100  # fighters: with no more, each heeds them all
HEEDED = 24  # of its own side, and as many of its foes


class Surroundings:
    """Who stands near whom, for as long as nobody moves."""

    def __init__(self, encounter: Encounter) -> None:
        self._fighters = encounter.fighters
        self._camps: dict[tuple[str, bool], tuple[list[Point], list[str]]] = {}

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
        if (me.side, friends) not in self._camps:
            camp = [each for each in self._fighters.values() if (each.side == me.side) == friends and not each.defeated]
            self._camps[me.side, friends] = [each.place.point for each in camp], [each.id for each in camp]
        points, keys = self._camps[me.side, friends]
        return [key for _, key in nsmallest(HEEDED, zip(map(dist, repeat(me.place.point), points), keys, strict=True))]

"""The part of a great battle that an NPC heeds when it takes its stance, which all of them do at once."""

from itertools import compress, repeat
from math import dist, hypot

from msgspec.structs import replace

from bridge.pausing import give_way
from bridge.tactics import Orders
from rules_core import Encounter, Fighter
from rules_core.state.encounter import CELL, cell_of
from rules_core.state.geometry import Point

GREAT_BATTLE = 100  # fighters: with no more, each heeds them all
HEEDED = 24  # of its own side, and as many of its foes


class Surroundings:
    """Who stands near whom, for as long as nobody moves."""

    def __init__(self, encounter: Encounter) -> None:
        self._fighters = encounter.fighters
        self._camps: dict[tuple[str, bool], dict[str, Point]] = {}
        self._candidates: dict[tuple[str, bool, int], dict[str, Point]] = {}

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
        """Choose among those who can be nearest to anybody in its cell, whom the first there has found."""
        point, asked = me.place.point, (me.side, friends, cell_of(me.place))
        if asked not in self._candidates:
            camp = self._camp(me.side, friends)
            distances = list(map(dist, repeat(point), camp.values()))
            farthest = max(sorted(distances)[:HEEDED], default=0) + 2 * hypot(CELL, CELL)
            self._candidates[asked] = {key: camp[key] for key in compress(camp, map(farthest.__ge__, distances))}
        give_way()
        near = self._candidates[asked]
        return [key for _, key in sorted(zip(map(dist, repeat(point), near.values()), near, strict=True))[:HEEDED]]

    def _camp(self, side: str, friends: bool) -> dict[str, Point]:
        if (side, friends) not in self._camps:
            camp = (each for each in self._fighters.values() if (each.side == side) == friends and not each.defeated)
            self._camps[side, friends] = {each.id: each.place.point for each in camp}
        return self._camps[side, friends]

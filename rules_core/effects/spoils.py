"""INJ-4: the gear of the dead, the bound and the surrendered, which can be picked up after a fight."""

from collections.abc import Iterator

from rules_core.effects.gear import item_in, put_in, without
from rules_core.fight import Fight
from rules_core.state.encounter import Dropped
from rules_core.state.fighter import Fighter, Hand


def spoils(fight: Fight, taker: Fighter) -> Iterator[Dropped]:
    """Yield what the beaten near a fighter hold or carry, as if it lay where they are."""
    for other in () if fight.round else fight.near(taker.place, fight.rulings.position.least_reach):
        if (other.wounds.dead or other.captive) and other.id != taker.id and "hidden" not in other.conditions:
            kit, at = other.kit, other.place.point
            yield from (Dropped(item, at, owner=other.id) for item in (kit.weapon, kit.off_hand, *kit.carried) if item)
            if kit.shield:
                yield Dropped(kit.shield, at, True, kit.guige_broken, owner=other.id)


def take_away(fight: Fight, lying: Dropped) -> None:
    """Take a thing off the ground, or else from whoever has it."""
    if lying in fight.ground:
        fight.ground = without(fight.ground, lying)
        return
    owner = fight[lying.owner or ""]
    hands: tuple[Hand, ...] = ("shield",) if lying.shield else ("main", "off")
    for hand in hands:
        if item_in(owner, hand) == lying.item:
            put_in(fight, owner.id, hand, None)
            return
    fight.change_kit(owner.id, carried=without(owner.kit.carried, lying.item))

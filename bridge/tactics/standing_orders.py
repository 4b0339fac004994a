"""The orders that a GM has given in one scene, to sides and to single tokens."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from bridge.tactics.orders import NEUTRAL, Orders
from rules_core import Encounter, Fighter


class StandingOrders(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a token's orders leave open, its side's settle. The GM plays those `by_hand` in person."""

    sides: dict[str, Orders] = {}
    tokens: dict[str, Orders] = {}
    by_hand: frozenset[str] = frozenset()

    def holds_back(self, fighter: Fighter, encounter: Encounter) -> Literal["hidden", "neutral"] | None:
        """Return why a fighter keeps out of the fight, if it does.

        A hidden one waits for a tactic or a foe of its own, and a neutral for its own or its side's.
        """
        own, in_force = self.tokens.get(fighter.id, Orders()), self.of(fighter, encounter)
        if "hidden" in fighter.conditions and not (own.tactic or own.foe):
            return "hidden"
        return "neutral" if fighter.side == NEUTRAL and not (in_force.tactic or in_force.foe) else None

    def of(self, fighter: Fighter, encounter: Encounter) -> Orders:
        """Return the orders in force for a fighter, less any that name itself, or somebody who is not there."""
        own = asdict(self.tokens.get(fighter.id, Orders()))
        given = {name: order for name, order in own.items() if order is not None}
        orders = replace(self.sides.get(fighter.side, Orders()), **given)

        def other(key: str | None) -> str | None:
            return key if key != fighter.id and key in encounter.fighters else None

        return replace(orders, ward=other(orders.ward), foe=other(orders.foe))

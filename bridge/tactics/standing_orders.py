"""The orders that a GM has given in one scene, to sides and to single tokens."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from bridge.tactics.orders import Orders
from rules_core import Encounter, Fighter


class StandingOrders(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a token's orders leave open, its side's settle. The GM plays those `by_hand` in person."""

    sides: dict[str, Orders] = {}
    tokens: dict[str, Orders] = {}
    by_hand: frozenset[str] = frozenset()

    def of(self, fighter: Fighter, encounter: Encounter) -> Orders:
        """Return the orders in force for a fighter, less any that name itself, or somebody who is not there."""
        own = asdict(self.tokens.get(fighter.id, Orders()))
        given = {name: order for name, order in own.items() if order is not None}
        orders = replace(self.sides.get(fighter.side, Orders()), **given)

        def other(key: str | None) -> str | None:
            return key if key != fighter.id and key in encounter.fighters else None

        return replace(orders, ward=other(orders.ward), foe=other(orders.foe))

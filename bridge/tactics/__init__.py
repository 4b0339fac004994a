"""Proposes actions for a fighter that nobody plays, in the simulator and at the table alike.

Every call is pure: it rolls no die, and remembers nothing that is not in the encounter or the orders.
"""

from bridge.tactics.choosing import declare, intend, take_offer
from bridge.tactics.intention import MOST_INTENTIONS, Intention
from bridge.tactics.orders import Orders, Tactic, usual_tactic

__all__ = ["MOST_INTENTIONS", "Intention", "Orders", "Tactic", "declare", "intend", "take_offer", "usual_tactic"]

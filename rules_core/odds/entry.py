"""The odds of a menu's entry."""

from rules_core.book.rulebook import Rulebook
from rules_core.chances.plans import Odds
from rules_core.menu import Entry, at_rest
from rules_core.state.encounter import Encounter


def odds(encounter: Encounter, entry: Entry, rulebook: Rulebook) -> Odds | None:
    """Return the odds of an entry of this encounter's menu, or None if it is refused or rolls nothing.

    The chances are floats, and may be off by 1e-15: round them before comparing with 0 or 1.
    """
    return entry.action.odds(at_rest(encounter, rulebook), entry.plans) if entry.plans else None

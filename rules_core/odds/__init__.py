"""What a choice is worth: exact chances, from the plans and tables that `resolve` rolls on."""

from rules_core.chances.plans import Odds
from rules_core.odds.entry import odds
from rules_core.odds.parry import Trade, parry_chart

__all__ = ["Odds", "Trade", "odds", "parry_chart"]

"""The type of each kind of value in the journal. A value's kind is its key up to the first slash."""

from typing import Any

from bridge.play.state.characters import Character, Departed
from bridge.play.state.scene import SceneLog
from bridge.play.state.steps import Step
from bridge.play.state.world import Head
from bridge.tactics.standing_orders import StandingOrders
from bridge.toolbox.tools import Tool
from rules_core.state.encounter import Dropped
from rules_core.state.fighter import Fighter

JOURNAL_KINDS: dict[str, Any] = {
    "head": Head,
    "corrections": dict[str, str],
    "real_dice": list[str],
    "toolbox": list[Tool],
    "fight": SceneLog,
    "fighter": Fighter,
    "orders": StandingOrders,
    "ground": tuple[Dropped, ...],
    "actor": Character,
    "token": Character,
    "departed": Departed,
    "link": str,
    "shown": int,
    "owed": int,
    "dealer": str,
    "steps": list[Step],
}

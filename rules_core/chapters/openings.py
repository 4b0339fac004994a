"""OPN: the openings that a fighter holds against a foe."""

from typing import Literal

from rules_core.chapters.awareness import perceives
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.value import Value

Opening = Literal["stunned", "helpless", "unaware", "grip", "lead", "clean_parry"]


class Use(Value, frozen=True):
    """Which openings allow an action, besides a stunned foe and a clean parry, which allow them all."""

    lead: int
    unaware: bool = False
    grip: bool = False


TO_CHANGE_RANGE = Use(lead=10, unaware=True)
TO_DISARM = Use(lead=10, grip=True)
TO_GRAB = Use(lead=15, unaware=True)
ANY_USE = Use(lead=10, unaware=True, grip=True)


def lead(fighter: Fighter, foe: Fighter) -> int | None:
    """OPN-3; None until both have rolled."""
    own, other = fighter.turn.initiative, foe.turn.initiative
    return None if own is None or other is None else own - other


def has_initiative(fighter: Fighter, foe: Fighter) -> bool:
    """RND-1."""
    return (lead(fighter, foe) or 0) > 0


def openings(fight: Fight, fighter: Fighter, foe: Fighter, use: Use = ANY_USE) -> list[Opening]:
    held: dict[Opening, bool] = {
        "stunned": foe.stunned,
        "helpless": foe.helpless,
        "unaware": use.unaware and not perceives(fight, foe, fighter),
        "grip": use.grip and fighter.grips(foe),
        "lead": (lead(fighter, foe) or 0) >= use.lead,
        "clean_parry": foe.id in fighter.clean_parries,
    }
    return [opening for opening, holds in held.items() if holds]


def require_opening(fight: Fight, fighter: Fighter, foe: Fighter, use: Use, rule: str) -> None:
    if openings(fight, fighter, foe, use):
        return
    ahead = lead(fighter, foe) or 0
    fight.require(ahead > 0, rule, "no_opening_no_lead", foe=foe.id, needed=use.lead)
    fight.require(False, rule, "no_opening", foe=foe.id, lead=ahead, needed=use.lead)

"""GRP-11: what it is worth to a wrestler to be bigger than its foe."""

from typing import get_args

from rules_core.chapters.exchange import Exchange
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Size

STEPS = {size: step for step, size in enumerate(get_args(Size))}


def bulk(fighter: Fighter) -> int:
    """Return its step on the scale of sizes. A horse is at least large, for this rule alone."""
    return max(STEPS[fighter.sheet.size], STEPS["large"] if fighter.sheet.horse else 0)


def steps_bigger(foe: Fighter, fighter: Fighter) -> int:
    return bulk(foe) - bulk(fighter)


def size_line(fight: Fight, found: Exchange) -> Line:
    """In the attacker's favour."""
    return Line("GRP-11", "size", -fight.rulings.grappling.size_step * steps_bigger(found.target, found.attacker))


def too_big(fight: Fight, foe: Fighter, fighter: Fighter) -> bool:
    """Whether the fighter can neither take hold of this foe nor shift it."""
    return steps_bigger(foe, fighter) >= fight.rulings.grappling.too_big


def require_not_too_big(fight: Fight, foe: Fighter, fighter: Fighter) -> None:
    fight.require(not too_big(fight, foe, fighter), "GRP-11", "too_big", who=fighter.id, foe=foe.id)


def require_held_if_bigger(fight: Fight, found: Exchange) -> None:
    """Refuses to bring down a bigger foe that nobody holds yet."""
    foe = found.target
    fight.require(foe.held or steps_bigger(foe, found.attacker) <= 0, "GRP-11", "bigger_and_not_held", foe=foe.id)

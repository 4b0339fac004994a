"""MOV-1 and RND-8: what a round still has time for, after moving or beside a parry."""

from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter

GRAB = 50  # activity


def lacking(fight: Fight, fighter: Fighter, cost: int) -> int:
    """Return the activity that it may go without, after moving, for a whole round's action or a grab's follow-up."""
    if not fighter.turn.travel.metres or cost <= fighter.activity:
        return 0
    grab = GRAB if fighter.grip and "grab" in fighter.turn.done else 0
    allowed = cost + grab >= 100 and fighter.activity + grab >= fight.rulings.activity.after_moving
    return cost - fighter.activity if allowed else 0


def hurried_cost(fight: Fight, fighter: Fighter, cost: int) -> int:
    return cost - lacking(fight, fighter, cost)


def hurried_line(fight: Fight, fighter: Fighter, cost: int) -> Line:
    return Line("MOV-1", "hurried", -lacking(fight, fighter, cost))


def too_busy_to_parry(fight: Fight, fighter: Fighter) -> bool:
    return fighter.turn.busy > fight.rulings.activity.beside_a_parry or fighter.turn.travel.sprinting


def activity_beside_parry(fight: Fight, fighter: Fighter) -> int:
    """Return the activity that it has for moving, first aid, reloading, shooting and manoeuvres."""
    if "parry" not in fighter.turn.done:
        return fighter.activity
    return max(0, min(fighter.activity, fight.rulings.activity.beside_a_parry - fighter.turn.busy))

"""EXH-1: what a round's exertion costs, what the points spent cost in turn, and what rest gives back."""

from rules_core.chapters.speed import speed_over
from rules_core.fight import Fight
from rules_core.state.fighter import Fatigue, Fighter

# Among what a fighter has done in a round.
IN_MELEE = "in_melee"
SHIELD_BLOW = "shield_blow"


def exhaustion_penalty(fight: Fight, fighter: Fighter) -> int:
    if not (fighter.fatigue.spent and fight.rulings.optional.exhaustion):
        return 0
    ruling, spent = fight.rulings.exhaustion, 100 * fighter.fatigue.spent / fighter.sheet.exhaustion
    return min((ruling.penalty[stage] for stage, share in ruling.over.items() if spent > share), default=0)


def after_exertion(fight: Fight, fighter: Fighter) -> Fatigue:
    """Return its fatigue once the round that is ending has been paid for."""
    ruling, was, turn = fight.rulings.exhaustion, fighter.fatigue, fighter.turn
    pace = speed_over(fight, fighter, turn.travel.metres)
    sprinted = pace == "sprint" or (turn.travel.sprinting and turn.travel.metres > 0)
    strove = not sprinted and (pace == "run" or IN_MELEE in turn.done or fighter.in_grip)
    points, rounds = divmod(was.rounds + strove, ruling.rounds)
    spells, shield_rounds = divmod(was.shield_rounds + (SHIELD_BLOW in turn.done), ruling.shield_rounds)
    shield = fight.rules.shields.get(fighter.kit.shield or "")
    points += ruling.sprint * sprinted + (spells * shield.fatigue if shield else 0)
    return Fatigue(min(fighter.sheet.exhaustion, was.spent + points), rounds, shield_rounds)


def after_rest(fight: Fight, fatigue: Fatigue, minutes: int) -> Fatigue:
    return Fatigue(max(0, fatigue.spent - minutes * fight.rulings.exhaustion.regained))

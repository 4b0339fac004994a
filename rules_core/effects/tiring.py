"""EXH-1: a round's end tires those who fought or ran in it."""

from rules_core.chapters.exhaustion import after_exertion, exhaustion_penalty
from rules_core.fight import Fight


def tire(fight: Fight) -> None:
    if not fight.rulings.optional.exhaustion:
        return
    for fighter in [each for each in fight.fighters.values() if not (each.sheet.horse or each.senseless)]:
        if (fatigue := after_exertion(fight, fighter)) != fighter.fatigue:
            fight.change(fighter.id, fatigue=fatigue)
            if (penalty := exhaustion_penalty(fight, fight[fighter.id])) < exhaustion_penalty(fight, fighter):
                fight.tell(
                    "EXH-1",
                    "tires",
                    who=fighter.id,
                    spent=fatigue.spent,
                    points=fighter.sheet.exhaustion,
                    value=penalty,
                )

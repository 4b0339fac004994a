"""WND-2: how long the bleeding and the dying have to live."""

from rules_core.chapters.wounds import constitution
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter


def rounds_until_death(fight: Fight, fighter: Fighter) -> int | None:
    """Return the rounds after which it dies if nobody helps, or None if nothing is killing it. No fight is on."""
    wounds = fighter.wounds
    deaths = [rounds] if (rounds := wounds.rounds_left("dying")) else []
    if loss := sum(effect.bleeding + effect.hits for effect in wounds.effects):
        to_spare = max(0, fighter.hits + constitution(fight, fighter))
        deaths.append(to_spare // loss + 1 + fight.rulings.wounds.fading_rounds)
    return min(deaths, default=None)

"""WND: what wounds and holds cost a fighter."""

from typing import Literal

from rules_core.chapters.exhaustion import exhaustion_penalty
from rules_core.chapters.named_effects import effect_lines
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter

Health = Literal["unhurt", "grazed", "hurt", "wounded", "grave", "down"]
QUARTERS: tuple[Health, ...] = ("grazed", "hurt", "wounded", "grave")


def hits_penalty(fighter: Fighter) -> int:
    """WND-1: -10 for each quarter of its hits that it has lost more than, up to three."""
    quarters = (4 * fighter.wounds.lost - 1) // fighter.sheet.hits
    return -10 * min(3, quarters) if quarters > 0 else 0


def health_of(fighter: Fighter) -> Health:
    """Return how hurt it looks. The steps are those of WND-1's penalty."""
    if fighter.hits <= 0 or fighter.wounds.dead:
        return "down"
    return QUARTERS[hits_penalty(fighter) // -10] if fighter.wounds.lost > 0 else "unhurt"


def handicaps(fight: Fight, fighter: Fighter) -> list[Line]:
    """The penalties on its attacks and manoeuvres."""
    wounds = fighter.wounds
    lines = [
        Line("WND-1", "hits_lost", hits_penalty(fighter), fighter.id),
        Line("WND-1", "injuries", wounds.penalty, fighter.id),
        *effect_lines(fighter, "all"),
    ]
    if fighter.fatigue.spent:
        lines.append(Line("EXH-1", "exhaustion", exhaustion_penalty(fight, fighter), fighter.id))
    if fighter.gripped_by:
        penalty = min(fight.rulings.grappling.penalty[grip.hold] for grip in fighter.gripped_by.values())
        lines.append(Line("GRP-6", "held", penalty))
    if fighter.stunned:
        lines.append(Line("WND-3", "stunned", -50))
    return lines


def constitution(fight: Fight, fighter: Fighter) -> int:
    return fighter.sheet.constitution or fight.rulings.wounds.constitution


def pieces(fight: Fight, fighter: Fighter) -> frozenset[str]:
    """ATK-6: the pieces of armour that it wears."""
    sheet = fighter.sheet
    worn: set[str] = set(fight.rules.armour[sheet.armour - 1].pieces if sheet.pieces is None else sheet.pieces)
    if sheet.helmet != "none":
        worn.add("helmet")
    if fight.shield(fighter):
        worn.add("shield")
    return frozenset(worn)

"""EFF-2: the plan of a resistance roll against poison, fear, a spell or the like."""

from rules_core.chapters.named_effects import effect_lines, is_same_name
from rules_core.chapters.rolls import ledger, weight
from rules_core.ledger import Line
from rules_core.plans import Contest
from rules_core.state.fighter import Fighter


def resistance(fighter: Fighter, kind: str, level: int) -> Contest:
    """Plan DIE-2 for a fighter, against an attack of this kind and level."""
    sheet = fighter.sheet
    bonus = sum(value for name, value in sheet.resistances.items() if is_same_name(name, kind))
    lines = [Line("EFF-2", "own_resistance", bonus, fighter.id, kind), *effect_lines(fighter, "resistance")]
    against = (
        Line("DIE-2", "even_contest", 50),
        Line("DIE-2", "attacker_level", weight(level), detail=str(level)),
        Line("DIE-2", "defender_level", -weight(sheet.level), fighter.id, str(sheet.level)),
    )
    return Contest("resistance", fighter.id, ledger(lines), against)

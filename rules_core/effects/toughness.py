"""CRE-2: telling what a creature's toughness spares it."""

from rules_core.book.tables import Critical
from rules_core.chapters.toughness import endured, steps_lowered
from rules_core.fight import Fight
from rules_core.plans import Blow


def tell_lowering(fight: Fight, blow: Blow) -> None:
    steps = steps_lowered(fight.rules, blow)
    if steps > blow.reduction:
        fight.tell("CRE-2", "lowered_by_size", who=blow.target, steps=steps)
    elif steps:
        fight.tell("CRE-2", "critical_lowered", who=blow.target, steps=steps)


def shrug_off(fight: Fight, key: str, entry: Critical) -> Critical:
    """The result without what the fighter is immune to."""
    immune = fight[key].sheet.immune
    if entry.stun and "stun" in immune:
        fight.tell("CRE-2", "ignores_stun", who=key)
    if entry.bleeding and "bleeding" in immune:
        fight.tell("CRE-2", "ignores_bleeding", who=key)
    return endured(entry, immune)

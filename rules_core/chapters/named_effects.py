"""EFF-1: what named effects add to a fighter's rolls, and the conditions that go when they do."""

from msgspec.structs import replace

from rules_core.ledger import Line
from rules_core.state.fighter import Fighter
from rules_core.state.wounds import Aspect, Condition, Effect, Wounds


def effect_lines(fighter: Fighter, aspect: Aspect) -> list[Line]:
    """Return a line for each of its effects that changes this aspect."""
    if not fighter.wounds.effects:
        return []
    return [
        Line("EFF-1", "named_effect", effect.modifiers[aspect], fighter.id, effect.name, effect.secret)
        for effect in fighter.wounds.effects
        if aspect in effect.modifiers
    ]


def is_same_name(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


def effect_named(wounds: Wounds, name: str) -> Effect | None:
    return next((effect for effect in wounds.of_kind("named") if is_same_name(effect.name, name)), None)


def conditions_held(wounds: Wounds) -> frozenset[Condition]:
    return frozenset([condition for effect in wounds.effects for condition in effect.conditions])


def with_wounds(fighter: Fighter, wounds: Wounds) -> Fighter:
    """Return the fighter with these wounds, less the conditions of the effects that have ended."""
    if fighter.wounds.effects and (held := conditions_held(fighter.wounds)):
        return replace(fighter, wounds=wounds, conditions=fighter.conditions - (held - conditions_held(wounds)))
    return replace(fighter, wounds=wounds)

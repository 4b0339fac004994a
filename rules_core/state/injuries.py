"""INJ-1: adding an injury to a fighter's wounds, and setting the totals that are the sums of its injuries."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from rules_core.state.wounds import Effect, Healing, Limb, Wounds

OLD_WOUNDS = Effect("injury")
MOST_INJURIES = 12  # told apart on one fighter: every step that wounds it stores them all


def with_injury(wounds: Wounds, injury: Effect) -> Wounds:
    """Return the wounds with one more injury. Past the limit, the slightest joins the old wounds."""
    effects = [*wounds.effects, injury]
    if len(effects) > MOST_INJURIES:
        told = [each for each in wounds.effects if each.origin and not each.origin.permanent]
        if len(told) >= MOST_INJURIES:
            slightest = min(told, key=lambda each: (len(each.useless), -each.value, each.bleeding))
            effects.remove(slightest)
            effects = with_old_wounds(effects, slightest)
    return replace(wounds, effects=tuple(effects))


def with_old_wounds(effects: Iterable[Effect], harm: Effect) -> list[Effect]:
    """Return the effects with this harm added to the old wounds, or beside them if those have begun to heal."""
    effects = list(effects)
    old = next((each for each in effects if each.is_old_wounds and each.healing == Healing()), OLD_WOUNDS)
    new = replace(
        old, value=old.value + harm.value, bleeding=old.bleeding + harm.bleeding, useless=old.useless | harm.useless
    )
    if old is not OLD_WOUNDS:
        effects[effects.index(old)] = new
    elif new.impairs:
        effects.append(new)
    return effects


def with_bleeding(wounds: Wounds, hits: int) -> Wounds:
    """Return the wounds bleeding so many hits a round in all."""
    return with_total(wounds, "bleeding", hits)


def with_penalty(wounds: Wounds, penalty: int) -> Wounds:
    """Return the wounds with this penalty in all, none of which runs out."""
    lasting = tuple(effect for effect in wounds.effects if effect.kind != "penalty")
    return with_total(replace(wounds, effects=lasting), "value", -abs(penalty))


def with_total(wounds: Wounds, field: Literal["bleeding", "value"], total: int) -> Wounds:
    """What is more goes to the old wounds; what is less comes off the oldest injuries first."""
    sign = 1 if field == "bleeding" else -1
    excess = sign * (sum(getattr(injury, field) for injury in wounds.injuries) - total)
    if excess < 0:
        return with_only(wounds, with_old_wounds(wounds.effects, replace(OLD_WOUNDS, **{field: -sign * excess})))
    effects = list(wounds.effects)
    for index, effect in enumerate(effects):
        if effect.kind == "injury" and (eased := min(excess, sign * getattr(effect, field))):
            effects[index] = replace(effect, **{field: getattr(effect, field) - sign * eased})
            excess -= eased
    return with_only(wounds, effects)


def with_useless(wounds: Wounds, limbs: frozenset[Limb]) -> Wounds:
    """Return the wounds with these limbs useless, and no other."""
    kept = (replace(effect, useless=effect.useless & limbs) for effect in wounds.effects)
    return with_only(wounds, with_old_wounds(kept, replace(OLD_WOUNDS, useless=limbs - wounds.useless)))


def with_only(wounds: Wounds, effects: Iterable[Effect]) -> Wounds:
    """Return the wounds with these effects, less any old wounds of which nothing is left."""
    return replace(wounds, effects=tuple([each for each in effects if each.impairs or not each.is_old_wounds]))

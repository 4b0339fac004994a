"""INJ-1 to INJ-3: how grave an injury is, what rest does for it, and how long until a fighter is fit.

Times are in minutes. Nothing here loops over them, so a year costs what an hour does.
"""

from math import ceil

from msgspec.structs import replace

from rules_core.book.rulings import Gravity, Recovery
from rules_core.state.fighter import Fighter
from rules_core.state.wounds import DAY, HOUR, ROUNDS_A_MINUTE, Effect, Wounds

PLACES = 6  # of a hit, so that three thirds make one


def gravity(ruling: Recovery, injury: Effect) -> Gravity:
    """INJ-1: by its penalty before it began to mend."""
    penalty = injury.healing.worst or injury.value
    if injury.useless or is_permanent(injury) or (injury.origin and injury.origin.mortal) or penalty < ruling.medium_to:
        return "severe"
    return "medium" if penalty < ruling.light_to else "light"


def is_permanent(injury: Effect) -> bool:
    return bool(injury.origin and injury.origin.permanent)


def can_be_treated(injury: Effect) -> bool:
    """INJ-2: once a day, until it succeeds."""
    healing = injury.healing
    return not healing.treated and (healing.tried_at is None or healing.age - healing.tried_at >= DAY)


def mending_needed(ruling: Recovery, injury: Effect) -> int:
    return ruling.days[gravity(ruling, injury)] * DAY * ruling.untreated


def mending_rate(ruling: Recovery, injury: Effect) -> int:
    return ruling.untreated if injury.healing.treated else 1


def minutes_to_heal(ruling: Recovery, injury: Effect) -> int | None:
    """Return the rest that an injury still needs as it is now tended, or None if none will do."""
    if is_permanent(injury):
        return None
    return max(0, ceil((mending_needed(ruling, injury) - injury.healing.mended) / mending_rate(ruling, injury)))


def minutes_a_hit(ruling: Recovery, active: bool) -> int:
    return HOUR * (ruling.active_hours if active else ruling.hours)


def minutes_to_full_hits(ruling: Recovery, wounds: Wounds, active: bool = False) -> int:
    return max(0, round((wounds.lost - wounds.regaining) * minutes_a_hit(ruling, active)))


def minutes_until_fit(ruling: Recovery, fighter: Fighter, active: bool = False) -> int | None:
    """Return the rest after which it is awake, with all its hits and no injury that can heal.

    None is for the dead, and for whoever cannot rest yet.
    """
    wounds = fighter.wounds
    if wounds.dead or cannot_rest(wounds):
        return None
    waking = max(1, ceil(wounds.rounds_of("senseless") / ROUNDS_A_MINUTE)) if wounds.unconscious else 0
    injuries = (minutes_to_heal(ruling, injury) or 0 for injury in wounds.injuries)
    return max(waking, minutes_to_full_hits(ruling, wounds, active), *injuries)


def cannot_rest(wounds: Wounds) -> bool:
    """Whether it is bleeding, dying, or under an effect that deals hits."""
    return any(effect.bleeding or effect.hits or effect.is_fatal for effect in wounds.effects)


def rested(ruling: Recovery, wounds: Wounds, minutes: int, active: bool) -> Wounds:
    """Return the wounds after so long a rest."""
    regained = wounds.regaining + minutes / minutes_a_hit(ruling, active)
    whole = int(round(regained, PLACES))
    lost = max(0, wounds.lost - whole)
    effects = (
        mended(ruling, each, minutes) if each.kind == "injury" else run_down(each, minutes) for each in wounds.effects
    )
    regaining = max(0.0, round(regained - whole, 2 * PLACES)) if lost else 0
    return replace(wounds, lost=lost, regaining=regaining, effects=tuple(filter(None, effects)))


def mended(ruling: Recovery, injury: Effect, minutes: int) -> Effect | None:
    """Return an injury so much later, its penalty falling evenly, or None once it has healed."""
    was = injury.healing
    if is_permanent(injury):
        return replace(injury, healing=replace(was, age=was.age + minutes))
    needed, done = mending_needed(ruling, injury), was.mended + minutes * mending_rate(ruling, injury)
    if done >= needed:
        return None
    healing = replace(was, age=was.age + minutes, mended=done, worst=was.worst or injury.value)
    return replace(injury, value=max(injury.value, healing.worst * (needed - done) // needed), healing=healing)


def run_down(effect: Effect, minutes: int) -> Effect | None:
    """Return any other effect so much later, or None once it has run out. A rest that the GM forces kills nobody."""
    if effect.is_fatal or not (effect.rounds or effect.minutes):
        return effect
    rounds, left = max(0, effect.rounds - minutes * ROUNDS_A_MINUTE), max(0, effect.minutes - minutes)
    return replace(effect, rounds=rounds, minutes=left) if rounds or left else None

"""Keeping grips, close range and mounts whole when fighters are put back with no rule run."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.pausing import giving_way
from rules_core.state.body import NOBODY
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter


def with_ties_mended(before: Encounter, after: Encounter, changed: Iterable[str]) -> tuple[Encounter, list[str]]:
    """Cut each tie that is not returned, and put riders on their mounts. Return the encounter, and all who changed.

    Only those `changed` are looked at, and those to whom they were or are tied.
    """
    changed, fighters = dict.fromkeys(changed), after.fighters
    sides = (each.fighters.get(key) for key in giving_way(changed) for each in (before, after))
    partners = {key for fighter in sides if fighter for key in partners_of(fighter) if key}
    mended = {
        key: whole
        for key in giving_way(sorted({*changed, *partners}))
        if (fighter := fighters.get(key)) and (whole := tied_both_ways(fighter, fighters)) != fighter
    }
    return after.with_fighters(mended), list(changed | mended)


def partners_of(fighter: Fighter) -> tuple[str | None, ...]:
    return fighter.mount, fighter.rider, fighter.grip.foe if fighter.grip else None, *fighter.close, *fighter.gripped_by


def tied_both_ways(fighter: Fighter, fighters: dict[str, Fighter]) -> Fighter:
    def other(key: str | None) -> Fighter:
        return fighters.get(key or "", NOBODY)

    key, horse = fighter.id, other(fighter.mount)
    seated = horse.rider == key
    return replace(
        fighter.tied_only_to(fighters),
        mount=fighter.mount if seated else None,
        rider=fighter.rider if other(fighter.rider).mount == key else None,
        place=replace(horse.place, size=fighter.place.size) if seated else fighter.place,
        close=frozenset([foe for foe in fighter.close if key in other(foe).close]),
        grip=fighter.grip if fighter.grip and key in other(fighter.grip.foe).gripped_by else None,
        gripped_by={foe: grip for foe, grip in fighter.gripped_by.items() if other(foe).grips(fighter)},
    )

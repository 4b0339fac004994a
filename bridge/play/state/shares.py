"""Making one change to a fighter that has had others since: the change's own share, and no more."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from rules_core.state.body import STAYS_BEHIND
from rules_core.state.fighter import Fighter
from rules_core.state.injuries import OLD_WOUNDS, with_only
from rules_core.state.wounds import Effect, Wounds

# What to do where a value has changed since. Numbers are amounts, and add up, unless the later value is to be "kept".
Clash = Literal["kept", "summed", "refused"]
CLASHES: dict[str, Clash] = {**dict.fromkeys(("sheet", *STAYS_BEHIND), "kept"), "kit": "refused"}
OLD_WOUNDS_KEY = repr(OLD_WOUNDS.origin)


class Overtaken(Exception):
    """A change to this fighter no longer has a meaning: the text key says why."""

    def __init__(self, fighter: Fighter, key: str) -> None:
        self.fighter, self.key = fighter, key


class Irreconcilable(Exception):
    """Two changes to one value, of which neither can be made without the other."""


def with_share(now: Fighter, was: Fighter, wanted: Fighter) -> Fighter:
    """Return the fighter as it is `now`, changed as from `was` to `wanted`. Raises `Overtaken`."""
    fields = zip(Fighter.__struct_fields__, astuple(now), astuple(was), astuple(wanted), strict=True)
    try:
        shares = {name: merged(its, old, new, CLASHES.get(name, "summed")) for name, its, old, new in fields}
    except Irreconcilable:
        raise Overtaken(now, "daemon.gear_changed_since") from None
    if was.place.point != wanted.place.point:  # half a move would be a place where it never stood
        shares["place"] = shares["place"].at(wanted.place.point, wanted.place.facing)
    return Fighter(**shares)


def merged(now: Any, was: Any, wanted: Any, clash: Clash) -> Any:
    """Return any value as it is `now`, changed as from `was` to `wanted`. None stands for a key that is absent."""
    if was == wanted:
        return now
    if now == was:
        return wanted
    if type(now) is type(was) is type(wanted):
        if isinstance(now, Wounds) and clash == "summed":
            return merged_wounds(now, was, wanted)
        if isinstance(now, Struct):
            parts = zip(now.__struct_fields__, astuple(now), astuple(was), astuple(wanted), strict=True)
            return replace(now, **{name: merged(its, old, new, clash) for name, its, old, new in parts})
        if isinstance(now, dict):
            lenient = "summed" if clash == "refused" else clash
            entries = {key: merged(now.get(key), was.get(key), wanted.get(key), lenient) for key in now | wanted}
            return {key: entry for key, entry in entries.items() if entry is not None}
        if isinstance(now, frozenset):
            return (now - (was - wanted)) | (wanted - was)
        if type(now) is int and clash != "kept":
            return summed(now, was, wanted)
        if isinstance(now, tuple) and clash == "summed":
            return merged_items(now, was, wanted)
    if clash == "refused" and now != wanted:
        raise Irreconcilable
    return now


def merged_wounds(now: Wounds, was: Wounds, wanted: Wounds) -> Wounds:
    """Injuries are followed one by one, and their numbers add up. Old wounds that are absent count as nothing."""
    injuries = [numbered(each.injuries) for each in (now, was, wanted)]
    kept = []
    for key in injuries[0] | injuries[2]:
        absent = OLD_WOUNDS if key[0] == OLD_WOUNDS_KEY else None
        its, old, new = (each.get(key, absent) for each in injuries)
        if injury := None if old and not new else merged(its, old, new, "summed"):
            kept.append(injury)
    others = [tuple(effect for effect in each.effects if effect.kind != "injury") for each in (now, was, wanted)]
    fields = {
        name: merged(getattr(now, name), getattr(was, name), getattr(wanted, name), "summed")
        for name in Wounds.__struct_fields__
        if name != "effects"
    }
    return with_only(Wounds(**fields), (*kept, *merged(others[0], others[1], others[2], "summed")))


def numbered(injuries: tuple[Effect, ...]) -> dict[tuple[str, int], Effect]:
    """Key each injury by its origin, and by how many of the same origin came before it."""
    origins = [repr(injury.origin) for injury in injuries]
    return {(origin, origins[:index].count(origin)): injuries[index] for index, origin in enumerate(origins)}


def summed(now: int, was: int, wanted: int) -> int:
    """Add the change to an amount, stopping at zero: a wound that has healed cannot be taken back twice."""
    total = now + wanted - was
    if min(now, was, wanted) >= 0:
        return max(0, total)
    return min(0, total) if max(now, was, wanted) <= 0 else total


def merged_items(now: tuple[Any, ...], was: tuple[Any, ...], wanted: tuple[Any, ...]) -> tuple[Any, ...]:
    """Remove and add the items that the change did. One that has run down since is still known by its kind."""
    items, removed, added = list(now), less(was, wanted), less(wanted, was)
    for item in removed:
        successor = next((each for each in added if kind_of(each) == kind_of(item)), None)
        if item in items:
            items.remove(item)
        elif successor is not None:  # the change only altered it, and the later alteration stands
            added.remove(successor)
        elif alike := [each for each in less(tuple(items), wanted) if kind_of(each) == kind_of(item)]:
            items.remove(alike[0])
    return (*items, *added)


def less(items: tuple[Any, ...], others: tuple[Any, ...]) -> list[Any]:
    rest = list(items)
    for item in others:
        if item in rest:
            rest.remove(item)
    return rest


def kind_of(item: object) -> object:
    """Return an item's words, without its numbers."""
    return [part for part in astuple(item) if isinstance(part, str)] if isinstance(item, Struct) else item

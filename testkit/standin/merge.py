"""Foundry's rules for applying an update to a document."""

from testkit.json_types import JsonObject


def expand(changes: JsonObject) -> JsonObject:
    """Turn dotted keys into nesting, at every depth."""
    nested: JsonObject = {}
    for path, given in changes.items():
        *parents, last = path.split(".")
        place = nested
        for key in parents:
            place = place.setdefault(key, {})
        value = _expand_value(given)
        both = isinstance(value, dict) and isinstance(place.get(last), dict)
        place[last] = place[last] | value if both else value
    return nested


def _expand_value(value: object) -> object:
    if isinstance(value, list):
        return [_expand_value(item) for item in value]
    return expand(value) if isinstance(value, dict) else value


def merge(old: object, changes: JsonObject) -> JsonObject:
    """Return `old` with the changes: objects merge, and all else is replaced whole."""
    kept = old if isinstance(old, dict) else {}
    return kept | {key: merge(kept.get(key), new) if isinstance(new, dict) else new for key, new in changes.items()}


def difference(old: JsonObject, new: JsonObject) -> JsonObject:
    """Return what differs, as the `changed` argument of an update hook."""
    changed = {}
    for key, value in new.items():
        if key not in old or old[key] != value:
            both = isinstance(value, dict) and isinstance(old.get(key), dict)
            changed[key] = difference(old[key], value) if both else value
    return changed

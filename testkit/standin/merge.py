"""Foundry's rules for applying an update to a document."""


def expand(changes):
    """Turn dotted keys into nesting, at every depth."""
    if isinstance(changes, list):
        return [expand(item) for item in changes]
    if not isinstance(changes, dict):
        return changes
    nested = {}
    for path, value in changes.items():
        *parents, last = path.split(".")
        place = nested
        for key in parents:
            place = place.setdefault(key, {})
        value = expand(value)
        both = isinstance(value, dict) and isinstance(place.get(last), dict)
        place[last] = place[last] | value if both else value
    return nested


def merge(old, changes):
    """Objects merge, and all else is replaced whole."""
    if not isinstance(changes, dict):
        return changes
    old = old if isinstance(old, dict) else {}
    return old | {key: merge(old.get(key), value) for key, value in changes.items()}


def difference(old, new):
    """The `changed` argument of an update hook."""
    changed = {}
    for key, value in new.items():
        if key not in old or old[key] != value:
            both = isinstance(value, dict) and isinstance(old.get(key), dict)
            changed[key] = difference(old[key], value) if both else value
    return changed

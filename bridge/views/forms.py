"""From a button's action and its form's values to the actions to resolve."""

from collections.abc import Mapping
from typing import Any

from bridge.protocol.description import Values
from bridge.views.group_attack import read_group
from bridge.views.stance_form import fitted_parry
from bridge.views.state_form import state_changes
from rules_core import VERBS, Action, Encounter, Rulebook, read_action


def read_actions(step: Mapping[str, Any], values: Values, encounter: Encounter, rulebook: Rulebook) -> list[Action]:
    """Return the actions that a button and its form ask for. Raises `BadData`."""
    if step.get("do") == "group":
        return read_group(values, encounter, rulebook)
    kind = VERBS.get(str(step.get("do")))
    if kind and kind.sets_state and (fighter := encounter.fighters.get(str(step.get("by")))):
        return [read_action({**step, **changes}) for changes in state_changes(values, fighter)]
    return [read_action(filled(step, values))]


def filled(step: Mapping[str, Any], values: Values) -> dict[str, Any]:
    """The step with a form's values laid over it. A form is flat, so it names a part of a field as `split.ID`."""
    fields, parts = dict(step), dict[str, Values]()
    for name, value in values.items():
        field, dotted, part = name.partition(".")
        if dotted:
            parts.setdefault(field, {})[part] = value
        elif value is None:
            fields.pop(name, None)
        else:
            fields[name] = value
    for field, given in parts.items():
        shares = (before if isinstance(before := fields.get(field), dict) else {}) | given
        fields[field] = {key: share for key, share in shares.items() if share}
    return fitted_parry(fields, values) if "parry" in fields else fields

"""The requests that buttons carry."""

from collections.abc import Iterable
from itertools import islice

import msgspec

from bridge.protocol import intents
from bridge.protocol.description import Intent
from rules_core import Action


def carry(intent: intents.Intent) -> Intent:
    carried: Intent = msgspec.to_builtins(intent)
    return carried


def act(**step: object) -> Intent:
    return carry(intents.Act(step))


def act_on(action: Action) -> Intent:
    return act(**msgspec.to_builtins(action))


def look(name: str, token: str | None = None, target: str | None = None, tokens: Iterable[str] = ()) -> Intent:
    return carry(intents.Look(name, token, target, tuple(tokens)))


def act_on_all(steps: Iterable[dict[str, object]]) -> Intent:
    """Return the request for these actions as one undo step: as many of them as a request can hold."""
    return carry(intents.Group(tuple(islice(steps, intents.MOST_IN_GROUP))))

"""An action on its way to being resolved, and who set it going."""

from typing import Literal, Self

from msgspec import Struct

from bridge.play.state.steps import AnyAction, Dice, StepId
from bridge.protocol.facts import Sender
from rules_core.outcome import Question

Means = Literal[
    "request",  # a button or a macro
    "drag",  # a token moved on the map
    "tactics",  # an NPC's own choice, in a batch that the GM set going
    "sheet",  # a sheet or a preset given to tokens
    "document",  # a change in Foundry that is a step of the fight: the tracker's round, or an actor's hits
    "scene",  # a change in Foundry that the fight only follows: a token that comes, goes or is renamed
]


class Initiator(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The user behind an action, and the means by which it came."""

    id: str
    gm: bool = False
    name: str = ""
    means: Means = "request"

    @classmethod
    def of(cls, user: Sender, means: Means = "request") -> Self:
        return cls(user.id, user.gm, user.name, means)


class PendingAction(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An action to run, with its dice so far. It is stored while it waits for an answer."""

    action: AnyAction
    initiator: Initiator
    dice: Dice = {}
    typed: frozenset[str] = frozenset()  # the fighters whose dice are thrown on the table
    amends: StepId | None = None
    pressed: str | None = None  # the button that offered it
    question: Question | None = None  # what it waits for; if it waits with none, the GM's approval

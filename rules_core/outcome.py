"""What `resolve` returns: the three ways in which it ends, and the messages that they hold."""

from msgspec import Struct

from rules_core.actions.action import Action
from rules_core.ledger import Roll
from rules_core.messages import Answer, Args, Choice, Event, Option, Question, Refused
from rules_core.state.encounter import Encounter

__all__ = ["Answer", "Args", "Choice", "Done", "Event", "Option", "Outcome", "Question", "Refused"]


class Done(Struct, frozen=True):
    """An action that got to its end.

    `changed` names the fighters that differ or are gone; `offers` are the follow-ups now open.
    """

    encounter: Encounter
    changed: tuple[str, ...]
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]
    choices: tuple[Choice, ...]
    offers: tuple[Action, ...]


Outcome = Done | Refused | Question

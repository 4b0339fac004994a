"""What a fighter means to do next, and why."""

from msgspec import Struct

from bridge.text import Speaker
from rules_core import Action
from rules_core.messages import Args

MOST_INTENTIONS = 8  # in one turn


class Intention(Struct, frozen=True):
    """Ordinary actions, to be done in order. `target` is the foe or the friend that they concern, if any.

    `reason` is a message key. Among its `args`, `foe` is the target, whichever side it is on.
    """

    who: str
    actions: tuple[Action, ...]
    reason: str
    args: Args = {}
    target: str | None = None

    def said(self, voice: Speaker) -> str:
        """Return the reason in a line, without the fighter's own name: "closes on Wulf"."""
        return voice.say(self.reason, **self.args)

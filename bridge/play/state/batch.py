"""A batch is the NPCs' turns that one press of the GM's button plays. It is stored while it waits for somebody."""

from msgspec import Struct

from bridge.play.state.pending import Initiator, PendingAction
from bridge.play.state.steps import AnyAction, StepId


class Resolution(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What is left to do of an intention. It is moot once its `foe` is down."""

    actions: list[AnyAction]
    foe: str | None = None
    untried: bool = False  # it was chosen on the fight as it stands, and none of it has been done


class NpcTurn(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What is left of an NPC's turn: what it has resolved on, and how often it may still think after that."""

    who: str
    resolutions: list[Resolution] = []
    thoughts: int = 0


class Batch(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """After its `turns`, the tracker goes to `end`, which is the last in the order if the round is then `over`."""

    initiator: Initiator
    turns: list[NpcTurn]
    end: str | None = None
    over: bool = False
    previewed: bool = False
    top: StepId | None = None  # its latest step, with which the next is undone
    shown: list[str] = []  # the buttons whose offers the GM saw that NPCs would take
    weighed: list[str] = []  # the buttons that it has taken, let go or waited for
    awaited: list[str] = []  # those of them that are players' free attacks

    def includes(self, run: PendingAction) -> bool:
        """Whether an action is one of its own, or a player's answer to one."""
        return run.initiator.means == "tactics" or run.pressed in self.awaited

"""A step is one action as it was resolved: enough to show it, undo it, redo it or amend it, with no rule run again."""

import operator
from collections.abc import Iterable
from functools import reduce
from itertools import compress
from typing import TYPE_CHECKING, Self

from msgspec.structs import astuple

from bridge.play.state.characters import RoundId
from bridge.visibility.witnessed import Witnessed
from rules_core import VERBS
from rules_core.actions.action import Action
from rules_core.book.tables import Spot
from rules_core.ledger import Roll
from rules_core.outcome import Event
from rules_core.state.encounter import Dropped, Encounter, Scene
from rules_core.state.fighter import Fighter
from rules_core.state.value import Value

if TYPE_CHECKING:
    AnyAction = Action
else:
    AnyAction = reduce(operator.or_, VERBS.values())

StepId = tuple[int, int]  # its journal entry, and its place there
Dice = dict[str, list[int]]


class StepButton(Value, frozen=True):
    """It takes an `offer`, amends the `choice` of that name, corrects the entry at a `spot`, or else opens the report.

    `by` is the fighter whose owners may press it. One that is not `public` shows in the GM's window alone.
    """

    id: str
    label: str
    by: str | None = None
    users: tuple[str, ...] = ()
    public: bool = True
    offer: AnyAction | None = None
    choice: str | None = None
    spot: Spot | None = None


class StateDelta(Value, frozen=True):
    """One side of a step. Its fighters hold only the fields that the step changed; None is one who is not there."""

    round: int
    fighters: dict[str, Fighter | None]
    scene: Scene | None = None
    ground: tuple[Dropped, ...] | None = None

    @classmethod
    def of(cls, encounter: Encounter, other: Encounter, changed: Iterable[str]) -> Self:
        fighters = {key: apart(encounter.fighters.get(key), other.fighters.get(key)) for key in changed}
        scene = None if encounter.scene is other.scene else encounter.scene.with_map_of(Scene())
        return cls(encounter.round, fighters, scene, None if encounter.ground is other.ground else encounter.ground)


class TrackerTurn(Value, frozen=True):
    """Whose turn the tracker shows, the last `round` in which the NPCs were played, and whether that is `over`."""

    token: str | None = None
    round: RoundId | None = None
    over: bool = False


class Step(Value, frozen=True):
    """`parent` is the step before. A `joined` one is undone with its parent. `closed` are the buttons it made stale."""

    id: StepId
    parent: StepId | None
    action: AnyAction | None  # None when the GM renumbered the round, or a batch of NPCs moved the tracker
    before: StateDelta
    after: StateDelta
    dice: Dice = {}
    rolls: tuple[Roll, ...] = ()
    events: tuple[Event, ...] = ()
    card: str | None = None
    buttons: tuple[StepButton, ...] = ()
    closed: dict[str, StepId] = {}
    joined: bool = False
    opening: StepId | None = None  # the last step before it that changed the round
    shown: str | None = None  # the combatant that it unhid in the tracker
    witnessed: Witnessed | None = None  # what its card told
    turns: tuple[TrackerTurn, TrackerTurn] | None = None  # before and after

    @property
    def changes_round(self) -> bool:
        return self.before.round != self.after.round

    def button(self, key: str) -> StepButton:
        return next(button for button in self.buttons if button.id == key)


FIELDS = Fighter.__struct_fields__


def apart(fighter: Fighter | None, other: Fighter | None) -> Fighter | None:
    if fighter is None or other is None:
        return fighter
    differing = compress(FIELDS[2:], map(operator.is_not, astuple(fighter)[2:], astuple(other)[2:]))
    return Fighter(fighter.id, fighter.side, **{field: getattr(fighter, field) for field in differing})

"""What a window is built from: a fight as one user sees it, and what the daemon remembers of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from bridge.cards.card import LiveButton
from bridge.pausing import giving_way, sorted_giving_way
from bridge.protocol.description import Drafts, Values
from bridge.tactics.standing_orders import StandingOrders
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Rulebook
from rules_core.actions.action import Action
from rules_core.book.gear import Preset
from rules_core.ledger import Roll
from rules_core.outcome import Event
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter


@dataclass(frozen=True)
class WindowContext:
    """A fight, the user who looks at it, and what that user has typed and not sent.

    `voice` speaks to the `viewer`. `may_edit` lets a player change its own sheets.
    """

    encounter: Encounter
    rulebook: Rulebook
    viewer: Viewer
    voice: Speaker
    drafts: Drafts = field(default_factory=dict)
    may_edit: bool = False
    public_name: Callable[[str], str | None] = lambda who: None  # of an injury's dealer, if players have read it
    orders: StandingOrders = field(default_factory=StandingOrders)  # the NPCs', for the GM alone

    @property
    def presets(self) -> Mapping[str, Preset]:
        return self.viewer.presets(self.rulebook)

    def edits(self, who: str) -> bool:
        """Whether the viewer may change this token's sheet."""
        return self.viewer.gm or (self.may_edit and self.viewer.commands(who))

    def fighters(self) -> list[Fighter]:
        """Return those that the viewer knows of, by side and name."""
        return self._known.copy()

    @cached_property
    def _known(self) -> list[Fighter]:
        fighters = self.encounter.fighters
        seen = (each for each in giving_way(fighters.values()) if self.viewer.knows_of(each.id))
        order = [(each.side, self.voice.name(each.id), each.id) for each in seen]
        return [fighters[key] for _, _, key in sorted_giving_way(order)]

    def draft(self, form: str) -> Values:
        return self.drafts.get(form, {})

    def unfolded(self, fold: str) -> bool:
        return bool(self.draft("folds").get(fold))


class TokenLabel(Struct, frozen=True):
    """A token's id and name. It may have no fighter yet; `side` is the one that it would join."""

    id: str
    name: str
    side: str = ""


class PastAction(Struct, frozen=True):
    """A journal entry that has not been undone, and those of its buttons that can still be pressed."""

    round: int
    action: Action
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]
    buttons: Sequence[LiveButton] = ()
    before: Mapping[str, Fighter | None] = {}  # the fighters that it changed
    after: Mapping[str, Fighter | None] = {}


class AwaitingApproval(Struct, frozen=True):
    """A player's action, held for the GM's approval."""

    id: str
    user: str
    action: Action

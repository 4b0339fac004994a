"""What a window is built from: a fight as one user sees it, and what the daemon remembers of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct

from bridge.cards.card import Button
from bridge.cards.public import Secrets
from bridge.text import Speaker
from bridge.views.description import Drafts, Values
from rules_core import Rulebook
from rules_core.actions.action import Action
from rules_core.book.gear import Preset
from rules_core.ledger import Roll
from rules_core.outcome import Event
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter


def presets_open(rulebook: Rulebook, secrets_too: bool) -> Mapping[str, Preset]:
    """Those that the GM wrote, changed or imported are NPCs' sheets, and so are secret."""
    if secrets_too:
        return rulebook.presets
    return {key: each for key, each in Rulebook.standard().presets.items() if rulebook.presets.get(key) == each}


@dataclass(frozen=True)
class Sight:
    """`owned` are this user's fighters, `players` those of any player. `may_edit` lets a player change its sheets."""

    encounter: Encounter
    rulebook: Rulebook
    speaker: Speaker
    gm: bool
    owned: frozenset[str] = frozenset()
    reveal: bool = False
    drafts: Drafts = field(default_factory=dict)
    players: frozenset[str] = frozenset()
    may_edit: bool = False
    player_odds: bool = False

    @cached_property
    def voice(self) -> Speaker:
        """The speaker to use: for a player, it names no hidden token."""
        speaker = self.speaker if self.speaker.fighters else self.speaker.about(self.encounter)
        return speaker if self.gm else speaker.for_players()

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets(self.owned | self.players, self.reveal or self.gm)

    @property
    def shows_odds(self) -> bool:
        """Odds give NPCs' numbers away."""
        return self.gm or self.player_odds

    @property
    def presets(self) -> Mapping[str, Preset]:
        return presets_open(self.rulebook, self.gm or self.reveal)

    def commands(self, who: str) -> bool:
        return self.gm or who in self.owned

    def edits(self, who: str) -> bool:
        return self.gm or (self.may_edit and who in self.owned)

    def sees(self, who: str) -> bool:
        fighter = self.encounter.fighters.get(who)
        return fighter is not None and (self.commands(who) or "hidden" not in fighter.conditions)

    def fighters(self) -> list[Fighter]:
        """Those in view, by side and name."""
        seen = (fighter for fighter in self.encounter.fighters.values() if self.sees(fighter.id))
        return sorted(seen, key=lambda fighter: (fighter.side, fighter.name, fighter.id))

    def draft(self, form: str) -> Values:
        return self.drafts.get(form, {})

    def unfolded(self, fold: str) -> bool:
        return bool(self.draft("folds").get(fold))


class Token(Struct, frozen=True):
    """It may have no fighter yet; `side` is the one that it would join."""

    id: str
    name: str
    side: str = ""


class Past(Struct, frozen=True):
    """A journal entry that has not been undone, and those of its buttons that can still be pressed."""

    round: int
    action: Action
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]
    buttons: Sequence[Button] = ()


class Waiting(Struct, frozen=True):
    """A player's action, held for the GM's approval."""

    id: str
    user: str
    action: Action

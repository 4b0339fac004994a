"""The reader of a card, window, notice or badge, and what that reader may know."""

from collections import ChainMap
from collections.abc import Mapping, Set
from typing import Self

from msgspec import Struct

from bridge.protocol.facts import Token
from rules_core import Encounter, Fighter, Rulebook
from rules_core.book.gear import Preset
from rules_core.ledger import Lines


class Viewer(Struct, frozen=True):
    """Whoever will read something. By default it is any player at all, and so knows the least.

    `players` are the fighters that some player owns, and `owned` those of this one. `reveal` and `player_odds` are the
    GM's settings that open NPCs' numbers, and the odds, to players.
    """

    fighters: Mapping[str, Fighter] = {}
    tokens: Mapping[str, Token] = {}
    players: Set[str] = frozenset()
    owned: Set[str] = frozenset()
    gm: bool = False
    reveal: bool = False
    player_odds: bool = False

    @classmethod
    def as_gm(cls, *encounters: Encounter) -> Self:
        """A viewer who knows everything. Give the newest encounter first, then the one before, for those who left."""
        return cls(ChainMap(*[encounter.fighters for encounter in encounters]), gm=True)

    def commands(self, who: str | None) -> bool:
        """Whether the viewer plays this fighter or token."""
        return self.gm or who in self.owned

    def knows_of(self, who: str | None) -> bool:
        """Whether this fighter exists for the viewer. To a player, a hidden one does not."""
        return who in self.fighters and not self.overlooks(who)

    def overlooks(self, who: str | None) -> bool:
        """Whether this fighter is in the encounter, and hidden from the viewer."""
        fighter = self.fighters.get(who or "")
        return fighter is not None and "hidden" in fighter.conditions and not self.commands(who)

    def token(self, key: str | None) -> Token | None:
        """The token, with or without a sheet, if it exists for the viewer."""
        token = self.tokens.get(key or "")
        return token if token and (not token.hidden or self.commands(key)) else None

    def is_offstage(self, who: str) -> bool:
        """Whether this is an NPC left out of the tracker, such as a guard in the next room: no round names it."""
        token = self.tokens.get(who)
        return token is not None and not (token.combatant or token.owners)

    def name(self, who: str) -> str | None:
        """The fighter's name, "" if it has none, or None if the viewer may not have it."""
        if not (self.gm or self.knows_of(who)):
            return None
        fighter = self.fighters.get(who)
        return fighter.name if fighter else ""

    def knows_numbers(self, who: str | None) -> bool:
        """Whether the viewer may read this fighter's hits, bonuses and stance. With no fighter there is no secret."""
        return not who or self.gm or self.reveal or who in self.players

    def lines(self, lines: Lines) -> Lines:
        """The lines of a roll or a plan that the viewer may read. Show no sum of them as if it were the whole."""
        if self.gm:
            return lines
        return tuple(
            [line for line in lines if not (line.secret or line.key == "cap") and self.knows_numbers(line.owner)]
        )

    @property
    def knows_odds(self) -> bool:
        """Whether the viewer is shown odds, which give NPCs' numbers away."""
        return self.gm or self.player_odds

    def presets(self, rulebook: Rulebook) -> Mapping[str, Preset]:
        """The presets that the viewer may read. Those that the GM wrote, changed or imported are NPCs' sheets."""
        if self.gm or self.reveal:
            return rulebook.presets
        return {key: each for key, each in Rulebook.standard().presets.items() if rulebook.presets.get(key) == each}

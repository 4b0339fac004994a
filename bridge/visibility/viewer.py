"""The reader of a card, window, notice or badge, and what that reader may know."""

from collections.abc import Callable, Mapping, Set
from typing import Self

from msgspec import Struct

from bridge.protocol.facts import Token
from bridge.text.speaker import Unnamed
from bridge.visibility.sight import Sight
from rules_core import Encounter, Fighter, Rulebook
from rules_core.book.gear import Preset
from rules_core.ledger import Lines
from rules_core.state.geometry import Place


class Viewer(Struct, frozen=True):
    """Whoever will read something. By default it is any player at all, and so knows the least.

    `players` are the fighters that some player owns, and `owned` those of this one. `reveal` and `player_odds` are the
    GM's settings that open NPCs' numbers, and the odds, to players. `number_of` numbers the tokens whose names are
    withheld.
    """

    fighters: Mapping[str, Fighter] = {}
    tokens: Mapping[str, Token] = {}
    players: Set[str] = frozenset()
    owned: Set[str] = frozenset()
    gm: bool = False
    reveal: bool = False
    player_odds: bool = False
    sight: Sight | None = None
    number_of: Callable[[str], int] | None = None

    @classmethod
    def as_gm(cls, *encounters: Encounter) -> Self:
        """A viewer who knows everything. Give the newest encounter first, then the one before, for those who left."""
        fighters: dict[str, Fighter] = {}
        for encounter in reversed(encounters):
            fighters |= encounter.fighters
        return cls(fighters, gm=True)

    def commands(self, who: str | None) -> bool:
        """Whether the viewer plays this fighter or token."""
        return self.gm or who in self.owned

    def knows_of(self, who: str | None) -> bool:
        """Whether this fighter exists for the viewer. To a player, one that it overlooks does not."""
        return who in self.fighters and not self.overlooks(who)

    def overlooks(self, who: str | None) -> bool:
        """Whether this fighter or token is there and the viewer must not learn so: it is hidden, or unwitnessed."""
        if not who or self.commands(who):
            return False
        there = self.fighters.get(who) or self.tokens.get(who)
        if there is None:
            return False
        hidden = there.hidden if isinstance(there, Token) else "hidden" in there.conditions
        return hidden or (self.is_offstage(who) and not self._witnessed(who, there.place))

    def is_offstage(self, who: str) -> bool:
        """Whether this is an NPC that players do not see in the tracker, such as a guard in the next room."""
        token = self.tokens.get(who)
        return token is not None and not token.owners and (token.hidden_in_tracker or not token.combatant)

    def _witnessed(self, who: str, place: Place) -> bool:
        """With no player's token on the scene, the GM is showing the players a fight of others."""
        if not (self.sight and self.players):
            return True
        theirs = (self.fighters[key] for key in self.players if key in self.fighters)
        if any(who in each.attacked_by or who in each.gripped_by for each in theirs):
            return True
        return self.sight.reaches(place, self.witnesses())

    def witnesses(self) -> list[Place]:
        """Where the players' tokens stand. What one sees, the whole table may read."""
        return [(self.fighters.get(key) or self.tokens[key]).place for key in sorted(self.players)]

    def token(self, key: str | None) -> Token | None:
        """The token, with or without a sheet, if it exists for the viewer."""
        return None if self.overlooks(key) else self.tokens.get(key or "")

    def knows_name(self, who: str) -> bool:
        """Whether Foundry would show the viewer this token's name. Players know each other's."""
        token = self.tokens.get(who)
        if self.gm or token is None or token.owners:
            return True
        return token.name_shown and not token.hidden_in_tracker and token.disposition != "secret"

    def name(self, who: str) -> str | Unnamed | None:
        """The name of a fighter or token, "" if it has none, or None if the viewer does not know of it."""
        there = self.fighters.get(who) or self.tokens.get(who)
        if there is None or self.overlooks(who):
            return "" if self.gm else None
        if self.knows_name(who):
            return there.name
        hostile = self.tokens[who].disposition in ("hostile", "secret")
        return Unnamed(hostile, self.number_of(who)) if self.number_of else None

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

"""The `rmss` game system: RolemasterSS, and the older one that it grew from."""

from dataclasses import dataclass

from bridge.protocol.facts import Token
from bridge.protocol.outbound import Write
from bridge.systems.adapter import MOST_HITS, Adapter, Match
from bridge.systems.rmss_actor import HITS, ITEM_FIELDS, ITEM_TYPES, MOST, PATHS, Actor, number
from bridge.systems.vocabulary import vocabulary_of
from rules_core.book.rulebook import Rulebook
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Sheet

EXPERIENCE = "system.attributes.experience_points.value"


@dataclass(frozen=True)
class Rmss(Adapter):
    hits_path: str = HITS

    keeps_experience = True
    has_tables = True

    @property
    def paths(self) -> tuple[str, ...]:
        return (*PATHS, EXPERIENCE)

    @property
    def item_types(self) -> tuple[str, ...]:
        return ITEM_TYPES

    @property
    def item_fields(self) -> tuple[str, ...]:
        return ITEM_FIELDS

    def status_name(self, name: str) -> str:
        """The system ticks any effect that is named "Stunned" or "Bleeding": ours must not be."""
        return f"{name} (Estoc)"

    def sheet(self, token: Token, known: Sheet | None, rulebook: Rulebook) -> Sheet | None:
        return self._actor(token, rulebook).sheet(known) if filled_in(token) else None

    def matches(self, token: Token, rulebook: Rulebook) -> list[Match]:
        return self._actor(token, rulebook).matches if filled_in(token) else []

    def hits(self, token: Token) -> int | None:
        left = number(token.values.get(HITS))
        return left if filled_in(token) and left is not None and abs(left) <= MOST_HITS else None

    def agrees(self, token: Token, fighter: Fighter) -> bool:
        """Hits go below 0 here."""
        return self.hits(token) in (None, fighter.hits)

    def credit(self, token: Token, points: int) -> tuple[Write, ...]:
        """A blank field counts as 0. One that is no number is left as it is, as is a token with no actor."""
        held = token.values.get(EXPERIENCE)
        before = number(held) if held else 0
        return (Write(EXPERIENCE, held, max(0, before + points)),) if token.actor and before is not None else ()

    def _actor(self, token: Token, rulebook: Rulebook) -> Actor:
        return Actor(token, vocabulary_of(rulebook), self.corrections)


def filled_in(token: Token) -> bool:
    """A new actor has 1 hit. It is left alone, and its token can take a preset."""
    return (number(token.values.get(MOST)) or 0) > 1

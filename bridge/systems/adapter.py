"""What the daemon reads from, and writes to, the actors of a game system."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from bridge.protocol.facts import Token
from bridge.protocol.outbound import Write
from rules_core import Rulebook
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Sheet

MOST_HITS = 100_000

Standing = Literal["mapped", "guessed", "unknown", "corrected", "abolished", "unused", "spare", "inferred", "stand_in"]


class Match(NamedTuple):
    """What one of an actor's items `becomes` on its sheet, "" for nothing. Its corrections go by `key`."""

    kind: Literal["skill", "weapon", "shield", "attack"]
    key: str
    name: str
    figures: str
    becomes: str
    status: Standing

    @property
    def doubtful(self) -> bool:
        return self.status in ("unknown", "guessed", "stand_in")


@dataclass(frozen=True)
class Adapter:
    """For any system: at most one number, the hits left, at the path that the GM named."""

    hits_path: str = ""
    corrections: Mapping[str, str] = field(default_factory=dict)

    keeps_experience: ClassVar[bool] = False
    has_tables: ClassVar[bool] = False  # which the module can fetch, to import them

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.hits_path,) if self.hits_path else ()

    @property
    def item_types(self) -> tuple[str, ...]:
        return ()

    @property
    def item_fields(self) -> tuple[str, ...]:
        return ()

    def status_name(self, name: str) -> str:
        return name

    def matches(self, token: Token, rulebook: Rulebook) -> list[Match]:
        return []

    def sheet(self, token: Token, known: Sheet | None, rulebook: Rulebook) -> Sheet | None:
        """The token's sheet as its actor has it, if the system holds sheets. It is asked whenever the facts change."""
        return None

    def hits(self, token: Token) -> int | None:
        value = token.values.get(self.hits_path)
        return int(value) if type(value) in (int, float) and value is not None and abs(value) <= MOST_HITS else None

    def agrees(self, token: Token, fighter: Fighter) -> bool:
        """Many systems stop at 0."""
        return self.hits(token) in (None, fighter.hits, max(0, fighter.hits))

    def writes(self, token: Token, fighter: Fighter) -> tuple[Write, ...]:
        if self.hits(token) in (None, fighter.hits):
            return ()
        return (Write(self.hits_path, token.values[self.hits_path], fighter.hits),)

    def credit(self, token: Token, points: int) -> tuple[Write, ...]:
        """Return the write that adds these points to the actor's experience, in a system that keeps it."""
        return ()

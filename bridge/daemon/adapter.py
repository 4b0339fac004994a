"""What the daemon reads from, and writes to, the actors of a game system."""

from dataclasses import dataclass

from bridge.protocol.facts import Token
from bridge.protocol.inbound import Hello
from bridge.protocol.outbound import Write
from rules_core import Rulebook
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Sheet

MOST_HITS = 100_000


@dataclass(frozen=True)
class Adapter:
    """For any system: at most one number, the hits left, at the path that the GM named."""

    hits_path: str = ""

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.hits_path,) if self.hits_path else ()

    @property
    def item_types(self) -> tuple[str, ...]:
        return ()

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


def adapter_for(hello: Hello) -> Adapter:
    return Adapter(hello.hits_path.strip())

"""What outlasts a token's stay in a fight: a linked actor's, from scene to scene, and a deleted token's."""

from typing import Self

from msgspec.structs import replace

from bridge.protocol.facts import Token
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Sheet
from rules_core.state.value import Value
from rules_core.state.wounds import Wounds


class Character(Value, frozen=True):
    side: str
    sheet: Sheet
    wounds: Wounds = Wounds()
    shots: int = 0

    @classmethod
    def of(cls, fighter: Fighter) -> Self:
        return cls(fighter.side, fighter.sheet, fighter.wounds, fighter.kit.shots)

    def on(self, fighter: Fighter) -> Fighter:
        """The same fighter as it has become elsewhere. It takes up its gear afresh only if the sheet's has changed."""
        old, new = fighter.kit.of(fighter.sheet), fighter.kit.of(self.sheet)
        kit = replace(fighter.kit if old == new else new, shots=self.shots)
        return replace(fighter, side=self.side, sheet=self.sheet, wounds=self.wounds, kit=kit)


def shared_actor(token: Token) -> str | None:
    return token.actor if token.linked else None

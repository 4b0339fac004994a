"""What outlasts a token's stay in a fight: a linked actor's, from scene to scene, and a deleted token's."""

from typing import Self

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
        """Return the fighter with this character's side, sheet, wounds and spent ammunition."""
        return fighter.carried_over(self.side, self.sheet, self.wounds, self.shots)


def shared_actor(token: Token) -> str | None:
    return token.actor if token.linked else None

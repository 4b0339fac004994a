"""What outlasts a token's stay in a fight: a linked actor's, from scene to scene, and a deleted token's."""

from collections.abc import Iterable, Mapping
from typing import Self

from msgspec.structs import replace

from bridge.play.state.shares import merged
from bridge.protocol.facts import Token
from rules_core.state.body import NOBODY, as_twin_of, with_body_of, without
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter, Kit
from rules_core.state.sheet import Sheet
from rules_core.state.value import Value
from rules_core.state.wounds import Wounds

RoundId = tuple[tuple[int, int] | None, int]  # the step that began a round, and the number that it gave it


class Character(Value, frozen=True):
    """A body, out of any fight. `rest` is all else of it; with none, it stands with its sheet's gear in hand."""

    side: str
    sheet: Sheet
    wounds: Wounds = Wounds()
    shots: int = 0
    rest: Fighter | None = None

    @classmethod
    def of(cls, fighter: Fighter) -> Self:
        rest = without(with_body_of(NOBODY, fighter), "side", "sheet", "wounds")
        return cls(fighter.side, fighter.sheet, fighter.wounds, fighter.kit.shots, rest)

    def body(self) -> Fighter:
        """Return this character as a fighter that is nowhere yet."""
        rest = self.rest or replace(NOBODY, kit=replace(Kit.of(self.sheet), shots=self.shots))
        return replace(rest, side=self.side, sheet=self.sheet, wounds=self.wounds)

    def on(self, fighter: Fighter) -> Fighter:
        """Return the fighter with this character's body."""
        if self.rest is None:
            return fighter.carried_over(self.side, self.sheet, self.wounds, self.shots)
        return with_body_of(fighter, self.body())


class Departed(Value, frozen=True):
    """The whole fighter of a deleted token. Its turn is that of `round`; with none, it has no turn."""

    fighter: Fighter
    round: RoundId | None = None
    named: bool = False  # players could read its name


def shared_actor(token: Token) -> str | None:
    return token.actor if token.linked else None


def with_twins_alike(
    before: Encounter, after: Encounter, changed: Iterable[str], links: Mapping[str, str]
) -> tuple[Encounter, list[str]]:
    """Give all the tokens of a linked actor what happened to any. Return the encounter, and all who have changed.

    What happened to several at once, as bleeding does, happens once. `links` are the actors, by token.
    """
    changed = list(changed)
    models: dict[str, Fighter | None] = {}
    for key in changed:
        if actor := links.get(key):
            was, now, model = before.fighters.get(key), after.fighters.get(key), models.get(actor)
            models[actor] = merged(model, was, now, "kept") if model and was and now else model or now
    twins = {
        key: twin
        for key, actor in (links.items() if models else ())
        if (model := models.get(actor)) and (fighter := after.fighters.get(key))
        if (twin := as_twin_of(fighter, model)) != fighter
    }
    return (after.with_fighters(twins) if twins else after), list(dict.fromkeys((*changed, *twins)))

"""Standing up, lying down and turning."""

from typing import Self

from rules_core.actions.action import Action, Caption, Solo, find
from rules_core.book.rulebook import Rulebook
from rules_core.effects.fronts import note_turning
from rules_core.effects.movement import turn_to
from rules_core.effects.turns import expose, lay_prone, menaces
from rules_core.fight import Fight, refusal
from rules_core.messages import Event
from rules_core.state.fighter import Fighter
from rules_core.state.value import Degrees


class Stand(Solo[None], frozen=True):
    for_horses = True
    while_captive = True
    rank = 0

    def menu_rank(self, actor: Fighter) -> int | None:
        """Wrestlers fight on where they lie."""
        return None if actor.in_grip else self.rank

    def check(self, fight: Fight, actor: Fighter) -> None:
        if actor.on_feet:
            raise refusal("POS-3", "already_standing", who=self.by)
        fight.require(not actor.held, "GRP-6", "held_down", who=self.by)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return 50

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        fight.change(self.by, conditions=actor.conditions - {"prone", "downed"})
        fight.tell("RND-3", "stands", who=self.by)
        expose(fight, actor, [foe for foe in menaces(fight, actor) if foe.id in actor.close])


class GoProne(Solo[None], frozen=True):
    def check(self, fight: Fight, actor: Fighter) -> None:
        if actor.prone:
            raise refusal("POS-3", "already_prone", who=self.by)
        if actor.mount:
            raise refusal("MNT-10", "not_from_the_saddle")

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        lay_prone(fight, self.by)
        fight.tell("POS-3", "goes_prone", who=self.by)


class Face(Solo[None], frozen=True):
    """Towards the target, or a `facing` in degrees clockwise from north. A rider turns its mount."""

    facing: Degrees | None = None

    for_horses = True
    while_captive = True
    needs_approval = False
    places_fighters = True

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        return cls(by=actor.id, target=target)

    def bearing(self, fight: Fight, actor: Fighter) -> float:
        if self.facing is not None:
            return self.facing
        if not self.target:
            raise refusal("RND-7", "no_target")
        return actor.place.bearing(find(fight, self.target).place.point)

    def check(self, fight: Fight, actor: Fighter) -> None:
        self.bearing(fight, actor)

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        turn_to(fight, self.by, self.bearing(fight, actor))
        foe = self.target if self.target and self.facing is None and fight[self.target].side != actor.side else None
        note_turning(fight, actor, foe)

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        return Caption("face")

    def narration(self, events: tuple[Event, ...], offers: tuple[Action, ...]) -> tuple[Event, ...]:
        if self.target and self.facing is None:
            return (Event("RND-3", "faces", {"who": self.by, "foe": self.target}),)
        return (Event("RND-3", "turns", {"who": self.by}),)

"""GRP-13: dragging and binding a prisoner, and letting go of one or untying it."""

from functools import partial
from typing import Self

from msgspec.structs import replace

from rules_core.actions.action import Action, Aimed, Caption, Ready, find, require_reach
from rules_core.actions.holds import WithGrip
from rules_core.actions.move import Move
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.awareness import hidden_from, perceives
from rules_core.chapters.course import Course
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.haste import hurried_cost
from rules_core.chapters.prisoners import in_tow, is_at_mercy
from rules_core.chapters.sizes import require_not_too_big
from rules_core.effects.binding import tie
from rules_core.effects.gear import let_fall
from rules_core.effects.ties import let_go, separate, take_grip
from rules_core.effects.turns import set_condition
from rules_core.fight import Fight, refusal
from rules_core.messages import Event
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter, Grip


def require_free_to_handle(fight: Fight, actor: Fighter, prisoner: Fighter) -> None:
    fight.require(not (actor.mount or prisoner.mount or prisoner.rider), "GRP-13", "not_from_the_saddle")
    fight.require(not actor.stunned, "WND-3", "stunned", who=actor.id)
    fight.require(not actor.gripped_by, "GRP-7", "in_a_grip", who=actor.id)
    fight.require("fled" not in prisoner.conditions, "RND-6", "target_fled", foe=prisoner.id)
    require_reach(fight, actor, prisoner, 0)


def put_down(fight: Fight, key: str, foe: Fighter) -> None:
    """Let go. Only a foe who can still fight stays at close range."""
    let_go(fight, key)
    if foe.out:
        separate(fight, key, foe.id)


class Drag(Move, frozen=True):
    """Move with a held or helpless fighter in tow: the target, or else the one that it grips.

    With nowhere to go `to`, it takes hold of the target, for the drags to come.
    """

    for_horses = False
    while_captive = False
    shown_as = "button"

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        return cls(by=actor.id, target=target)

    @property
    def implies_its_target(self) -> bool:
        return not self.target

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        return self.by, self.target

    def prisoner(self, fight: Fight, actor: Fighter) -> Fighter:
        if not (key := self.target or (actor.grip and actor.grip.foe)):
            raise refusal("RND-7", "no_target")
        if key == actor.id:
            raise refusal("RND-7", "own_target", who=key)
        return find(fight, key)

    def check(self, fight: Fight, actor: Fighter) -> None:
        prisoner = self.prisoner(fight, actor)
        if hidden_from(prisoner, actor):
            fight.require(perceives(fight, actor, prisoner), "AWR-4", "target_hidden", who=actor.id)
        held = actor.grips(prisoner) and prisoner.held
        fight.require(held or is_at_mercy(prisoner), "GRP-13", "not_held", foe=prisoner.id)
        if self.to is None and actor.grips(prisoner):
            raise refusal("GRP-13", "already_in_tow", who=actor.id, foe=prisoner.id)
        if self.start and actor.place.distance_to(self.start):
            raise refusal("MOV-1", "has_moved_on", who=actor.id)
        require_not_too_big(fight, prisoner, actor)
        require_free_to_handle(fight, actor, prisoner)

    def course(self, fight: Fight, actor: Fighter) -> Course:
        laden = Fight(fight.encounter(), fight.rules, fight.dice)
        self.take_hold(laden)
        return super().course(laden, laden[actor.id])

    def prepare(self, fight: Fight) -> Ready:
        if self.to is not None:
            return super().prepare(fight)
        actor = find(fight, self.by)
        self.require_fit(fight, actor)
        self.check(fight, actor)
        return self.ready(fight, actor, 0, (), partial(self.take_in_tow, fight))

    def take_hold(self, fight: Fight) -> Fighter:
        """Grip the prisoner, unless it does already, and return it."""
        prisoner = self.prisoner(fight, fight[self.by])
        if not fight[self.by].grips(prisoner):
            take_grip(fight, self.by, Grip(prisoner.id, "body"))
        return fight[prisoner.id]

    def take_in_tow(self, fight: Fight) -> None:
        fight.tell("GRP-13", "takes_in_tow", who=self.by, foe=self.take_hold(fight).id)

    def travel(self, fight: Fight, course: Course) -> None:
        bearer, prisoner = fight[self.by], self.take_hold(fight)
        if course.metres:
            # The prisoner goes first, so that the bearer never leaves its reach.
            for other in sorted(prisoner.close - {self.by}):
                separate(fight, prisoner.id, other)
            if prisoner.kit.shield_on == "planted":
                let_fall(fight, prisoner.id, "shield")
            fight.change(prisoner.id, place=in_tow(fight, prisoner.place, course.places))
            fight.tell("GRP-13", "drags", who=self.by, foe=prisoner.id, metres=round(course.metres, 1))
        super().travel(fight, course)
        if not bearer.grips(prisoner):
            put_down(fight, self.by, prisoner)

    def narration(self, events: tuple[Event, ...], offers: tuple[Action, ...]) -> tuple[Event, ...]:
        return ()


def as_played_by(fighter: Fighter, move: Move) -> Move:
    """Return a move made on the map as this fighter makes it: whoever has a grip takes its foe along."""
    if not fighter.grip or move.to == fighter.place.point:
        return move
    return Drag(**{field: getattr(replace(move, target=fighter.grip.foe), field) for field in move.__struct_fields__})


class Bind(Aimed[None], frozen=True):
    """Tie a helpless or surrendered foe. Once begun, it goes on in each round in which the binder does nothing else."""

    once = "bind"
    once_by = "GRP-13"
    vies_with_parry = True

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        return cls(by=actor.id, target=target or cls.implied_target(actor))

    @staticmethod
    def implied_target(actor: Fighter) -> str | None:
        work = actor.turn.binding or actor.grip
        return work.foe if work else None

    def check(self, fight: Fight, found: Exchange) -> None:
        foe = found.target
        if "bound" in foe.conditions:
            raise refusal("GRP-13", "already_bound", foe=foe.id)
        fight.require(is_at_mercy(foe), "GRP-13", "not_at_mercy", foe=foe.id)
        require_free_to_handle(fight, found.attacker, foe)

    def cost(self, fight: Fight, found: Exchange) -> int:
        return hurried_cost(fight, found.attacker, fight.rulings.activity.bind)

    def apply(self, fight: Fight, found: Exchange, plan: None) -> None:
        tie(fight, self.by, found.target.id)


class Release(WithGrip[None], frozen=True):
    """Let go of the foe that it grips (GRP-7), or else untie the target."""

    offensive = False

    def find_target(self, fight: Fight, actor: Fighter) -> Fighter:
        target = fight.fighters.get(self.target or "")
        if target and target is not actor and "bound" in target.conditions:
            return target
        return super().find_target(fight, actor)

    def require_target(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if not actor.grips(target):  # one lets go even of the dead
            super().require_target(fight, actor, target)

    def unties(self, found: Exchange) -> bool:
        return "bound" in found.target.conditions and not found.attacker.grips(found.target)

    def check(self, fight: Fight, found: Exchange) -> None:
        if self.unties(found):
            require_reach(fight, found.attacker, found.target, 0)
        else:
            super().check(fight, found)

    def apply(self, fight: Fight, found: Exchange, plan: None) -> None:
        if self.unties(found):
            set_condition(fight, found.target.id, "bound", False)
            fight.tell("GRP-13", "unties", who=self.by, foe=found.target.id)
        else:
            put_down(fight, self.by, found.target)
            fight.tell("GRP-7", "releases", who=self.by, foe=found.target.id)

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        return None if actor.grip else Caption("untie")

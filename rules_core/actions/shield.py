"""SHD-3 and SHD-4: what else a shield is for."""

from typing import ClassVar, Literal

from rules_core.actions.action import Caption, Group, Options, Solo
from rules_core.book.gear import Shield
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.shields import at_shoulder, fit_for_wall, raised_shield
from rules_core.effects.turns import mark
from rules_core.fight import Fight, refusal
from rules_core.state.fighter import Fighter

Formation = Literal["none", "wall", "tortoise"]


class WithShield(Solo[None], frozen=True):
    group: ClassVar[Group] = "shield"

    def shield(self, fight: Fight, actor: Fighter, rule: str = "SHD-4") -> Shield:
        if (shield := fight.rules.shields.get(actor.kit.shield or "")) is None:
            raise refusal(rule, "no_shield", who=self.by)
        return shield


class Shelter(WithShield, frozen=True):
    """Until the round ends."""

    once = "shelter"
    defensive = True

    def check(self, fight: Fight, actor: Fighter) -> None:
        self.shield(fight, actor, "SHD-3")
        fight.require(raised_shield(fight, actor), "SHD-3", "shield_not_raised", who=self.by)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return 80

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        fight.tell("SHD-3", "shelters", who=self.by)


class PlantShield(WithShield, frozen=True):
    """Plant the shield, or take it up again. Whoever walks off leaves it there."""

    def check(self, fight: Fight, actor: Fighter) -> None:
        fight.require(self.shield(fight, actor).planted, "SHD-4", "cannot_be_planted", item=actor.kit.shield or "")
        fight.require(not actor.mount, "SHD-4", "not_from_the_saddle")

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return fight.rulings.activity.plant_shield

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        if actor.kit.shield_on == "planted":
            fight.change_kit(self.by, shield_on="arm")
            fight.tell("SHD-4", "takes_up_shield", who=self.by)
        else:
            fight.change_kit(self.by, shield_on="planted")
            fight.tell("SHD-4", "plants_shield", who=self.by)

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        return Caption("take_up") if actor.kit.shield_on == "planted" else None


class SlingShield(WithShield, frozen=True):
    """Sling the shield, or take it back on the arm. One that cannot guard from its strap goes on the back."""

    def check(self, fight: Fight, actor: Fighter) -> None:
        self.shield(fight, actor)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return fight.rulings.activity.sling_shield

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        if actor.kit.shield_on in ("slung", "back"):
            fight.change_kit(self.by, shield_on="arm")
            fight.tell("SHD-4", "takes_up_shield", who=self.by)
        elif self.shield(fight, actor).slung is None or actor.kit.guige_broken:
            fight.change_kit(self.by, shield_on="back")
            fight.tell("SHD-4", "stows_shield", who=self.by)
        else:
            fight.change_kit(self.by, shield_on="slung")
            fight.tell("SHD-4", "slings_shield", who=self.by)

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        return Caption("take_up") if actor.kit.shield_on in ("slung", "back") else None


def formations(actor: Fighter) -> tuple[Formation, ...]:
    """Return the formations that it is not in, the default first."""
    every: tuple[Formation, ...] = ("none", "wall", "tortoise")
    return tuple(formation for formation in every if formation != actor.stance.formation)


class FormWall(WithShield, frozen=True):
    """Change formation. By default it joins a wall, or leaves the formation that it is in."""

    formation: Formation | None = None

    def check(self, fight: Fight, actor: Fighter) -> None:
        if (self.formation or formations(actor)[0]) != "none":
            self.shield(fight, actor)
            fight.require(fit_for_wall(fight, actor), "SHD-4", "unfit_for_a_wall", who=self.by)
            fight.require("left_wall" not in actor.turn.done, "SHD-5", "has_left_the_wall", who=self.by)
            fight.require(at_shoulder(fight, actor), "SHD-4", "no_wall_mate", who=self.by)

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        formation = self.formation or formations(actor)[0]
        fight.change_stance(self.by, formation=formation)
        if fight.round and formation == "none" and actor.stance.formation != "none":
            mark(fight, self.by, "left_wall")
        fight.tell("SHD-4", "takes_formation", who=self.by, formation=formation)

    def options(self, fight: Fight) -> Options:
        return {"formation": formations(fight[self.by])}

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        leaves = actor.stance.formation != "none" and self.formation in (None, "none")
        return Caption("leave_wall") if leaves else None

"""MIS: a shot or a throw, and reloading."""

from typing import ClassVar

from msgspec.structs import replace

from rules_core.actions.action import Caption, Group, Options, Solo
from rules_core.actions.assault import Assault
from rules_core.book.gear import Weapon
from rules_core.book.rulebook import Rulebook
from rules_core.chances.plans import Odds
from rules_core.chapters import missiles
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.hands import require_usable
from rules_core.chapters.haste import activity_beside_parry
from rules_core.chapters.line_of_fire import obstruction
from rules_core.chapters.rides import best_shot
from rules_core.chapters.rolls import moving_manoeuvre
from rules_core.chapters.rounds import SHOT
from rules_core.chapters.skills import skill
from rules_core.chapters.stray_shots import stray_margin, stray_shot, strays
from rules_core.chapters.walls import blocks_shot
from rules_core.effects.blows import land
from rules_core.effects.fronts import note_turning
from rules_core.effects.gear import let_fall
from rules_core.effects.harm import suffer
from rules_core.effects.movement import turn_to
from rules_core.effects.rolling import attempt
from rules_core.effects.turns import grant, mark, parried, pay_missile_parry
from rules_core.fight import Fight, refusal
from rules_core.plans import Blow, ManoeuvreRoll, Plan
from rules_core.state.fighter import Fighter, FreeAttack
from rules_core.state.value import Count, Label

Shot = tuple[Blow] | tuple[ManoeuvreRoll, Blow]


def missile_weapon(fight: Fight, actor: Fighter) -> tuple[Weapon, str]:
    """Return the weapon that it shoots or throws, with its own skill."""
    weapon = fight.weapon(actor)
    if weapon is None or (own := missiles.missile_skill(weapon)) is None:
        raise refusal("MIS-1", "no_missile_weapon", who=actor.id)
    return weapon, own


def require_ammunition(fight: Fight, actor: Fighter) -> None:
    fight.require(missiles.ammunition(fight, actor), "MIS-1", "no_ammunition", who=actor.id)


def still_to_load(actor: Fighter) -> int:
    return actor.kit.loading.get(actor.kit.weapon or "", 0)


def set_loading(fight: Fight, actor: Fighter, activity: int) -> None:
    loading = fight[actor.id].kit.loading | {actor.kit.weapon or "": activity}
    fight.change_kit(actor.id, loading={weapon: left for weapon, left in loading.items() if left})


def lower_guard(fight: Fight, shooter: Fighter, foes: list[Fighter]) -> None:
    """MIS-9: these foes may strike it where it shot or reloaded."""
    left_behind = shooter.place if shooter.place.distance(fight[shooter.id].place) else None
    for foe in foes:
        grant(fight, foe.id, FreeAttack("POS-6", shooter.id, place=left_behind))


class Shoot(Assault[Shot], frozen=True):
    skill: Label | None = None

    group: ClassVar[Group] = "missile"
    effort = SHOT
    vies_with_parry = True
    rank = 20
    matters_from_afar = True

    def meet(self, fight: Fight, actor: Fighter, target: Fighter) -> Exchange:
        farthest = missiles.ranges(fight, missile_weapon(fight, actor)[0])[-1].upto
        return best_shot(fight, actor, target, farthest, lambda found: self.plan(fight, found)[-1].modifier)

    def check(self, fight: Fight, found: Exchange) -> None:
        shooter, foe = found.attacker, found.target.id
        weapon, own = missile_weapon(fight, shooter)
        require_usable(fight, shooter, weapon, "main", lying_down=weapon.family == "crossbows")  # MIS-9
        fight.require(not shooter.turn.travel.sprinting, "MOV-1", "sprinting", who=self.by)
        fight.require(all(fight[other].out for other in shooter.close), "MIS-1", "too_close_to_shoot", who=self.by)
        if weapon.launcher:
            require_ammunition(fight, shooter)
            left = still_to_load(shooter)
            fight.require(not left, "MIS-2", "not_loaded", who=self.by, activity=left)
        farthest = missiles.ranges(fight, weapon)[-1].upto
        fight.require(found.distance <= farthest, "MIS-1", "out_of_range", foe=foe, metres=farthest)
        fight.require(not blocks_shot(fight, shooter.place, found.target.place), "ATK-2", "wall_between", foe=foe)
        if missiles.jolted(fight, shooter):
            fight.require(skill(shooter, "mounted_archery").ranks, "MIS-4", "needs_mounted_archery", who=self.by)
        if self.skill and self.skill not in missiles.usable_skills(fight, shooter, own):
            raise refusal("MIS-4" if missiles.jolted(fight, shooter) else "MIS-3", "wrong_skill", skill=self.skill)
        self.require_effort(fight, found)

    def cost(self, fight: Fight, found: Exchange) -> int:
        """By default, no more than a parry already made has left for it (RND-8)."""
        cost, spare = super().cost(fight, found), activity_beside_parry(fight, found.attacker)
        return min(cost, max(self.effort.least, spare)) if self.activity is None else cost

    def plan(self, fight: Fight, found: Exchange) -> Shot:
        shooter = found.attacker
        weapon, own = missile_weapon(fight, shooter)
        used = self.skill or missiles.usable_skills(fight, shooter, own)[0]
        blow = missiles.shot(fight, found, weapon, own, used, self.manner(fight, found), self.cover)
        blow = replace(blow, shift=0) if self.uncontrolled else blow
        return (
            (moving_manoeuvre(fight, shooter, "riding", "riding"), blow) if shooter.mount and used == own else (blow,)
        )

    def apply(self, fight: Fight, found: Exchange, plan: Shot) -> None:
        shooter, blow = found.attacker, plan[-1]
        mark(fight, self.by, "shot")
        if not shooter.mount and shooter.on_feet:
            turn_to(fight, self.by, shooter.place.bearing(found.target.place.point))
            note_turning(fight, shooter, found.target.id)
        if len(plan) == 2:
            feat = attempt(fight, plan[0])
            suffer(fight, self.by, feat)
            if not fight[self.by].on_feet or fight[self.by].helpless:
                self.loose(fight, found)
                return
            blow = blow.plus(missiles.shortfall_line(feat, self.by))
        if missile_weapon(fight, shooter)[0].thrown:
            fight.tell("MIS-1", "hurls", who=self.by, foe=blow.target, item=shooter.kit.weapon or "")
        if parried(plan):
            pay_missile_parry(fight, blow.target)
        _, at_risk = obstruction(fight, shooter, found.target, missile_weapon(fight, shooter)[0])
        cell = land(fight, blow)
        if not (cell.fumble or cell.harms) and strays(fight, blow, fight.rolls[-1]):
            fight.tell("MIS-8", "strays", who=self.by, foe=at_risk[0].id)
            land(fight, stray_shot(fight, shooter, at_risk[0], blow))
        if not cell.fumble:
            self.loose(fight, found)

    def engage(self, fight: Fight, found: Exchange, plan: Shot) -> None:
        shooter = found.attacker
        pressing = missiles.pressing_foes(fight, shooter, missile_weapon(fight, shooter)[0])
        super().engage(fight, found, plan)
        lower_guard(fight, shooter, pressing)

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the odds against its target, with the chance that it strays (MIS-8)."""
        usual, (*riding, shot) = super().odds(fight, plans), plans
        if not isinstance(shot, Blow) or not (margin := stray_margin(fight, shot)):
            return usual
        # It strays exactly when a parry worth that margin would be a clean one.
        guarded = super().odds(fight, (*riding, replace(shot, melee=True, parry=margin)))
        return replace(usual, outcomes=usual.outcomes | {"stray": guarded.outcomes["clean_parry"]})

    def loose(self, fight: Fight, found: Exchange) -> None:
        shooter = found.attacker
        weapon, _ = missile_weapon(fight, shooter)
        if weapon.launcher:
            fight.change_kit(self.by, shots=shooter.kit.shots + 1)
            set_loading(fight, shooter, weapon.reload)
        else:
            let_fall(fight, self.by, "main", found.target.place.point)

    def options(self, fight: Fight) -> Options:
        shooter = fight[self.by]
        skills = missiles.usable_skills(fight, shooter, missile_weapon(fight, shooter)[1])
        return {**super().options(fight), "skill": tuple(skills)}

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        weapon = rules.weapons.get(item := actor.kit.weapon or "")
        return Caption("throw", {"item": item}) if weapon and weapon.thrown else None


class Reload(Solo[None], frozen=True):
    """MIS-2: with all the activity that it needs or has, unless told how much."""

    activity: Count | None = None

    group: ClassVar[Group] = "missile"
    matters_from_afar = True
    vies_with_parry = True

    def check(self, fight: Fight, actor: Fighter) -> None:
        weapon, _ = missile_weapon(fight, actor)
        if not still_to_load(actor):
            raise refusal("MIS-2", "already_loaded", who=self.by)
        require_usable(fight, actor, weapon, "main")
        require_ammunition(fight, actor)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        spare = activity_beside_parry(fight, actor) if self.timed(fight) else still_to_load(actor)
        return max(1, min(still_to_load(actor), self.activity or spare))

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        left = still_to_load(actor) - self.cost(fight, actor)
        set_loading(fight, actor, left)
        if left:
            fight.tell("MIS-2", "reloading", who=self.by, activity=left)
        else:
            fight.tell("MIS-2", "reloaded", who=self.by)
        if self.timed(fight):
            lower_guard(fight, actor, missiles.pressing_foes(fight, actor, missile_weapon(fight, actor)[0]))

    def options(self, fight: Fight) -> Options:
        return {"activity": range(1, replace(self, activity=None).cost(fight, fight[self.by]) + 1)}

"""MNT-12: a charge, from the run-up to the blow, as one action."""

import math
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from rules_core.actions.action import Aimed, Group, Options, Ready, find
from rules_core.actions.attack import Attack
from rules_core.actions.move import Move
from rules_core.chances.blows import withstood
from rules_core.chances.plans import Odds, aims, on_success, reaches_total, usual_odds
from rules_core.chapters.awareness import hidden_from
from rules_core.chapters.course import LEEWAY, Course, has_room
from rules_core.chapters.horses import top_gait
from rules_core.chapters.mounted import carrier, earned_gait
from rules_core.chapters.nerve import daunts, nerve_roll
from rules_core.chapters.position import engaged_foes, reaches, threatens, weapon_length, within
from rules_core.chapters.rides import put_at
from rules_core.chapters.speed import faster, run_up_needed, slower, speed_after
from rules_core.effects.fright import face_up_to
from rules_core.effects.settling import settle
from rules_core.effects.travel import change_travel, set_speed
from rules_core.fight import Fight, refusal
from rules_core.messages import Interrupted
from rules_core.plans import Blow, ManoeuvreRoll, Plan
from rules_core.state.fighter import GAITS, Fighter, Speed
from rules_core.state.geometry import Point

STOPS_IT = frozenset({"stun", "knock_down", "out"})


class Charge(Aimed[None], frozen=True):
    """Ride or sprint straight at the target, meet any braced polearms, and strike one blow.

    With `ride_on`, a rider strikes in passing and goes on, unless the target is braced or in a shield wall.
    """

    ride_on: bool = False

    group: ClassVar[Group] = "melee"
    is_attack = True
    offensive = True
    places_fighters = True
    rank = 25

    def menu_rank(self, actor: Fighter) -> int | None:
        return self.rank if actor.mount else None

    def matters_from_afar_to(self, actor: Fighter) -> bool:
        return bool(actor.mount)

    def is_rash(self, plans: tuple[Plan, ...]) -> bool:
        return isinstance(plans[0], ManoeuvreRoll)

    def prepare(self, fight: Fight) -> Ready:
        """Plan the blow on a copy of the fight, in which the ground has been covered."""
        actor = find(fight, self.by)
        target = self.find_target(fight, actor)
        self.require_target(fight, actor, target)
        self.require_room(fight, actor, target)
        self.require_fit(fight, actor)
        trial = Fight(fight.encounter(), fight.rules, fight.dice, fight.force)
        spent = self.run_up(trial, target)
        blow = self.blow(actor).prepare(trial)
        if not any(line.key in ("charge", "impetus") for line in blow.plans[0].lines):
            slowest: Speed = (
                min(fight.rulings.mounted.charge, key=GAITS.index, default="halt") if actor.mount else "sprint"
            )
            if short := run_up_needed(trial, trial[self.by], slowest):
                fight.require(False, "MOV-2", "short_run_up", who=self.by, metres=max(0.1, round(short, 1)))
            else:
                fight.require(False, "MNT-12", "no_speed_to_charge", who=self.by)
        nerve = (nerve_roll(trial, carrier(trial, actor)),) if self.is_daunted(trial, target) else ()
        return Ready(partial(self.go, fight, target), spent + blow.cost, (*nerve, *blow.plans))

    def require_room(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        """Refuse, beyond forcing, whoever has no charge to make: a menu then gives it no row."""
        under_way = earned_gait(fight, actor) in fight.rulings.mounted.charge
        if actor.close or reaches(fight, actor, target) or (not under_way and engaged_foes(fight, actor)):
            raise refusal("MNT-12", "no_room_to_charge", who=self.by)
        weapon = fight.weapon(actor)
        if weapon.launcher if weapon else not actor.sheet.natural_attacks:
            raise refusal("ATK-1", "no_melee_weapon", who=self.by)
        if not fight.round:
            raise refusal("MNT-12", "charge_needs_round")
        fight.require(actor.on_feet, "POS-3", "not_standing", who=self.by)

    def blow(self, actor: Fighter) -> Attack:
        attack = Attack(by=self.by, target=self.target, force=self.force, modifier=self.modifier, label=self.label)
        return replace(attack, hand="main") if actor.kit.weapon else attack

    def is_daunted(self, fight: Fight, target: Fighter) -> bool:
        """Whether its horse, at the end of the line, must be driven at the target (MNT-13)."""
        actor = fight[self.by]
        return bool(actor.mount) and not self.force and daunts(fight, fight[target.id], carrier(fight, actor))

    def passes_by(self, fight: Fight, actor: Fighter, target: Fighter) -> bool:
        """Whether it can `ride_on`: nothing that the target holds would stop the horse."""
        return bool(actor.mount) and not daunts(fight, target, carrier(fight, actor))

    def destination(self, fight: Fight, actor: Fighter, target: Fighter, onward: bool) -> Point:
        """Return the end of the line: some way past the target, or else the nearest free place before it."""
        start, foe, grid = carrier(fight, actor).place, carrier(fight, target).place, fight.scene.grid
        if onward:
            distance = start.distance_to(foe.point)
            aside = math.degrees(math.atan2(within(fight, actor, target, 0) / 2, distance))
            points = [start.towards(start.bearing(foe.point) - aside, distance + fight.rulings.mounted.ride_on)]
        else:
            gap = (start.size + foe.size) / 2 + LEEWAY
            points = [foe.towards(foe.bearing(start.point), gap + back * start.size) for back in (0, 0.5, 1)]
        places = [start.at(grid.space_at(point, start.point) if grid else point) for point in points]
        return next((place for place in places if has_room(fight, actor, place)), places[0]).point

    def run_up(self, fight: Fight, target: Fighter) -> int:
        """Take the fastest gait or pace that the line earns, and cover it. Return the activity spent."""
        actor = fight[self.by]
        onward = self.ride_on and self.passes_by(fight, actor, target)
        to = self.destination(fight, actor, target, onward)
        self.gather_speed(fight, actor, actor.place.distance_to(target.place.point if onward else to))
        facing = None if onward else actor.place.at(to).bearing(target.place.point)
        move, actor = Move(by=self.by, to=to, facing=facing, force=self.force), fight[self.by]
        move.require_fit(fight, actor)
        move.check(fight, actor)
        course = move.course(fight, actor)
        self.require_way(fight, actor, target, course)
        travel = partial(move.travel, fight, course if onward else replace(course, stop=None))
        move.ready(fight, actor, course.activity, (), travel).go()
        if not onward:
            change_travel(fight, self.by, stopped="foe")
        return course.activity

    def gather_speed(self, fight: Fight, actor: Fighter, metres: float) -> None:
        legs = carrier(fight, actor)
        if not actor.mount:
            fight.require(actor.turn.done.isdisjoint(("shot", "parry")), "MOV-1", "too_late_to_sprint", who=self.by)
            set_speed(fight, self.by, "sprint")
            change_travel(fight, self.by, sprinting=True)
        else:  # MOV-2: as any move does, even once RND-2 has fixed the gait
            earned = speed_after(fight, legs, legs.turn.travel.run_up + metres)
            set_speed(fight, self.by, slower(legs, faster(legs, legs.gait, earned), top_gait(fight, legs)))

    def require_way(self, fight: Fight, actor: Fighter, target: Fighter, course: Course) -> None:
        """Refuse a line that is cut short before the target is in reach, or by a wall or another foe before it."""
        if not (stop := course.stop):
            return
        start, foe = course.places[0], target.place
        passed = course.metres >= start.distance(foe)
        if passed or (reaches(fight, put_at(actor, course.end), target) and stop.cause != "foe"):
            return
        metres = round(course.metres, 1)
        fight.require(stop.blocked, "MOV-2", "too_far_to_charge", who=self.by, metres=metres)
        fight.require(stop.foe == carrier(fight, target).id, "MOV-3", "charge_blocked", who=self.by, metres=metres)

    def go(self, fight: Fight, target: Fighter) -> None:
        start = fight[self.by].place
        self.run_up(fight, target)
        actor = fight[self.by]
        metres = round(start.distance(actor.place), 1)
        if actor.mount:
            fight.tell("MNT-12", "rides_at", who=self.by, foe=target.id, metres=metres, gait=fight[actor.mount].gait)
        else:
            fight.tell("MNT-12", "sprints_at", who=self.by, foe=target.id, metres=metres)
        if self.is_daunted(fight, target) and not face_up_to(fight, actor.mount or "", target):
            return
        for attack in self.clash(fight, actor, start.distance(actor.place)):
            fight.force = attack.force
            if ready := allowed(fight, attack):
                if attack.by != self.by:
                    fight.tell("MNT-12", "meets_the_charge", who=attack.by, foe=self.by)
                ready.go()
                settle(fight)
            elif attack.by == self.by and not fight[target.id].wounds.dead:
                fight.tell("MNT-12", "charge_broken", who=self.by)

    def clash(self, fight: Fight, actor: Fighter, metres: float) -> list[Attack]:
        """Return its blow and those of the polearms braced against it: the longer first, and of equals the braced."""
        fight.force, blows = False, []
        for foe in sorted(fight.near(actor.place, metres + 2 * fight.rules.longest_reach), key=lambda foe: foe.id):
            if foe.stance.braced and threatens(foe, actor) and not hidden_from(foe, actor):
                ready = allowed(fight, thrust := Attack(by=foe.id, target=self.by))
                if ready and any(line.key == "braced" for line in ready.plans[0].lines):
                    blows.append(thrust)
        return sorted([*blows, self.blow(actor)], key=lambda attack: -weapon_length(fight, fight[attack.by]))

    def options(self, fight: Fight) -> Options:
        actor = fight[self.by]
        return {"ride_on": (False, True)} if self.passes_by(fight, actor, self.find_target(fight, actor)) else {}

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Its success is that the blow falls: the horse goes on, and no polearm stops the charger first."""
        arrives = self.gets_past_polearms(fight)
        match plans:
            case [ManoeuvreRoll() as nerve, Blow() as blow]:
                arrives *= reaches_total(nerve, fight.rulings.nerve.steady)
            case [Blow() as blow] if arrives < 1:
                pass
            case _:
                return usual_odds(fight, plans)
        return on_success(fight, arrives, aims(fight, [blow])[0](0), blow.target)

    def gets_past_polearms(self, fight: Fight) -> float:
        """Return the chance that none of those that strike first stuns or fells it."""
        if not any(each.stance.braced for each in fight.fighters.values()):
            return 1
        trial = Fight(fight.encounter(), fight.rules, fight.dice, self.force)
        self.run_up(trial, self.find_target(trial, trial[self.by]))
        actor, chance = trial[self.by], 1.0
        for thrust in self.clash(trial, actor, fight[self.by].place.distance(actor.place)):
            if thrust.by == self.by:
                break
            chance *= withstood([blow(0) for blow in aims(trial, thrust.prepare(trial).plans)], STOPS_IT, actor.hits)
        return chance


def allowed(fight: Fight, attack: Attack) -> Ready | None:
    try:
        return attack.prepare(fight)
    except Interrupted:
        return None

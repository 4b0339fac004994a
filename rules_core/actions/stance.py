"""RND-2: what a fighter declares before the blows."""

from functools import partial
from operator import attrgetter
from typing import Any, get_args

from msgspec.structs import replace

from rules_core.actions.action import Options, Ready, Solo, find
from rules_core.chapters.haste import too_busy_to_parry
from rules_core.chapters.horses import top_gait
from rules_core.chapters.mounted import carrier
from rules_core.chapters.parry import guard_bonus, guards, usual_among, usual_guard
from rules_core.chapters.speed import slower, speed_over
from rules_core.chapters.two_weapons import pair
from rules_core.effects.movement import team
from rules_core.effects.travel import change_travel
from rules_core.effects.turns import set_condition
from rules_core.fight import Fight, refusal
from rules_core.state import fighter as state
from rules_core.state.fighter import GAITS, PACES, Condition, Expertise, Fighter, Gait, Pace, PairBonus
from rules_core.state.value import Count, Label

locked = attrgetter("parry", "foe", "split", "skill", "pair_bonus", "braced")


class TakeStance(Solo[None], frozen=True, tag="stance"):
    """What is not given stays as it was, except that a new `parry` is against the target given with it, or nobody.

    `split` is the share of that parry that goes to other foes. A rider's `gait` is its mount's.
    """

    parry: Count | None = None
    split: dict[Label, Count] | None = None
    skill: Label | None = None
    pair_bonus: PairBonus | None = None
    expertise: Expertise | None = None
    pace: Pace | None = None
    zigzag: bool | None = None
    braced: bool | None = None
    gait: Gait | None = None
    frenzied: bool | None = None
    hasted: bool | None = None

    for_horses = True
    needs_approval = False
    approval_fields = ("frenzied", "hasted")
    fighter_fields = (*Solo.fighter_fields, "split")
    public_fields = ("force",)
    shown_as = "form"

    @property
    def is_nudge(self) -> bool:
        return self == self.keeping(("target", "parry", "split", "skill"))

    def declared(self, fight: Fight, actor: Fighter) -> state.Stance:
        names = ("parry", "split", "skill", "expertise", "pace", "zigzag", "braced")
        given: dict[str, Any] = {name: value for name in names if (value := getattr(self, name)) is not None}
        if self.parry is not None:
            guard = usual_guard(fight, actor, self.target, self.parry) if self.parry and self.skill is None else None
            given = {"foe": self.target, "split": {}, "skill": guard and guard.skill} | given
        elif self.target:
            given["foe"] = self.target
        if self.pair_bonus:
            current = actor.stance.pair_bonus
            waits = fight.round > 0 and self.pair_bonus != current and "initiative" in (self.pair_bonus, current)
            given |= (
                {"next_pair_bonus": self.pair_bonus}
                if waits
                else {"pair_bonus": self.pair_bonus, "next_pair_bonus": None}
            )
        return replace(actor.stance, **given)

    def switches(self) -> dict[Condition, bool]:
        """Return the conditions that it turns on or off (ATK-7)."""
        given: dict[Condition, bool | None] = {"frenzied": self.frenzied, "hasted": self.hasted}
        return {condition: holds for condition, holds in given.items() if holds is not None}

    def prepare(self, fight: Fight) -> Ready:
        actor = find(fight, self.by)
        self.require_fit(fight, actor)
        stance = self.declared(fight, actor)
        self.check_stance(fight, actor, stance)
        return self.ready(fight, actor, 0, (), partial(self.take, fight, actor, stance))

    def check_stance(self, fight: Fight, actor: Fighter, stance: state.Stance) -> None:
        for foe in (*([self.target] if self.target else []), *(self.split or ())):
            if find(fight, foe) is actor:
                raise refusal("RND-7", "own_target", who=self.by)
        horse = carrier(fight, actor)
        if actor.turn.committed:
            fight.require(locked(stance) == locked(actor.stance), "RND-2", "stance_locked", who=self.by)
        for condition, holds in self.switches().items():
            if holds != (condition in actor.conditions):
                fight.require(not (holds and actor.sheet.horse), "MNT-9", "not_for_a_horse", who=self.by)
                fight.require(not (actor.turn.committed or actor.turn.rushed), "RND-8", "stance_locked", who=self.by)
        if self.gait not in (None, horse.gait):
            for each in team(fight, actor):
                fight.require(not each.turn.committed, "RND-2", "stance_locked", who=each.id)
        if self.pace == "sprint":
            fight.require(actor.turn.done.isdisjoint(("shot", "parry")), "MOV-1", "too_late_to_sprint", who=self.by)
        if self.parry or self.skill or self.split:
            self.check_parry(fight, actor, stance)
        if self.gait:
            if not horse.sheet.horse:
                raise refusal("MNT-10", "not_mounted", who=self.by)
            top, steps = top_gait(fight, horse), fight.rulings.mounted.gait_steps
            fight.require(
                slower(horse, self.gait, top) == self.gait, "MNT-11", "horse_too_hurt", who=horse.id, gait=top
            )
            fight.require(self.gait in gaits_open(fight, horse), "MNT-10", "gait_steps", who=horse.id, steps=steps)

    def check_parry(self, fight: Fight, actor: Fighter, stance: state.Stance) -> None:
        guard = guards(fight, actor).get(stance.skill or "")
        if guard is None:
            raise refusal("ATK-3", "nothing_to_parry_with", who=self.by)
        most = guard_bonus(actor, guard)
        fight.require(stance.parry <= most, "ATK-3", "parry_over_ob", who=self.by, most=most)
        if sum(stance.split.values()) > stance.parry:
            raise refusal("ATK-3", "split_over_parry", parry=stance.parry)

    def take(self, fight: Fight, actor: Fighter, stance: state.Stance) -> None:
        fight.change(self.by, stance=replace(stance, turned_from=None) if self.target else stance)
        fight.tell("RND-2", "takes_stance", who=self.by)
        if self.pace and fight.round and not (actor.mount or actor.sheet.horse):
            travel = actor.turn.travel  # a sprint that has begun cannot be taken back
            change_travel(fight, self.by, sprinting=self.pace == "sprint" or (travel.sprinting and travel.paid > 0))
        if self.parry and too_busy_to_parry(fight, fight[self.by]):
            fight.tell("RND-8", "no_time_to_parry", who=self.by)
        if stance.next_pair_bonus and self.pair_bonus:
            fight.tell("RND-2", "from_next_round", who=self.by)
        if self.gait not in (None, (horse := carrier(fight, actor)).gait):
            fight.change(horse.id, gait=self.gait)
            fight.tell("MNT-10", "changes_gait", who=horse.id, gait=self.gait or "")
        for condition, holds in self.switches().items():
            set_condition(fight, self.by, condition, holds)

    def options(self, fight: Fight) -> Options:
        actor, switch = fight[self.by], (False, True)
        horse, weapon = carrier(fight, actor), fight.weapon(actor)
        options: Options = {"gait": gaits_open(fight, horse)} if horse.sheet.horse else {"pace": PACES}
        options["zigzag"] = switch
        if actor.sheet.horse:
            return options
        open_to_it = guards(fight, actor)
        if guard := open_to_it.get(self.skill or "") or usual_among(fight, actor, open_to_it, self.target):
            options["parry"] = range(guard_bonus(actor, guard) + 1)
            options["skill"] = tuple(sorted(open_to_it, key=lambda skill: skill != guard.skill))
        if pair(fight, actor):
            options["pair_bonus"] = get_args(PairBonus)
        if weapon and weapon.polearm and not actor.mount:
            options["braced"] = switch
        return options | {"expertise": get_args(Expertise), "frenzied": switch, "hasted": switch}


def gaits_open(fight: Fight, horse: Fighter) -> tuple[Gait, ...]:
    """MOV-2: any faster gait, and a slower one within `gait_steps` and the ground that it has covered."""
    top = GAITS.index(top_gait(fight, horse))
    if not fight.round:
        return GAITS[: top + 1]
    start, steps = GAITS.index(horse.turn.first_gait or horse.gait), fight.rulings.mounted.gait_steps
    ridden = GAITS.index(slower(horse, horse.gait, speed_over(fight, horse, horse.turn.travel.metres)))
    return GAITS[min(top, max(ridden, start - steps)) : top + 1]

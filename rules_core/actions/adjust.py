"""GM-1: the GM sets any state."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules_core.actions.action import Caption, find
from rules_core.actions.ruling import Ruling, require_known_gear
from rules_core.chapters.missiles import ammunition
from rules_core.chapters.mounted import carrier
from rules_core.chapters.rounds import is_fighting
from rules_core.effects.gear import put_in
from rules_core.effects.harm import set_wounds, with_countdown, with_effects, without_effects
from rules_core.effects.refitting import change_sheet, could_undo_the_fight
from rules_core.effects.ties import break_away, close_in, let_go, seat, separate, take_grip, unseat
from rules_core.effects.travel import change_travel
from rules_core.effects.turns import gain_opening, lose_opening, set_condition
from rules_core.fight import Fight, refusal
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Condition, Cover, Fighter, Gait, Grip, Hand, Hold, Pace, Part
from rules_core.state.injuries import with_bleeding, with_penalty, with_useless
from rules_core.state.sheet import Sheet
from rules_core.state.value import Bonus, Count, Hits, Label
from rules_core.state.wounds import Effect, EffectKind, Limb, Wounds

Fate = Literal["dead", "unconscious", "paralysed"]
TOWARDS_TARGET = ("target", "close", "grip", "hold", "opening")
TIES = (*TOWARDS_TARGET, "let_go", "release")


class Adjust(Ruling, frozen=True):
    """Sets what is given on the fighter `by`, and leaves the rest. "" empties a hand or takes a rider off its mount.

    `hits` is those left; `stun`, `no_parry`, `must_parry` and `dies_in` are rounds, and 0 lifts them. `close`, `grip`,
    `hold` and `opening` are towards the target; `let_go` ends its own grip, and `release` all that it is in.
    """

    hits: Hits | None = None
    bleeding: Count | None = None
    penalty: Bonus | None = None
    stun: Count | None = None
    no_parry: Count | None = None
    must_parry: Count | None = None
    dies_in: Count | None = None
    useless: frozenset[Limb] | None = None
    heal: bool = False
    add: tuple[Literal[Condition, Fate], ...] = ()
    remove: tuple[Literal[Condition, Fate], ...] = ()
    weapon: Label | None = None
    off_hand: Label | None = None
    shield: Label | None = None
    ammunition: Count | None = None
    loaded: bool = False
    activity: Annotated[int, Meta(ge=0, le=200)] | None = None
    initiative: Bonus | None = None
    awareness: Bonus | None = None
    cover: Cover | None = None
    gait: Gait | None = None
    pace: Pace | None = None
    mount: Label | None = None
    sheet: Sheet | None = None
    side: Label | None = None
    close: bool | None = None
    grip: Part | None = None
    hold: Hold = "gripped"
    opening: bool | None = None
    let_go: bool = False
    release: bool = False

    needs_actor = True
    fighter_fields = (*Ruling.fighter_fields, "mount")
    secret_fields = ("awareness",)
    public_fields = ("add", "remove", "heal", "weapon", "off_hand", "shield", "gait", "pace", "mount", *TIES)
    sets_state = True

    @property
    def new_sheet(self) -> Sheet | None:
        return self.sheet

    def needs_consent(self, encounter: Encounter) -> bool:
        fighter = encounter.fighters[self.by]
        return self.sheet is not None and could_undo_the_fight(fighter, self.sheet, is_fighting(encounter, fighter))

    def check(self, fight: Fight) -> None:
        fighter = find(fight, self.by)
        require_known_gear(
            fight, Sheet(weapon=self.weapon or None, off_hand=self.off_hand or None, shield=self.shield or None)
        )
        if self.sheet:
            require_known_gear(fight, self.sheet)
        if self.close is not None or self.grip or self.opening is not None:
            if not self.target:
                raise refusal("RND-7", "no_target")
            if find(fight, self.target).id in (self.by, fighter.mount, fighter.rider, self.mount):
                raise refusal("RND-7", "own_target", who=self.by)
        if self.mount:
            horse = find(fight, self.mount)
            if not horse.sheet.horse:
                raise refusal("MNT-10", "not_a_horse", who=horse.id)
            if (self.sheet or fighter.sheet).horse or horse is fighter:
                raise refusal("MNT-9", "not_for_a_horse", who=self.by)

    def apply(self, fight: Fight) -> None:
        fight.tell("GM-1", "adjusted", who=self.by)
        if self.sheet:
            change_sheet(fight, fight[self.by], self.sheet)
        set_wounds(fight, self.by, self.wounds(fight, fight[self.by]))
        for conditions, holds in ((self.remove, False), (self.add, True)):
            for condition in conditions:
                if condition not in ("dead", "unconscious", "paralysed"):
                    set_condition(fight, self.by, condition, holds)
        fighter = fight[self.by]
        fight.change(self.by, cover=self.cover or fighter.cover, side=self.side or fighter.side)
        self.equip(fight)
        self.time(fight)
        self.tie(fight)

    def wounds(self, fight: Fight, fighter: Fighter) -> Wounds:
        wounds = Wounds() if self.heal else fighter.wounds
        if self.hits is not None:
            wounds = replace(wounds, lost=max(0, fighter.sheet.hits - self.hits))
        if self.penalty is not None:
            wounds = with_penalty(wounds, self.penalty)
        if self.bleeding is not None:
            wounds = with_bleeding(wounds, self.bleeding)
        if self.useless is not None:
            wounds = with_useless(wounds, self.useless)
        rounds: dict[EffectKind, int | None] = {
            "stun": 0 if self.stun is None and "stunned" in self.remove else self.stun,
            "no_parry": self.no_parry,
            "must_parry": self.must_parry,
        }
        for kind, count in rounds.items():
            if count is not None:
                wounds = with_effects(without_effects(wounds, kind), Effect(kind, count))
        if self.dies_in is not None:
            wounds = with_countdown(fight, fighter, wounds, self.dies_in)
        fates = {fate: fate in self.add for fate in get_args(Fate) if fate in self.add + self.remove}
        return replace(wounds, **fates)

    def equip(self, fight: Fight) -> None:
        hands: dict[Hand, str | None] = {"main": self.weapon, "off": self.off_hand, "shield": self.shield}
        for hand, item in hands.items():
            if item is not None:
                put_in(fight, self.by, hand, item or None)
        if self.ammunition is not None:
            fight.change_kit(self.by, shots=0)
            shots = ammunition(fight, fight[self.by]) - self.ammunition
            fight.change_kit(self.by, shots=shots, shots_lost=shots)
        if self.loaded:
            fight.change_kit(self.by, loading={})

    def time(self, fight: Fight) -> None:
        """More activity gives back the round's attack too."""
        fighter = fight[self.by]
        if self.activity is not None:
            whole = replace(fighter, turn=replace(fighter.turn, spent=0)).activity
            fight.change_turn(
                self.by, spent=whole - self.activity, busy=min(fighter.turn.busy, max(0, whole - self.activity))
            )
            if self.activity > fighter.activity:
                fight.change_turn(self.by, attacks=0, done=frozenset(), missed_grab=None)
        if self.initiative is not None:
            fight.change_turn(self.by, initiative=self.initiative)
        if self.awareness is not None:
            fight.change_turn(self.by, awareness=self.awareness)

    def tie(self, fight: Fight) -> None:
        if self.mount and self.mount != fight[self.by].mount:
            break_away(fight, self.by)
            seat(fight, self.by, self.mount)
        elif self.mount == "":
            unseat(fight, self.by)
        if self.gait and (horse := carrier(fight, fight[self.by])).sheet.horse:
            fight.change(horse.id, gait=self.gait)
            fight.change_turn(horse.id, first_gait=self.gait)
            change_travel(fight, horse.id, granted=self.gait, spent=None)
        if self.pace and not carrier(fight, fight[self.by]).sheet.horse:
            fight.change_stance(self.by, pace=self.pace)
            change_travel(fight, self.by, granted=self.pace, spent=None, sprinting=self.pace == "sprint")
        if self.let_go:
            let_go(fight, self.by)
        if self.release:
            for holder in (self.by, *fight[self.by].gripped_by):
                let_go(fight, holder)
        if self.target and self.close is not None:
            (close_in if self.close else separate)(fight, self.by, self.target)
        if self.target and self.grip:
            take_grip(fight, self.by, Grip(self.target, self.grip, self.hold))
        if self.target and self.opening is not None:
            (gain_opening if self.opening else lose_opening)(fight, self.by, self.target)

    def offer_caption(self) -> Caption:
        if self.add:
            return Caption("offer_condition", {"who": self.by, "condition": self.add[0]})
        if self.dies_in:
            return Caption("offer_death", {"who": self.by, "rounds": self.dies_in})
        return super().offer_caption()

"""EFF-1: putting a named effect on a fighter, and lifting it."""

from typing import Annotated, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules_core.actions.action import find
from rules_core.actions.ruling import Ruling
from rules_core.chapters.named_effects import conditions_held, effect_named
from rules_core.effects.harm import late, set_wounds
from rules_core.effects.turns import set_condition
from rules_core.fight import Fight, refusal
from rules_core.state.encounter import Encounter
from rules_core.state.value import Bonus, Count, Hours, Label
from rules_core.state.wounds import Aspect, Condition, Effect, minutes_in

MOST_EFFECTS = 20  # named ones, on one fighter
OUTLASTING: frozenset[Condition] = frozenset({"prone", "downed"})  # nobody gets up because an effect ends


class PutEffect(Ruling, frozen=True, tag="effect"):
    """Put an effect on the target, or else on `by`: for `rounds`, for `hours`, or until it is ended.

    `all` bears on every action, and `hits` are dealt each round. Players are told nothing of a `secret` one.
    """

    name: Label = ""
    rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None
    hours: Hours | None = None
    ob: Bonus = 0
    db: Bonus = 0
    all: Bonus = 0
    initiative: Bonus = 0
    resistance: Bonus = 0
    add: tuple[Condition, ...] = ()
    hits: Count = 0
    secret: bool = False

    secret_fields = ("name", "rounds", "hours", *get_args(Aspect), "add", "hits", "secret")  # its events tell the rest

    @property
    def bearer(self) -> str:
        return self.target or self.by

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        return (self.bearer,)

    def check(self, fight: Fight) -> None:
        wounds = find(fight, self.bearer).wounds
        if not self.name.strip():
            raise refusal("EFF-1", "nameless_effect")
        if self.rounds and self.hours:
            raise refusal("EFF-1", "two_durations")
        if wounds.dead:
            raise refusal("WND-2", "target_dead", foe=self.bearer)
        if len(wounds.of_kind("named")) >= MOST_EFFECTS and not effect_named(wounds, self.name):
            raise refusal("EFF-1", "too_many_effects", who=self.bearer, most=MOST_EFFECTS)

    def apply(self, fight: Fight) -> None:
        bearer, name = fight[self.bearer], self.name.strip()
        key, wounds = bearer.id, bearer.wounds
        its_own = bearer.conditions - conditions_held(wounds)
        effect = Effect(
            "named",
            self.rounds or 0,
            fresh=bool(self.rounds) and late(fight, bearer),
            minutes=minutes_in(self.hours or 0),
            name=name,
            modifiers={aspect: value for aspect in get_args(Aspect) if (value := getattr(self, aspect))},
            conditions=frozenset(self.add) - its_own - OUTLASTING,
            hits=self.hits,
            secret=self.secret,
        )
        replaced = effect_named(wounds, name)
        set_wounds(fight, key, replace(wounds, effects=(*(e for e in wounds.effects if e is not replaced), effect)))
        for condition in self.add:
            set_condition(fight, key, condition)
        if self.rounds:
            fight.tell("EFF-1", "effect_for_rounds", secret=self.secret, who=key, name=name, rounds=self.rounds)
        elif self.hours:
            fight.tell("EFF-1", "effect_for_hours", secret=self.secret, who=key, name=name, hours=self.hours)
        else:
            fight.tell("EFF-1", "effect_begins", secret=self.secret, who=key, name=name)


class EndEffect(Ruling, frozen=True):
    """Lift the effect of this `name` from the target, or else from `by`."""

    name: Label = ""

    secret_fields = ("name",)

    def check(self, fight: Fight) -> None:
        bearer = find(fight, self.target or self.by)
        if not self.name.strip():
            raise refusal("EFF-1", "nameless_effect")
        if not effect_named(bearer.wounds, self.name):
            raise refusal("EFF-1", "no_such_effect", who=bearer.id, name=self.name)

    def apply(self, fight: Fight) -> None:
        bearer = fight[self.target or self.by]
        ended = effect_named(bearer.wounds, self.name)
        left = tuple(effect for effect in bearer.wounds.effects if effect is not ended)
        set_wounds(fight, bearer.id, replace(bearer.wounds, effects=left))

"""The harm that a fighter carries, from round to round and from fight to fight."""

from typing import Literal

from rules_core.state.value import Value

Limb = Literal["weapon_arm", "shield_arm", "leg"]
EffectKind = Literal["stun", "no_parry", "must_parry", "penalty", "bonus", "mortal_wound", "fading"]


class Effect(Value, frozen=True):
    """Something that runs out. A mortal wound kills when it does; so does `fading`, the loss of too many hits."""

    kind: EffectKind
    rounds: int
    value: int = 0
    fresh: bool = False  # RND-5: the round in progress does not count


class Wounds(Value, frozen=True):
    lost: int = 0
    bleeding: int = 0
    penalty: int = 0  # until healed; those that run out are effects
    effects: tuple[Effect, ...] = ()
    useless: frozenset[Limb] = frozenset()
    unconscious: bool = False
    paralysed: bool = False
    dead: bool = False

    def rounds_of(self, kind: EffectKind) -> int:
        rounds = 0
        for effect in self.effects:
            if effect.kind == kind:
                rounds += effect.rounds
        return rounds

    def total_of(self, kind: EffectKind) -> int:
        total = 0
        for effect in self.effects:
            if effect.kind == kind:
                total += effect.value
        return total

    def rounds_left(self, condition: str) -> int:
        """Return the rounds until a condition passes, or "dying" kills; 0 if it does not run out."""
        if condition == "dying":
            return min(
                (effect.rounds for effect in self.effects if effect.kind in ("mortal_wound", "fading")), default=0
            )
        kind = "stun" if condition == "stunned" else condition
        return sum(effect.rounds for effect in self.effects if effect.kind == kind)

"""The harm that a fighter carries, and all else that is timed or lasting, from round to round and fight to fight."""

from typing import Literal

from rules_core.state.value import Value

Limb = Literal["weapon_arm", "shield_arm", "leg"]
BodyPart = Literal["head", "neck", "chest", "abdomen", "back", "arm", "hand", "hip", "leg", "foot"]
EffectKind = Literal[
    "stun", "no_parry", "must_parry", "penalty", "bonus", "mortal_wound", "fading", "senseless", "injury", "named",
]  # fmt: skip
Aspect = Literal["ob", "db", "all", "initiative", "resistance"]

# Those that last until somebody lifts them. The others follow from wounds, grips and mounts.
Condition = Literal[
    "stunned", "prone", "downed", "frenzied", "hasted", "asleep", "motionless", "blinded", "hidden",
    "surrendered", "fled", "lit", "bound",
]  # fmt: skip

NO_LIMBS: frozenset[Limb] = frozenset()

ROUNDS_A_MINUTE = 6
HOUR = 60  # minutes
DAY = 24 * HOUR


def minutes_in(hours: float) -> int:
    """Return a time in whole minutes. However short, it is at least one."""
    return max(1, round(hours * HOUR)) if hours > 0 else 0


class Origin(Value, frozen=True):
    """INJ-1: how an injury came about. Players may be told who dealt it only if that is `known` to the victim."""

    text: dict[str, str] = {}  # by language
    part: BodyPart | None = None
    round: int = 0
    by: str | None = None
    name: str = ""  # the dealer's, who may be in no later scene
    known: bool = False
    permanent: bool = False  # a part severed or destroyed
    mortal: bool = False  # it killed, or would have


class Healing(Value, frozen=True):
    """INJ-2 and INJ-3: what time and care have done for an injury. Times are in minutes."""

    age: int = 0
    mended: int = 0  # a minute counts for more once it is treated
    worst: int = 0  # its penalty when it began to mend
    treated: bool = False
    tried_at: int | None = None  # its age at the last treatment


class Effect(Value, frozen=True):
    """Anything timed or lasting: a stun, a bonus, an injury, a spell.

    It runs out after its `rounds`, or its `minutes`; with neither, it lasts until it is healed or lifted.
    A mortal wound kills when it runs out; so does `fading`, the loss of too many hits.
    """

    kind: EffectKind
    rounds: int = 0
    value: int = 0  # a bonus, or a penalty
    fresh: bool = False  # RND-5: the round in progress does not count
    minutes: int = 0

    # An injury. With no origin it is "old wounds": what the GM has set, or what is no longer told apart.
    bleeding: int = 0
    useless: frozenset[Limb] = NO_LIMBS
    origin: Origin | None = None
    healing: Healing = Healing()

    # A named effect (EFF-1).
    name: str = ""
    modifiers: dict[Aspect, int] = {}
    conditions: frozenset[Condition] = frozenset()  # those that go when it does
    hits: int = 0  # each round
    secret: bool = False

    @property
    def is_old_wounds(self) -> bool:
        return self.kind == "injury" and self.origin is None

    @property
    def is_fatal(self) -> bool:
        return self.kind in ("mortal_wound", "fading")

    @property
    def impairs(self) -> bool:
        return bool(self.value or self.bleeding or self.useless)


class Wounds(Value, frozen=True):
    """`effects` are in the order received. The totals are plain loops, since nearly every rule asks for one."""

    lost: int = 0
    effects: tuple[Effect, ...] = ()
    unconscious: bool = False
    paralysed: bool = False
    dead: bool = False
    regaining: float = 0  # INJ-3: the part of a hit that rest has brought back

    @property
    def injuries(self) -> tuple[Effect, ...]:
        return self.of_kind("injury")

    @property
    def bleeding(self) -> int:
        hits = 0
        for effect in self.effects:
            hits += effect.bleeding
        return hits

    @property
    def penalty(self) -> int:
        """That of its injuries, and those that run out."""
        total = 0
        for effect in self.effects:
            if effect.value and effect.kind != "bonus":
                total += effect.value
        return total

    @property
    def useless(self) -> frozenset[Limb]:
        if not self.effects:
            return NO_LIMBS
        limbs = NO_LIMBS
        for effect in self.effects:
            if effect.useless:
                limbs |= effect.useless
        return limbs

    def of_kind(self, kind: EffectKind) -> tuple[Effect, ...]:
        return tuple([effect for effect in self.effects if effect.kind == kind])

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
            return min((effect.rounds for effect in self.effects if effect.is_fatal), default=0)
        kind = "stun" if condition == "stunned" else condition
        return sum(effect.rounds for effect in self.effects if effect.kind == kind)

"""A fighter's sheet: what it is, whatever happens in the fight."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from rules_core.state.value import Bonus, Count, Label, Level, Value

Piece = Literal["helmet", "gorget", "breastplate", "vambraces", "greaves"]
Size = Literal["tiny", "small", "normal", "large", "super_large"]
Helmet = Literal["none", "open", "closed"]
Immunity = Literal["stun", "bleeding"]


class Skill(Value, frozen=True, array_like=True):
    ranks: Count
    bonus: Bonus


class Saddle(Value, frozen=True):
    cantle: bool = True
    stirrups: bool = True


class CreatureAttack(Value, frozen=True):
    """A bite, a claw or a horn, made with the skill `natural_attack`; its size caps the total (ATK-1)."""

    table: Label
    size: Literal["small", "medium", "large", "huge"] = "medium"
    critical: Label = "krush"


class OwnWeapon(Value, frozen=True):
    """Where a character's own weapon or shield differs from the rulebook's."""

    fumble: Annotated[int, Meta(ge=0, le=100)] | None = None
    table: Label | None = None
    critical: Label | None = None
    bonus: Bonus = 0  # to a weapon's attacks, or to a shield's DB


class Sheet(Value, frozen=True):
    """Gear is named by its id in the rulebook.

    `skills` also takes a category (`blades`), a weapon pair (`long_blades_and_knives`) and a trained
    off hand (`knives_off_hand`).
    """

    hits: Annotated[int, Meta(ge=1, le=100_000)] = 100
    armour: Annotated[int, Meta(ge=1, le=20)] = 1
    db: Bonus = 0
    quickness: Bonus = 0
    strength: Bonus = 0
    constitution: Count = 0  # 0 stands for the rulebook's default
    height: Annotated[float, Meta(gt=0, le=100)] = 1.75
    move: Annotated[float, Meta(ge=0, le=1000)] | None = None  # metres walked in a round; None stands for the usual
    left_handed: bool = False
    helmet: Helmet = "none"
    pieces: frozenset[Piece] | None = None  # None stands for those that go with the armour type
    weapon: Label | None = None
    off_hand: Label | None = None
    shield: Label | None = None
    carried: tuple[Label, ...] = ()
    ammunition: Count | None = None  # None stands for a full quiver
    skills: dict[Label, Skill] = {}
    saddle: Saddle = Saddle()
    notable: bool = True
    horse: bool = False
    size: Size = "normal"
    attack: CreatureAttack | None = None
    own: dict[Label, OwnWeapon] = {}  # by the id of the weapon or shield
    critical_reduction: Annotated[int, Meta(ge=0, le=2)] = 0  # in steps of severity
    immune: frozenset[Immunity] = frozenset()
    hits_lost: Annotated[int, Meta(ge=0, le=100_000)] = 0  # before the fight: they become wounds as it enters
    warhorse: bool = False  # MNT-13
    level: Level = 1
    resistances: dict[Label, Bonus] = {}  # EFF-2: by any name, such as "poison"
    morale: Bonus = 0  # MOR-1

    def for_player(self) -> Self:
        """Return the sheet as a player's fighter has it, who is always notable (AWR-1)."""
        return replace(self, notable=True)

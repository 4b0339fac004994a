"""Weapons, shields, armour and ready-made fighters."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from rules_core.book.tables import Words
from rules_core.state.sheet import Piece, Sheet
from rules_core.state.value import Bonus, Count, Length, Value

SHORT = 0.4  # metres

CATEGORIES = {
    "blades": ("knives", "short_blades", "long_blades", "great_blades"),
    "polearms": ("spears", "staves", "halberds"),
    "hafted": ("axes", "maces", "hammers"),
    "articulated": ("flails", "whips"),
    "thrown": ("thrown_axes", "thrown_knives", "javelins"),
    "missile": ("bows", "crossbows", "slings"),
    "shields": ("bucklers", "round_shields", "long_shields"),
    "unarmed": ("strike", "wrestling", "brawling", "armed_wrestling"),
}
CATEGORY_OF = {family: category for category, families in CATEGORIES.items() for family in families}

Trait = Literal[
    "thrust", "precise", "holds", "hook", "hooks_shields", "breaks_shields", "cuts_hafts", "wooden", "couched",
    "subdues", "flexible", "handy", "all_out_parry",
]  # fmt: skip


class Range(Value, frozen=True, array_like=True):
    upto: Length
    modifier: Bonus


class Weapon(Value, frozen=True, dict=True, gc=True):
    """A weapon's figures.

    `family` is its skill in melee, or for a launcher its only one; `thrown` is its skill when thrown.
    """

    name: Words
    family: str
    length: Length
    table: str
    critical: str
    fumble: Annotated[int, Meta(ge=0, le=100)]
    hands: Literal[1, 2] = 1
    has: frozenset[Trait] = frozenset()
    bonus: Bonus = 0  # of quality or magic
    durability: Bonus = 100
    initiative: Bonus = 0
    disarm: Bonus = 0
    hook: Bonus = 0
    silent_kill: Bonus = 0
    # GRP-8, armed wrestling
    grab: Bonus = 0
    throw: Bonus = 0
    close_disarm: Bonus = 0
    wrestling_hands: Literal[1, 2] = 1
    extra_critical: str = ""
    # MIS
    thrown: str | None = None
    ranges: tuple[Range, ...] = ()
    reload: Count = 0

    @cached_property
    def launcher(self) -> bool:
        return CATEGORY_OF.get(self.family) == "missile"

    @cached_property
    def polearm(self) -> bool:
        return CATEGORY_OF.get(self.family) == "polearms"

    @cached_property
    def short(self) -> bool:
        return self.length < SHORT and not self.launcher


class Shield(Weapon, frozen=True, kw_only=True):
    """SHD-2 makes a shield a weapon too. Of SHD-4's penalties, None means that the use is impossible."""

    melee_db: Bonus
    most_db: Bonus
    missile_db: Bonus
    shelter: Bonus
    two_weapon: Bonus | None = None  # to initiative
    fatigue: Count = 0
    small_weapon: Bonus | None = None  # to that weapon's OB
    slung: Bonus | None = None  # to initiative
    guige: bool = False
    free_hand: bool = False
    wall: Literal["none", "small", "great"] = "none"
    planted: bool = False


class Armour(Value, frozen=True):
    """SKL-7: an armour type's penalties, and the pieces that go with it unless a sheet says otherwise."""

    least: Bonus = 0
    greatest: Bonus = 0
    missile: Bonus = 0
    pieces: frozenset[Piece] = frozenset()


class Preset(Sheet, frozen=True, kw_only=True):
    name: Words

    @property
    def sheet(self) -> Sheet:
        return Sheet(**{field: getattr(self, field) for field in Sheet.__struct_fields__})

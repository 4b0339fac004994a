"""A fighter's sheet: what it is, whatever happens in the fight."""

from typing import Annotated, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from rules_core.state.value import Bonus, Count, Label, Level, Value
from rules_core.state.wounds import BodyPart, Limb

LONGEST_TEXT = 5000
Prose = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Minutes = Annotated[int, Meta(ge=0, le=10**10)]
Piece = Literal["helmet", "gorget", "breastplate", "vambraces", "greaves"]
Size = Literal["tiny", "small", "normal", "large", "super_large"]
Helmet = Literal["none", "open", "closed"]
Immunity = Literal["stun", "bleeding"]

MOST_ATTACKS = 12
BARE_HANDED = ("strikes", "sweeps", "brawling")  # the attack tables of those who have hands


class Skill(Value, frozen=True, array_like=True):
    ranks: Count
    bonus: Bonus


class Saddle(Value, frozen=True):
    cantle: bool = True
    stirrups: bool = True


class CreatureAttack(Value, frozen=True):
    """CRE-1: a bite, a claw or a horn. Its size caps the total (ATK-1)."""

    table: Label
    size: Literal["small", "medium", "large", "huge"] = "medium"
    critical: Label = "krush"
    name: Label = ""  # if not its table's
    bonus: Bonus | None = None  # its OB; None stands for the skill `natural_attack`

    @property
    def is_bite(self) -> bool:
        return self.table.partition("_")[0] == "bite"


class OldInjury(Value, frozen=True):
    """INJ-1: an injury from before the fight, as a roster writes it. Times are in minutes."""

    text: Prose = ""
    text_fr: Prose = ""  # if it is told in both languages
    part: BodyPart | None = None
    penalty: Annotated[int, Meta(ge=-100_000, le=0)] = 0
    bleeding: Annotated[int, Meta(ge=0, le=100_000)] = 0
    useless: frozenset[Limb] = frozenset()
    permanent: bool = False
    mortal: bool = False
    treated: bool = False
    dealer: Label = ""
    known: bool = False  # the dealer, to the victim
    round: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    age: Minutes = 0
    mended: Minutes = 0
    worst: Annotated[int, Meta(ge=-100_000, le=0)] = 0
    tried_at: Minutes | None = None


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
    attack: CreatureAttack | None = None  # comes before the `attacks`
    attacks: Annotated[tuple[CreatureAttack, ...], Meta(max_length=MOST_ATTACKS)] = ()
    own: dict[Label, OwnWeapon] = {}  # by the id of the weapon or shield
    critical_reduction: Annotated[int, Meta(ge=0, le=2)] = 0  # in steps of severity
    immune: frozenset[Immunity] = frozenset()
    hits_lost: Annotated[int, Meta(ge=0, le=100_000)] = 0  # before the fight: they become wounds as it enters
    injuries: Annotated[tuple[OldInjury, ...], Meta(max_length=99)] = ()  # likewise
    warhorse: bool = False  # MNT-13
    level: Level = 1
    resistances: dict[Label, Bonus] = {}  # EFF-2: by any name, such as "poison"
    morale: Bonus = 0  # MOR-1
    leader: bool = False  # MOR-1: its fall frightens its side
    exhaustion: Annotated[int, Meta(ge=1, le=10_000)] = 40  # EXH-1: its points

    @property
    def natural_attacks(self) -> dict[str, CreatureAttack]:
        """CRE-1: its attacks by name, the usual one first. A name that is taken is numbered."""
        named: dict[str, CreatureAttack] = {}
        for attack in (self.attack, *self.attacks) if self.attack else self.attacks:
            name, count = attack.name or attack.table, 1
            while name in named:
                count += 1
                name = f"{attack.name or attack.table} {count}"
            named[name] = attack
        return named

    @property
    def beast(self) -> bool:
        """CRE-3: whether it is a mount, or has no arms but those that it was born with."""
        if self.horse or not (self.attack or self.attacks):
            return self.horse
        armed = self.weapon or self.off_hand or self.shield or self.carried
        return not armed and any(attack.table not in BARE_HANDED for attack in self.natural_attacks.values())

    @property
    def mere_mount(self) -> bool:
        """Whether it only carries others. One that is trained for war and has attacks is a foe in its own right."""
        return self.horse and not (self.warhorse and (self.attack or self.attacks))

    def for_player(self) -> Self:
        """Return the sheet as a player's fighter has it, who is always notable (AWR-1)."""
        return replace(self, notable=True)

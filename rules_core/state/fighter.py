"""A fighter in the thick of it."""

from collections.abc import Container
from typing import Literal, Self, get_args

from msgspec.structs import replace

from rules_core.state.geometry import Place
from rules_core.state.sheet import Sheet
from rules_core.state.value import Value
from rules_core.state.wounds import Condition as Condition
from rules_core.state.wounds import Wounds

Gait = Literal["halt", "walk", "trot", "canter", "gallop", "full_gallop"]
GAITS: tuple[Gait, ...] = get_args(Gait)
Pace = Literal["still", "walk", "run", "sprint"]
PACES: tuple[Pace, ...] = get_args(Pace)
Speed = Literal[Gait, Pace]
Part = Literal["arm", "leg", "body", "neck"]
Hand = Literal["main", "off", "shield", "bare"]
Cover = Literal["none", "partial_soft", "half_soft", "partial_hard", "half_hard", "full"]
Expertise = Literal["deadliest", "mildest", "none"]
PairBonus = Literal["defence", "disarm", "initiative"]
Hindrance = Literal["wounded", "gripped"]
Fear = Literal["wounds", "leader", "losses", "heavy_losses"]
Hold = Literal["gripped", "held", "locked", "immobilised", "breakable"]
HOLDS: tuple[Hold, ...] = get_args(Hold)

NOT_FIGHTING: frozenset[Condition] = frozenset({"asleep", "surrendered", "fled", "bound"})


class Kit(Value, frozen=True):
    """Where the gear is now."""

    weapon: str | None = None
    off_hand: str | None = None
    shield: str | None = None
    shield_on: Literal["arm", "slung", "back", "planted"] = "arm"
    guige_broken: bool = False
    carried: tuple[str, ...] = ()
    shots: int = 0  # ammunition spent
    loading: dict[str, int] = {}  # by weapon, the activity that its reload still needs
    shots_lost: int = 0  # INJ-4: those of them that have been searched for in vain

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        return cls(sheet.weapon, sheet.off_hand, sheet.shield, carried=sheet.carried)


class Stance(Value, frozen=True):
    """RND-2: what is declared before the blows, and carries over from round to round."""

    parry: int = 0
    foe: str | None = None
    split: dict[str, int] = {}  # the share of the parry that goes to other foes
    skill: str | None = None
    pair_bonus: PairBonus = "defence"
    next_pair_bonus: PairBonus | None = None  # a change that bears on initiative waits for the next roll
    expertise: Expertise = "deadliest"
    pace: Pace = "still"
    zigzag: bool = False
    braced: bool = False
    formation: Literal["none", "wall", "tortoise"] = "none"
    turned_from: str | None = None  # POS-7: the declared foe that it has left to face another


class Grip(Value, frozen=True):
    foe: str
    part: Part = "arm"
    hold: Hold = "gripped"
    silencing: bool = False
    choked: int | None = None  # round ends since the choke began

    def at_least(self, hold: Hold) -> bool:
        return HOLDS.index(self.hold) >= HOLDS.index(hold)


class Binding(Value, frozen=True):
    """GRP-13: the rounds of work that have gone into a prisoner's bonds."""

    foe: str
    rounds: int


class FreeAttack(Value, frozen=True):
    """A blow that a rule grants against one foe, until the round ends."""

    rule: str
    foe: str
    modifier: int = 0
    place: Place | None = None  # where a foe that has left was caught
    close: bool = False
    from_rear: bool = False


class Travel(Value, frozen=True):
    """MOV-1 and MOV-2: the ground that a fighter's own legs have covered, in this round and the last."""

    metres: float = 0
    counted: float = 0  # the same, as footing and terrain multiply them
    paid: int = 0  # the activity that they have cost, any burden aside
    sprinting: bool = False  # declared, unlike a pace that follows from the ground
    ran_straight: bool = False  # some of them, or failing any of the last round's, were covered with no zigzag
    stopped: Literal["wall", "foe"] | None = None
    ridden_down: str | None = None
    metres_before: float = 0
    run_up_before: float = 0  # the same, unless they ended at the halt
    approach: tuple[Place, ...] = ()  # the end of the last round's path
    spent: float | None = None  # the run-up at the time of a charge's blow
    granted: Speed | None = None  # counts as earned with no run-up

    @property
    def run_up(self) -> float:
        return self.run_up_before + self.metres


class Front(Value, frozen=True):
    """POS-7: the facing from which a fighter's melee is judged in this round, and the foe that it keeps in front."""

    facing: float
    foe: str | None = None


class Turn(Value, frozen=True):
    """All that a new round wipes."""

    initiative: int | None = None
    awareness: int | None = None
    spent: int = 0
    attacks: int = 0
    done: frozenset[str] = frozenset()  # of the things allowed once a round
    acted: bool = False
    committed: bool = False  # it has attacked or been attacked, so its stance is locked
    offensive: bool = False
    parrying: str | None = None  # whom a parry with no living foe went to
    missed_grab: str | None = None
    rushed: str | None = None  # RNG-3
    wounded_by: frozenset[str] = frozenset()  # in melee
    disengaging: int | None = None
    disengaged: bool = False
    held_back: Hindrance | None = None  # why its disengaging failed in the round before
    free_attacks: tuple[FreeAttack, ...] = ()
    path: tuple[Place, ...] = ()  # the places left behind in this round
    first_gait: Gait | None = None
    travel: Travel = Travel()
    busy: int = 0  # RND-8: the activity spent on what leaves no time to parry
    binding: Binding | None = None  # handed on to the next round, while the work goes on
    front: Front | None = None
    seen_by: dict[str, float] = {}  # AWR-5: by watcher, the metres of its path behind it when first perceived
    noises: tuple[Place, ...] = ()  # AWR-7: where it stood when it was attacked aloud


class Fatigue(Value, frozen=True):
    """EXH-1: the points `spent`, and the rounds of effort, and of blows with a shield, that are not yet paid for."""

    spent: int = 0
    rounds: int = 0
    shield_rounds: int = 0


class Fighter(Value, frozen=True):
    """Grips, close range and mounts are mutual: each of the two fighters names the other."""

    id: str
    side: str
    name: str = ""
    sheet: Sheet = Sheet()
    place: Place = Place()
    kit: Kit = Kit()
    wounds: Wounds = Wounds()
    conditions: frozenset[Condition] = frozenset()
    cover: Cover = "none"
    stance: Stance = Stance()
    turn: Turn = Turn()
    mount: str | None = None
    rider: str | None = None
    gait: Gait = "halt"
    close: frozenset[str] = frozenset()
    grip: Grip | None = None
    gripped_by: dict[str, Grip] = {}
    clean_parries: dict[str, int] = {}  # by foe, the last round of the opening
    attacked_by: dict[str, int] = {}  # by foe, the round of its last attack
    watching: frozenset[str] = frozenset()  # perceived within reach
    hidden_from: frozenset[str] = frozenset()
    hid_from_afar: frozenset[str] = frozenset()  # AWR-6: those of them who roll again once it is near
    fatigue: Fatigue = Fatigue()
    fears_faced: frozenset[Fear] = frozenset()  # MOR-1: in this fight
    earlier_loss: bool = False  # MOR-1: it has been out since the last fight, so it is no loss in this one
    experience: int = 0  # EXP-1: all that it has been awarded

    @classmethod
    def of(cls, id: str, side: str, sheet: Sheet, place: Place) -> Self:
        """Unhurt, with the sheet's gear in hand."""
        return cls(id, side, sheet=sheet, place=place, kit=Kit.of(sheet))

    @property
    def hits(self) -> int:
        return self.sheet.hits - self.wounds.lost

    @property
    def senseless(self) -> bool:
        wounds = self.wounds
        return wounds.lost >= self.sheet.hits or wounds.unconscious or wounds.dead or "asleep" in self.conditions

    @property
    def held(self) -> bool:
        return bool(self.gripped_by) and any(grip.at_least("held") for grip in self.gripped_by.values())

    @property
    def immobilised(self) -> bool:
        return bool(self.gripped_by) and any(grip.at_least("immobilised") for grip in self.gripped_by.values())

    @property
    def helpless(self) -> bool:
        return self.senseless or self.wounds.paralysed or (bool(self.gripped_by) and self.immobilised)

    @property
    def out(self) -> bool:
        """Whether it is no longer in the fight: senseless, paralysed or given up.

        Spelt out, since nearly every rule asks.
        """
        wounds = self.wounds
        felled = wounds.lost >= self.sheet.hits or wounds.unconscious or wounds.dead or wounds.paralysed
        return felled or not NOT_FIGHTING.isdisjoint(self.conditions)

    @property
    def captive(self) -> bool:
        return "surrendered" in self.conditions or "bound" in self.conditions

    @property
    def defeated(self) -> bool:
        """Whether it is out of the fight, and not merely asleep."""
        return self.out and replace(self, conditions=self.conditions - {"asleep"}).out

    @property
    def stunned(self) -> bool:
        return "stunned" in self.conditions or (bool(self.wounds.effects) and self.wounds.rounds_of("stun") > 0)

    @property
    def prone(self) -> bool:
        return "prone" in self.conditions

    @property
    def on_feet(self) -> bool:
        return "prone" not in self.conditions and "downed" not in self.conditions

    @property
    def in_grip(self) -> bool:
        return self.grip is not None or bool(self.gripped_by)

    @property
    def activity(self) -> int:
        """The percentage left in this round (RND-3, ATK-7)."""
        left = (200 if "hasted" in self.conditions else 100) - self.turn.spent
        return left if left > 0 else 0

    def grips(self, other: "Fighter") -> bool:
        return self.grip is not None and self.grip.foe == other.id

    def all_conditions(self) -> list[str]:
        """Return every word that describes its state, for a token's icons or a report."""
        derived = self.derived_conditions()
        return sorted(self.conditions.union(filter(derived.get, derived)))

    def derived_conditions(self) -> dict[str, object]:
        """Return each condition that follows from the rest of its state, with a value that is true if it holds."""
        wounds, grips = self.wounds, self.gripped_by.values()
        return {
            "dead": wounds.dead,
            "unconscious": not wounds.dead and (wounds.unconscious or self.hits <= 0),
            "dying": not wounds.dead and wounds.rounds_of("mortal_wound") + wounds.rounds_of("fading"),
            "paralysed": wounds.paralysed,
            "stunned": self.stunned,
            "no_parry": wounds.rounds_of("no_parry"),
            "must_parry": wounds.rounds_of("must_parry"),
            "bleeding": wounds.bleeding,
            "affected": any(effect.name and not effect.secret for effect in wounds.effects),
            "gripping": self.grip,
            "gripped": grips,
            "held": self.held,
            "immobilised": self.immobilised,
            "silenced": grips and any(grip.silencing for grip in grips),
            "choked": grips and any(grip.choked is not None for grip in grips),
            "mounted": self.mount,
            "close": self.close,
            "disengaging": self.turn.disengaging is not None,
            "sheltering": "shelter" in self.turn.done,
        }

    def tied_only_to(self, present: Container[str]) -> Self:
        """Return the fighter with no mount, grip, parry or free attack that concerns anyone but those present."""

        def kept(key: str | None) -> str | None:
            return key if key in present else None

        free_attacks = tuple(blow for blow in self.turn.free_attacks if blow.foe in present)
        return replace(
            self,
            mount=kept(self.mount),
            rider=kept(self.rider),
            close=frozenset(key for key in self.close if key in present),
            grip=self.grip if self.grip and self.grip.foe in present else None,
            gripped_by={key: grip for key, grip in self.gripped_by.items() if key in present},
            stance=replace(self.stance, foe=kept(self.stance.foe)),
            turn=replace(self.turn, free_attacks=free_attacks),
        )

    def with_rounds_shifted(self, shift: int) -> Self:
        """Return the fighter with each round that it remembers numbered so much higher."""
        return replace(
            self,
            clean_parries={foe: last + shift for foe, last in self.clean_parries.items()},
            attacked_by={foe: last + shift for foe, last in self.attacked_by.items()},
        )

    def carried_over(self, side: str, sheet: Sheet, wounds: Wounds, shots: int) -> Self:
        """Return the fighter as it has become in another fight. Its gear stays, unless the sheet lists other gear."""
        issued = Kit.of(sheet)
        kit = replace(self.kit if issued == Kit.of(self.sheet) else issued, shots=shots)
        return replace(self, side=side, sheet=sheet, wounds=wounds, kit=kit)


CONDITIONS: tuple[str, ...] = tuple(dict.fromkeys((*get_args(Condition), *Fighter("", "").derived_conditions())))

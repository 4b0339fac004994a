"""A roll before its dice: its ledger, and how a total reads. Resolution, the menu and odds all start from these."""

from typing import Literal, Self

from msgspec.structs import replace

from rules_core.book.rulebook import Rulebook
from rules_core.book.rulings import Difficulty, Result
from rules_core.book.tables import Cell, Critical, Feat
from rules_core.ledger import Line, Lines, total_of
from rules_core.state.fighter import Expertise, Hand
from rules_core.state.sheet import Immunity, Sheet, Size
from rules_core.state.value import Value

DIFFICULTIES: dict[Difficulty, int] = {
    "routine": 30, "easy": 20, "light": 10, "medium": 0, "hard": -10, "very_hard": -20, "extremely_hard": -30,
    "sheer_folly": -50, "absurd": -70,
}  # fmt: skip
RESULTS: dict[Result, int] = {
    "spectacular_failure": -26, "absolute_failure": 4, "failure": 75, "partial_success": 90, "near_success": 110,
    "success": 175,
}  # fmt: skip

Preference = Literal[Expertise, "subduing"]  # which of the criticals in reach a blow takes


class Plan(Value, frozen=True):
    """A roll before its dice. `by` is whoever rolls."""

    name: str
    by: str
    lines: Lines

    @property
    def modifier(self) -> int:
        return total_of(self.lines)

    def plus(self, *lines: Line) -> Self:
        return replace(self, lines=self.lines + tuple([line for line in lines if line.value]))


class Blow(Plan, frozen=True):
    """ATK-1: an attack on a table.

    Its criticals are of the `imposed` type if there is one, else of the cell's, else of the weapon's `critical`.
    `parry` is the part of the target's DB that a clean parry is judged by.
    """

    target: str
    table: str
    armour: int
    cap: Line  # its value is the greatest total
    critical: str
    imposed: str = ""
    critical_bonus: int = 0
    shift: int = 0
    expertise: Preference = "none"
    precise: bool = False
    doubled: bool = False
    parry: int = 0
    melee: bool = False
    hand: Hand = "bare"
    fumble_range: int = 0
    fumble_table: str = "unarmed"
    fumble_ranks: int = 0
    size: Size = "normal"  # the target's, as are its critical reduction and immunities
    reduction: int = 0
    immune: frozenset[Immunity] = frozenset()
    beast: bool = False

    def against(self, sheet: Sheet) -> Self:
        """Return the blow with what the target's sheet does to criticals."""
        if sheet.size == "normal" and not sheet.critical_reduction and not sheet.immune and not sheet.beast:
            return self
        return replace(
            self, size=sheet.size, reduction=sheet.critical_reduction, immune=sheet.immune, beast=sheet.beast
        )

    def outcome(self, rules: Rulebook, total: int) -> Cell:
        """Return the cell that a total reads. Only the bare die fumbles: a total on a table's `F` row is a miss."""
        cell = rules.tables.attack[self.table].read(min(total, self.cap.value), self.armour)
        return replace(cell, fumble=False) if cell.fumble else cell


class Contest(Plan, frozen=True):
    """DIE-2: the defender's resistance roll, which must reach the sum of `against`."""

    against: Lines
    secret: bool = False

    @property
    def needed(self) -> int:
        return total_of(self.against)

    def margin(self, total: int) -> int:
        """Return by how much the defender resists; it fails when this is negative."""
        return total - self.needed


class ManoeuvreRoll(Plan, frozen=True):
    """DIE-3 and DIE-4. Read a static one with `result` and a moving one with `feat`."""

    difficulty: Difficulty = "medium"
    moving: bool = False
    secret: bool = False

    @staticmethod
    def result(total: int) -> Result:
        return next((result for result, upto in RESULTS.items() if total <= upto), "absolute_success")

    def feat(self, rules: Rulebook, total: int) -> Feat:
        if (table := rules.tables.manoeuvre.get("moving")) is not None:
            feats = table.columns[self.difficulty]
            return next((feat for feat in feats if total <= feat.upto), feats[-1])
        ruling = rules.rulings.manoeuvre
        if total <= ruling.fall:
            return Feat(total, 0, Critical(falls="prone"))
        return Feat(total, min(ruling.most, max(0, total // ruling.step * ruling.step)))


class Durability(Plan, frozen=True):
    """OPT-1 and OPT-3: the test of a haft or a shield."""

    @staticmethod
    def breaks(total: int) -> bool:
        return total <= 100

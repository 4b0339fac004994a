"""The shapes of attack, critical, fumble and manoeuvre tables.

A table's `source` is empty for a built-in one, else the name of the file that the GM imported.
"""

import re
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules_core.state.value import Value
from rules_core.state.wounds import BodyPart, Limb

Words = dict[str, str]  # by language; the core carries them and never reads them

Severity = Literal["A", "B", "C", "D", "E"]

SEVERITIES = "ABCDE"
TYPE_LETTERS = {"S": "slash", "K": "krush", "P": "puncture", "U": "unbalance", "G": "grapple", "T": "tiny"}


class Spot(Value, frozen=True):
    """Where a result stands in an imported table: `column` is an AT, a severity or a difficulty."""

    kind: Literal["attack", "critical", "fumble", "manoeuvre"]
    table: str
    column: str
    roll: int
    armoured: bool = False


class Cell(Value, frozen=True):
    """An attack table's result. With no `critical` type, the weapon's own applies.

    An `unreadable` cell is not played as written: its other fields are the reading suggested to the GM.
    """

    hits: int = 0
    severity: str = ""
    critical: str = ""
    fumble: bool = False
    unreadable: str | None = None  # what stood in the file
    corrected: bool = False  # by the GM

    @property
    def harms(self) -> bool:
        return bool(self.hits or self.severity)

    @property
    def notation(self) -> str:
        """Return the cell's text, as `read_cell` reads it. A type of critical that has no letter is left out."""
        letter = next((letter for letter, kind in TYPE_LETTERS.items() if kind == self.critical), "")
        return f"{self.hits}{self.severity}{letter}" if self.harms else "-"


MISS = Cell()


@cache
def shared(cell: Cell) -> Cell:
    """Return one object for all equal cells."""
    return cell


def read_cell(text: str) -> Cell | None:
    """A cell as tables write it ("-", "7", "9B", "9BS", or "F" for a fumble), or None if it is not one."""
    text = text.strip().upper()
    if text in ("-", "F"):
        return shared(Cell(fumble=text == "F"))
    if match := re.fullmatch(rf"([0-9]{{1,3}})(?:([A-J])([{''.join(TYPE_LETTERS)}])?)?", text):
        return shared(Cell(int(match[1]), match[2] or "", TYPE_LETTERS.get(match[3], "")))
    return None


def answered(doubtful: Cell, text: str) -> Cell | None:
    """The GM's reading of a doubtful cell. A critical of no stated type keeps the one suggested."""
    cell = read_cell(text)
    if cell is None or not cell.harms:
        return cell and MISS
    return replace(cell, critical=cell.critical or doubtful.critical) if cell.severity else cell


class AttackTable(Value, frozen=True):
    """An attack table, read as `columns[AT - 1][total]`, for totals from 0 to the table's cap."""

    name: str
    columns: tuple[tuple[Cell, ...], ...]
    source: str = ""

    @property
    def cap(self) -> int:
        return len(self.columns[0]) - 1

    def read(self, total: int, armour: int) -> Cell:
        return self.columns[armour - 1][min(total, self.cap)] if total > 0 else MISS


class Critical(Value, frozen=True):
    """ATK-6: a band of a critical or fumble table, which ends at the roll `upto`.

    With a `piece` of armour, `armoured` applies instead. `prose` marks an entry whose text is still unread, and
    may hold effects that its file did not list; only an unshifted die lands on a `natural` one.
    """

    upto: int = 0
    text: Words = {}
    hits: int = 0
    bleeding: int = 0
    stun: int = 0
    no_parry: int = 0
    must_parry: int = 0
    penalty: int = 0
    penalty_rounds: int = 0  # 0 is until healed
    bonus: int = 0
    bonus_rounds: int = 1
    falls: Literal["prone", "downed"] | None = None
    drops: bool = False
    breaks: bool = False
    useless: Limb | None = None
    unconscious: bool = False
    dies_in: int | None = None
    natural: bool = False
    prose: bool = False
    unreadable: str | None = None  # what stood in a cell that the GM accepted as it was
    piece: str | None = None
    armoured: "Critical | None" = None
    own_critical: Severity | None = None  # that a fumble deals to the fumbler
    own_critical_type: str = ""  # if not the weapon's
    part: BodyPart | None = None
    may_die_in: int | None = None  # a death that the text does not make certain: offered to the GM, never applied
    from_words: tuple[str, ...] = ()  # the fields that were read from the text
    words_read: bool = False  # it was `prose`, until its text was read
    spot: Spot | None = None  # an entry that has one can be corrected
    corrected: bool = False  # by the GM
    permanent: bool = False  # INJ-3: it severs or destroys a part

    @property
    def needs_gm(self) -> bool:
        """Whether its text may hold more than is applied."""
        return self.prose or self.may_die_in is not None


Bands = tuple[Critical, ...]


def band(bands: Bands, roll: int) -> Critical:
    """The first and last bands are open-ended."""
    return bands[min(bisect_left(bands, roll, key=lambda entry: entry.upto), len(bands) - 1)]


class CriticalTable(Value, frozen=True):
    name: str
    columns: dict[str, Bands]  # by severity
    source: str = ""


class FumbleTable(Value, frozen=True):
    name: str
    bands: Bands
    source: str = ""


class Feat(Value, frozen=True):
    """A band of the moving manoeuvre table."""

    upto: int
    percent: int = 0
    harm: Critical | None = None


class ManoeuvreTable(Value, frozen=True):
    columns: dict[str, tuple[Feat, ...]]  # by difficulty
    source: str = ""


BY_SIZE = frozenset({"large", "super_large", "large_spell", "super_large_spell"})  # among the critical tables


class Tables(Struct, frozen=True):
    """Tables by name. A mapping may load each one on first use."""

    attack: Mapping[str, AttackTable]
    critical: Mapping[str, CriticalTable]
    fumble: Mapping[str, FumbleTable]
    manoeuvre: Mapping[str, ManoeuvreTable]  # holds "moving" once the GM has imported it

    def is_critical_type(self, name: str) -> bool:
        """Whether a blow can deal such criticals. A big creature's tables go by its size, and have no severities."""
        return name in self.critical and name not in BY_SIZE

    @property
    def critical_types(self) -> list[str]:
        return [name for name in self.critical if name not in BY_SIZE]

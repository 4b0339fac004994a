"""The GM's corrections to imported tables: what one is, and how it is laid over a table.

They are kept apart from the tables, so that they outlast a new import. Each holds only while its spot still has the
words that the GM saw.
"""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import asdict, replace

from bridge.tables.entries import with_outcomes
from bridge.tables.findings import Table
from bridge.tables.names import KINDS
from rules_core.book.built_in import Lazy
from rules_core.book.reading import convert
from rules_core.book.tables import AttackTable, Cell, Critical, Severity, Spot, Tables
from rules_core.state.value import Bonus, Count, Value
from rules_core.state.wounds import BodyPart, Limb

T = TypeVar("T", bound=Table)
Rounds = Annotated[int, Meta(ge=0, le=100_000)]


class Effects(Value, frozen=True):
    """The fields of an entry that the GM can correct."""

    dies_in: Rounds | None = None
    may_die_in: Count | None = None
    unconscious: bool = False
    falls: Literal["prone", "downed"] | None = None
    drops: bool = False
    breaks: bool = False
    useless: Limb | None = None
    permanent: bool = False
    own_critical: Severity | None = None
    part: BodyPart | None = None
    hits: Count = 0
    bleeding: Count = 0
    stun: Rounds = 0
    no_parry: Rounds = 0
    must_parry: Rounds = 0
    penalty: Bonus = 0
    penalty_rounds: Rounds = 0
    bonus: Bonus = 0
    bonus_rounds: Rounds = 1


def effects_of(entry: Critical) -> dict[str, Any]:
    return {field: getattr(entry, field) for field in asdict(Effects())}


class Correction(Value, frozen=True):
    """What stood `written` at a `spot` reads as this `cell`, or has these `effects` in place of its own."""

    spot: Spot
    written: str
    cell: Cell | None = None
    effects: dict[str, Any] = {}

    def __post_init__(self) -> None:
        convert(self.effects, Effects)


def written_in(entry: Critical) -> str:
    return next(iter(entry.text.values()), entry.unreadable or "")


def corrected(table: T, name: str, corrections: Sequence[Correction]) -> T:
    """With those of the corrections that are for it, and still hold."""
    own = {each.spot: each for each in corrections if each.spot.table == name}
    if not own:
        return table
    if isinstance(table, AttackTable):
        columns = table.columns
        for each in own.values():
            columns = with_cell(columns, each)
        return replace(table, columns=columns)

    def change(entry: Critical, spot: Spot) -> Critical:
        if spot not in own or own[spot].written != written_in(entry):
            return entry
        return replace(entry, **own[spot].effects, unreadable=None, corrected=True)

    return with_outcomes(table, name, change)


def with_cell(columns: tuple[tuple[Cell, ...], ...], correction: Correction) -> tuple[tuple[Cell, ...], ...]:
    """One answer serves the cell's whole row of totals, and the other ATs there with the same fault and suggestion."""
    spot, armour = correction.spot, {str(number): column for number, column in enumerate(columns, 1)}
    own = armour.get(spot.column, ())
    if not correction.cell or not 0 < spot.roll < len(own) or own[spot.roll].unreadable != correction.written:
        return columns
    doubtful, answer = own[spot.roll], replace(correction.cell, corrected=True)

    def mended(column: tuple[Cell, ...]) -> tuple[Cell, ...]:
        first = past = spot.roll
        while first > 0 and column[first - 1] == doubtful:
            first -= 1
        while past < len(column) and column[past] == doubtful:
            past += 1
        return column[:first] + (answer,) * (past - first) + column[past:]

    return tuple(
        mended(column) if number == spot.column or (doubtful.harms and column[spot.roll] == doubtful) else column
        for number, column in armour.items()
    )


def with_corrections(tables: Tables, corrections: Sequence[Correction]) -> Tables:
    """Each table is corrected on first use."""

    def shelf(kind: str) -> Any:
        own, found = [each for each in corrections if each.spot.kind == kind], getattr(tables, kind)
        return Lazy(found, lambda name: corrected(found[name], name, own)) if own else found

    return Tables(*map(shelf, KINDS))

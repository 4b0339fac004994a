"""The form in which a table is stored, in its own file or in a recording."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from bridge.tables.names import Kind
from rules_core.book.tables import AttackTable, Cell, CriticalTable, FumbleTable, ManoeuvreTable, shared


class PackedAttack(Struct, forbid_unknown_fields=True):
    """An attack table whose columns give the index of each cell."""

    name: str
    source: str
    cells: list[Cell]
    columns: Annotated[list[Annotated[list[int], Meta(min_length=1)]], Meta(min_length=20, max_length=20)]

    def __post_init__(self) -> None:
        if any(
            len(each) != len(self.columns[0]) or min(each) < 0 or max(each) >= len(self.cells) for each in self.columns
        ):
            raise ValueError("its columns do not fit its cells")

    @classmethod
    def of(cls, table: AttackTable) -> "PackedAttack":
        indexes: dict[Cell, int] = {}
        columns = [[indexes.setdefault(cell, len(indexes)) for cell in column] for column in table.columns]
        return cls(table.name, table.source, list(indexes), columns)

    def unpacked(self) -> AttackTable:
        cells = [shared(cell) for cell in self.cells]
        return AttackTable(self.name, tuple(tuple(cells[at] for at in each) for each in self.columns), self.source)


PACKED_TYPES: dict[Kind, Any] = {
    "attack": PackedAttack, "critical": CriticalTable, "fumble": FumbleTable, "manoeuvre": ManoeuvreTable
}  # fmt: skip


def pack(table: object) -> object:
    """Return a table of any kind as it is stored."""
    return PackedAttack.of(table) if isinstance(table, AttackTable) else table


def unpack(packed: object) -> object:
    """Return the table that was stored as this."""
    return packed.unpacked() if isinstance(packed, PackedAttack) else packed

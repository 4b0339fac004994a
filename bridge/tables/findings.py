"""What is found amiss while a table is read, and where."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bridge.files.cells import prose
from bridge.files.writing import column_letters
from bridge.tables.names import Kind
from rules_core.book.tables import AttackTable, CriticalTable, FumbleTable, ManoeuvreTable

Table = AttackTable | CriticalTable | FumbleTable | ManoeuvreTable

# A table comes in with warnings, with unreadable cells if the GM accepts them, and never with an error.
Level = Literal["error", "unreadable", "warning"]

MARK = "ask:"  # begins a cell that was accepted as unreadable, in an exported table


class Finding(NamedTuple):
    level: Level
    place: str
    text: str


@dataclass
class Draft:
    """One table as it is read. `table` is None when too little of it could be."""

    kind: Kind
    name: str
    table: Table | None = None
    findings: list[Finding] = field(default_factory=list)

    def note(self, level: Level, place: str, text: str) -> None:
        self.findings.append(Finding(level, place, text))

    def count(self, level: Level) -> int:
        return sum(finding.level == level for finding in self.findings)


@dataclass(frozen=True)
class Row:
    """A range and its cells, by column. A spreadsheet's has a `number`, and `indexes` with the range's under ""."""

    label: object
    cells: Mapping[str, object]
    number: int = 0
    indexes: Mapping[str, int] = field(default_factory=dict)

    def place(self, column: str = "") -> str:
        named = f"row {prose(self.label)[:20] or 'without a range'}" + (f", column {column[:30]}" if column else "")
        if not self.number:
            return named
        return f"cell {column_letters(self.indexes.get(column, self.indexes['']))}{self.number} ({named})"


def as_written(value: object) -> str:
    """What to show the GM who lands on an unreadable cell."""
    return prose(value)[:300].strip() or "?"

"""What is found amiss while a table is read, and where."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bridge.files.cells import prose
from bridge.files.writing import column_letters
from bridge.tables.names import Kind
from bridge.text.message import Message
from rules_core.book.tables import AttackTable, CriticalTable, FumbleTable, ManoeuvreTable

Table = AttackTable | CriticalTable | FumbleTable | ManoeuvreTable

# A table comes in with warnings, with unreadable cells if the GM accepts them, and never with an error.
Level = Literal["error", "unreadable", "warning"]

MARK = "ask:"  # begins a cell that was accepted as unreadable, in an exported table


class Finding(NamedTuple):
    """`text` is a `Message`, whose key is the cause. So is `place`, unless it is empty for the whole table."""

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
    guessed: bool = False  # its kind or its name is only a guess, so it may replace none

    def note(self, level: Level, place: str, cause: str, /, **args: object) -> None:
        """`cause` is a catalogue's key, to be said with `args`, or a `Message` such as an error's text."""
        self.findings.append(Finding(level, place, cause if isinstance(cause, Message) else Message(cause, **args)))

    def count(self, level: Level) -> int:
        return sum(finding.level == level for finding in self.findings)


@dataclass(frozen=True)
class SourceRow:
    """A range and its cells, by column. A spreadsheet's has a `number`, and `indexes` with the range's under ""."""

    label: object
    cells: Mapping[str, object]
    number: int = 0
    indexes: Mapping[str, int] = field(default_factory=dict)

    def place(self, column: str = "") -> str:
        label = prose(self.label)[:20]
        named = Message("place.row", row=label) if label else Message("place.row_without_range")
        if column:
            named = Message("place.in_column", row=named, column=column[:30])
        if not self.number:
            return named
        letters = column_letters(self.indexes.get(column, self.indexes[""]))
        return Message("place.named_cell", cell=f"{letters}{self.number}", named=named)


def as_written(value: object) -> str:
    """What to show the GM who lands on an unreadable cell."""
    return prose(value)[:300].strip() or "?"

"""The account of a roll: its dice and signed lines, which add up to its total."""

from rules_core.state.value import Value


class Line(Value, frozen=True):
    """One modifier, and the rule behind it.

    `key` is its message key. `detail` completes a few: a skill, a difficulty, a level, or for "gm" the GM's own words.
    `owner` is the fighter whose sheet or state the value gives away; a `secret` line is for the GM alone.
    """

    rule: str
    key: str
    value: int
    owner: str | None = None
    detail: str = ""
    secret: bool = False


Lines = tuple[Line, ...]


class Roll(Value, frozen=True):
    """A subtracted die is negative. `by` is whoever rolled; a `secret` roll is for the GM alone.

    A resistance roll has `needed`, the sum of `against`. A critical has `shift`, the most it could be moved.
    A "cap" line, which brings the total within a limit, gives away all the other lines.
    """

    name: str
    by: str
    dice: tuple[int, ...]
    lines: Lines
    total: int
    sides: int = 100
    table: str | None = None
    needed: int | None = None
    against: Lines = ()
    shift: int | None = None
    secret: bool = False


def total_of(lines: Lines | list[Line]) -> int:
    total = 0
    for line in lines:
        total += line.value
    return total


def part_of(value: int, numerator: int, denominator: int) -> int:
    """A fraction of a value, rounded toward zero as the rules ask."""
    return int(value * numerator / denominator)

"""CRE-2: the criticals that a creature takes less hard, and the effects that it ignores."""

from msgspec.structs import replace

from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import Critical
from rules_core.plans import Blow
from rules_core.state.sheet import Immunity

STEPS_BY_SIZE = {"large": 1, "super_large": 2}
BELOW_A = -20  # to the roll, for each step


def steps_lowered(rules: Rulebook, blow: Blow) -> int:
    """Size counts only for want of its own critical table."""
    by_size = STEPS_BY_SIZE.get(blow.size, 0)
    return by_size if by_size > blow.reduction and blow.size not in rules.tables.critical else blow.reduction


def lowered(severity: str, steps: int) -> tuple[str, int]:
    """The severity to read, and the penalty to its roll."""
    above_a = ord(severity) - ord("A") - steps
    return chr(ord("A") + max(0, above_a)), BELOW_A * max(0, -above_a)


def lessened(roll: int, penalty: int) -> int:
    """A penalty never makes a 66."""
    if not penalty:
        return roll
    return 65 if roll + penalty == 66 else max(1, roll + penalty)


def endured(entry: Critical, immune: frozenset[Immunity]) -> Critical:
    """What is left of a result for a victim with these immunities."""
    return replace(entry, **dict.fromkeys(immune, 0)) if immune else entry

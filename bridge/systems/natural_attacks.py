"""From the name of a creature's attack table, such as `bite_medium`, to an attack that can be played."""

from typing import Literal, NamedTuple

from bridge.files.cells import slug
from bridge.tables.names import table_name
from rules_core.book.rulebook import Rulebook
from rules_core.state.sheet import CreatureAttack

ENDINGS: dict[str, Literal["small", "medium", "large", "huge"]] = {
    "super_large": "huge", "huge": "huge", "large": "large", "medium": "medium", "tiny": "small", "small": "small",
    "grade_1": "small", "grade_2": "medium", "grade_3": "large", "grade_4": "huge",
}  # fmt: skip


class Kind(NamedTuple):
    stand_in: str  # the built-in table that serves until its own is imported
    critical: str  # for the cells that name no type


KINDS = {
    "bite": Kind("bite", "puncture"),
    "claw": Kind("claw", "slash"),
    "beak": Kind("claw", "slash"),
    "horn": Kind("horn", "puncture"),
    "stinger": Kind("dagger", "puncture"),
    "tiny": Kind("dagger", "tiny"),
    "grapple": Kind("sweeps", "grapple"),
    "bash": Kind("bash", "unbalance"),
    "fall": Kind("fall", "krush"),
    "kick": Kind("kick", "krush"),
    "trample": Kind("trample", "krush"),
    "brawling": Kind("brawling", "brawl"),
    "strikes": Kind("strikes", "strike"),
    "sweeps": Kind("sweeps", "sweep"),
}
BEASTS_OWN = ("bite", "claw", "horn")  # built in under the very names of the tables that they stand in for


def ending_of(name: str) -> str:
    return next((end for end in ENDINGS if slug(name).endswith(f"_{end}")), "")


def kind_of(name: str) -> str:
    """The table's name without its size: `claw` for `claw_talon_large`."""
    return table_name("attack", slug(name).removesuffix(f"_{ending_of(name)}"))


def natural_attack(name: str, rulebook: Rulebook) -> tuple[CreatureAttack, bool]:
    """The attack, and whether its table only stands in for the one that is named.

    Any size can be read on the attack's whole table, which the size's cap cuts short.
    """
    kind = kind_of(name)
    weapon = next((weapon for weapon in rulebook.weapons.values() if weapon.table == kind), None)
    stand_in, critical = KINDS.get(kind) or Kind("bash", weapon.critical if weapon else "krush")
    own = next((table for table in (table_name("attack", name), kind) if table in rulebook.tables.attack), None)
    stands_in = own is None or (kind in BEASTS_OWN and not rulebook.tables.attack[own].source)
    return CreatureAttack(own or stand_in, ENDINGS.get(ending_of(name), "huge"), critical), stands_in

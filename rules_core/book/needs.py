"""What a weapon or a sheet names by id, and so needs the rulebook to have."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules_core.book.gear import Weapon
from rules_core.state.fighter import Kit
from rules_core.state.sheet import CreatureAttack, Sheet

Needed = Literal["weapon", "shield", "attack table", "critical type"]


class Need(NamedTuple):
    """`key` is the dotted key that names it."""

    kind: Needed
    name: str
    key: str

    def within(self, key: str) -> "Need":
        return self._replace(key=f"{key}.{self.key}")


def weapon_needs(weapon: Weapon) -> Iterator[Need]:
    yield Need("attack table", weapon.table, "table")
    yield Need("critical type", weapon.critical, "critical")
    if weapon.extra_critical:
        yield Need("critical type", weapon.extra_critical, "extra_critical")


def gear_needs(gear: Sheet | Kit) -> Iterator[Need]:
    held = [("weapon", gear.weapon), ("off_hand", gear.off_hand), *(("carried", item) for item in gear.carried)]
    yield from (Need("weapon", item, key) for key, item in held if item is not None)
    if gear.shield is not None:
        yield Need("shield", gear.shield, "shield")


def sheet_needs(sheet: Sheet) -> Iterator[Need]:
    """Yield its gear, and the tables of its natural attacks."""
    yield from gear_needs(sheet)
    for key, attack in keyed_attacks(sheet):
        yield Need("attack table", attack.table, f"{key}.table")


def keyed_attacks(sheet: Sheet) -> Iterator[tuple[str, CreatureAttack]]:
    if sheet.attack:
        yield "attack", sheet.attack
    yield from ((f"attacks[{index}]", attack) for index, attack in enumerate(sheet.attacks))


def preferred_tables(sheet: Sheet) -> Iterator[Need]:
    """Yield the tables that it plays on once they are imported, and that have a built-in stand-in until then."""
    for key, attack in keyed_attacks(sheet):
        yield Need("critical type", attack.critical, f"{key}.critical")
    for item, own in sheet.own.items():
        if own.table:
            yield Need("attack table", own.table, f"own.{item}.table")
        if own.critical:
            yield Need("critical type", own.critical, f"own.{item}.critical")

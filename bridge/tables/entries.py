"""Going through every entry of a critical, fumble or manoeuvre table."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from bridge.tables.findings import Table
from rules_core.book.tables import Bands, Critical, CriticalTable, Feat, FumbleTable, ManoeuvreTable, Spot

T = TypeVar("T", bound=Table)


def with_entries(table: T, name: str, change: Callable[[Critical, Spot], Critical]) -> T:
    """The table with each entry changed. An attack table has none."""

    def criticals(column: str, bands: Bands) -> Bands:
        return tuple(change(entry, Spot("critical", name, column, entry.upto)) for entry in bands)

    def feats(column: str, feats: tuple[Feat, ...]) -> tuple[Feat, ...]:
        return tuple(
            replace(feat, harm=feat.harm and change(feat.harm, Spot("manoeuvre", name, column, feat.upto)))
            for feat in feats
        )

    if isinstance(table, CriticalTable):
        return replace(table, columns={column: criticals(column, each) for column, each in table.columns.items()})
    if isinstance(table, FumbleTable):
        return replace(table, bands=tuple(change(entry, Spot("fumble", name, "", entry.upto)) for entry in table.bands))
    if isinstance(table, ManoeuvreTable):
        return replace(table, columns={column: feats(column, each) for column, each in table.columns.items()})
    return table


def with_outcomes(table: T, name: str, change: Callable[[Critical, Spot], Critical]) -> T:
    """Likewise, but an entry's outcomes with and without armour are changed apart."""

    def both(entry: Critical, spot: Spot) -> Critical:
        armoured = entry.armoured and change(entry.armoured, replace(spot, armoured=True))
        return replace(change(replace(entry, armoured=None), spot), armoured=armoured)

    return with_entries(table, name, both)


def entries_of(table: Table, name: str) -> dict[Spot, Critical]:
    """Each outcome by its spot, in the table's order."""
    found: dict[Spot, Critical] = {}
    with_outcomes(table, name, lambda entry, spot: found.setdefault(spot, entry))
    return found

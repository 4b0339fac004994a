"""A table as the rows of a spreadsheet that imports to the same table."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from bridge.tables import listing
from bridge.tables.attack import ARMOUR_TYPES, write_cell
from bridge.tables.findings import Table
from bridge.tables.in_play import as_listed
from bridge.tables.ranges import OPEN, written
from bridge.tables.spreadsheet import NAMED
from rules_core.book.tables import AttackTable, Cell, Critical, CriticalTable, FumbleTable, ManoeuvreTable

Cells = list[str | int]


def spreadsheet_of(table: Table) -> list[Cells]:
    table = as_listed(table)
    if isinstance(table, AttackTable):
        return [[label, *cells] for label, cells in ((f"{NAMED} {table.name}", ARMOUR_TYPES), *attack_rows(table))]
    results = list(results_of(table))
    spoken = (language for _, effects in results for language in effects.text)
    languages = list(dict.fromkeys(spoken)) or ["en"]
    lead = {
        CriticalTable: ["table", "severity", "roll"],
        FumbleTable: ["table", "roll"],
        ManoeuvreTable: ["difficulty", "roll", "percent"],
    }[type(table)]
    header: Cells = [*lead, "armour", *(f"text_{language}" for language in languages), *listing.EFFECTS]
    return [header, *([*start, *row] for start, effects in results for row in listing.rows_of(effects, languages))]


def attack_rows(table: AttackTable, write: Callable[[Cell], str] = write_cell) -> Iterator[tuple[str, list[str]]]:
    """Totals with the same results share a row."""
    first = 1
    for cells, same in groupby(list(zip(*table.columns, strict=True))[1:]):
        last = first + len(list(same)) - 1
        yield written(first, last), [write(cell) for cell in cells]
        first = last + 1


def results_of(table: CriticalTable | FumbleTable | ManoeuvreTable) -> Iterator[tuple[Cells, Critical]]:
    """Each band, after the cells that say where it stands."""
    if isinstance(table, ManoeuvreTable):
        for difficulty, feats in table.columns.items():
            for label, feat in zip(labels([feat.upto for feat in feats], -OPEN), feats, strict=True):
                yield [difficulty, label, feat.percent], feat.harm or Critical()
        return
    for severity, bands in table.columns.items() if isinstance(table, CriticalTable) else [("", table.bands)]:
        for label, entry in zip(labels([entry.upto for entry in bands], 1), bands, strict=True):
            yield [table.name, severity, label] if severity else [table.name, label], entry


def labels(ends: Sequence[int], start: int) -> list[str]:
    firsts = [start if start <= ends[0] else -OPEN, *(end + 1 for end in ends[:-1])]
    return [written(first, last) for first, last in zip(firsts, ends, strict=True)]

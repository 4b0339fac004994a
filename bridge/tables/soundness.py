"""How much of a table is in doubt."""

from collections.abc import Sequence
from statistics import fmean

from bridge.tables.findings import Table
from rules_core.book.tables import AttackTable, Bands, CriticalTable, FumbleTable

FEW = 0.15  # up to this share in doubt, a table comes in unasked
MOST = 0.5  # from this share on, it replaces no other


def share_in_doubt(table: Table) -> float:
    """From 0 to 1. An attack table's misses do not count: they are most of it, and say little of its worth."""
    if isinstance(table, AttackTable):
        return share([cell.unreadable is not None for column in table.columns for cell in column
                      if cell.harms or cell.unreadable is not None])  # fmt: skip
    if isinstance(table, CriticalTable):
        return fmean(map(share_of_rolls, table.columns.values())) if table.columns else 1
    if isinstance(table, FumbleTable):
        return share_of_rolls(table.bands)
    columns = [[bool(feat.harm and feat.harm.unreadable) for feat in feats] for feats in table.columns.values()]
    return fmean(map(share, columns)) if columns else 1


def share_of_rolls(bands: Bands) -> float:
    """Each band weighs as many rolls of a d100 as land on it, and at least one."""
    doubts, reached = [], 0
    for entry in bands:
        upto = min(max(entry.upto, 0), 100)
        doubts += [entry.unreadable is not None] * max(1, upto - reached)
        reached = upto
    return share(doubts)


def share(doubts: Sequence[bool]) -> float:
    return sum(doubts) / len(doubts) if doubts else 1

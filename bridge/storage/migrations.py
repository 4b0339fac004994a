"""The migrations of stored values: pure functions from one version's JSON to the next's. See docs/storage.md."""

from collections.abc import Callable
from typing import Any

from msgspec import json

Migration = Callable[[Any], Any]
Fields = dict[str, Any]

HIGHEST_TOTAL = 1000  # so that a damaged band cannot fill the memory


def rename_sender(pending: Fields) -> Fields:
    """Rename a pending action's `sender` to `initiator`."""
    return {"initiator" if key == "sender" else key: value for key, value in pending.items()}


def index_cells(table: Fields) -> Fields:
    """Turn an attack table's bands, each a highest total and a cell, into a list of cells and columns of indexes."""
    indexes: dict[bytes, int] = {}
    columns = []
    for bands in table["columns"]:
        column: list[int] = []
        for upto, cell in bands:
            index = indexes.setdefault(json.encode(cell), len(indexes))
            column += [index] * (min(upto, HIGHEST_TOTAL) + 1 - len(column))
        columns.append(column)
    return {"source": ""} | table | {"cells": list(map(json.decode, indexes)), "columns": columns}


def gather_old_wounds(wounds: Fields) -> Fields:
    """Turn the totals of bleeding, penalty and useless limbs into one injury with no origin."""
    totals = {"penalty": "value", "bleeding": "bleeding", "useless": "useless"}
    harm = {new: wounds[old] for old, new in totals.items() if wounds.get(old)}
    rest = {key: value for key, value in wounds.items() if key not in totals}
    return rest | {"effects": [{"kind": "injury"} | harm, *rest.get("effects", ())]} if harm else rest


# By the version that they start from, then by a name in that version's file in schemas/.
MIGRATIONS: dict[int, dict[str, Migration]] = {
    1: {"Attempt": rename_sender, "recorded attack": index_cells, "Wounds": gather_old_wounds},
}

VERSION = max(MIGRATIONS) + 1  # of all that is written today

"""What an import changes in a sheet, by the headings of an exported roster."""

from msgspec.structs import asdict

from bridge.roster.writing import cells_of, plain_sheet
from rules_core.state.sheet import CreatureAttack, Saddle, Sheet

PLAIN_DEFAULTS = {key: value for key, value in asdict(Sheet()).items() if isinstance(value, int | float | str)}
DEFAULTS = dict(cells_of(PLAIN_DEFAULTS | {"saddle": asdict(Saddle())}))
ATTACK_DEFAULTS = dict(cells_of({"attack": asdict(CreatureAttack(""))}))


def changes(before: Sheet, after: Sheet) -> list[str]:
    """Return each figure that differs, as "hits 72 → 80"."""
    old, new = figures(before), figures(after)
    return [f"{key} {old.get(key, '–')} → {new.get(key, '–')}" for key in old | new if old.get(key) != new.get(key)]


def figures(sheet: Sheet) -> dict[str, str | float]:
    return DEFAULTS | (ATTACK_DEFAULTS if sheet.attack else {}) | dict(cells_of(plain_sheet(sheet)))

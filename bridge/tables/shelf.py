"""Every table in play, built in or imported, and how the GM names one."""

from collections.abc import Iterator, Mapping

from bridge.errors import UserError
from bridge.tables.findings import Table
from bridge.tables.names import KINDS, Kind, table_name
from bridge.tables.ranges import OPEN
from rules_core.book.reading import unknown
from rules_core.book.rulebook import Rulebook
from rules_core.book.rulings import Difficulty
from rules_core.book.tables import Feat, ManoeuvreTable
from rules_core.plans import DIFFICULTIES as MODIFIERS
from rules_core.plans import Manoeuvre

Key = tuple[Kind, str]


def keys_of(rulebook: Rulebook) -> list[Key]:
    named = [(kind, name) for kind in KINDS[:-1] for name in sorted(getattr(rulebook.tables, kind))]
    return [*named, ("manoeuvre", "moving")]


def table_at(rulebook: Rulebook, key: Key) -> Table:
    tables: Mapping[str, Table] = getattr(rulebook.tables, key[0])
    return tables.get(key[1]) or ManoeuvreTable({each: tuple(ruled_feats(rulebook, each)) for each in MODIFIERS})


def ruled_feats(rulebook: Rulebook, difficulty: Difficulty) -> Iterator[Feat]:
    """DIE-4 as a column. Unlike the ruling, a table takes the total before the difficulty."""
    plan = Manoeuvre("", "", (), difficulty)
    feats = [plan.feat(rulebook, total + MODIFIERS[difficulty]) for total in range(-OPEN, OPEN + 1)]
    for total, (feat, after) in enumerate(zip(feats, [*feats[1:], None], strict=True), -OPEN):
        if after is None or (feat.percent, feat.harm) != (after.percent, after.harm):
            yield Feat(total, feat.percent, feat.harm)


def matching(typed: str, keys: list[Key]) -> list[Key]:
    """The tables that NAME or KIND/NAME may mean, by any usual name. Raises `UserError` if there is none."""
    prefix, _, name = typed.lower().rpartition("/")
    kinds = [kind for kind in KINDS if kind.startswith(prefix)]
    found = [(kind, name) for kind in kinds if (kind, name) in keys]
    found = found or [key for kind in kinds if (key := (kind, table_name(kind, name))) in keys]
    if not found:
        problem = unknown("table", typed, (name for _, name in keys)).problem
        raise UserError(
            f"{problem[0].upper()}{problem[1:]}{'' if problem.endswith('?') else '.'} See `estoc tables list`."
        )
    return found

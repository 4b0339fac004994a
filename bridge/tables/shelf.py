"""Every table in play, built in or imported, and how the GM names one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches

from bridge.errors import UserError
from bridge.files.cells import quoted
from bridge.tables.findings import Table
from bridge.tables.names import INDEX, KINDS, Kind, essence, table_name
from bridge.tables.ranges import OPEN
from rules_core.book.rulebook import Rulebook
from rules_core.book.rulings import Difficulty
from rules_core.book.tables import Feat, ManoeuvreTable
from rules_core.plans import DIFFICULTIES as MODIFIERS
from rules_core.plans import ManoeuvreRoll

Key = tuple[Kind, str]


def keys_of(rulebook: Rulebook) -> list[Key]:
    named = [(kind, name) for kind in KINDS[:-1] for name in sorted(getattr(rulebook.tables, kind))]
    return [*named, ("manoeuvre", "moving")]


def table_at(rulebook: Rulebook, key: Key) -> Table:
    tables: Mapping[str, Table] = getattr(rulebook.tables, key[0])
    return tables.get(key[1]) or ManoeuvreTable({each: tuple(ruled_feats(rulebook, each)) for each in MODIFIERS})


def ruled_feats(rulebook: Rulebook, difficulty: Difficulty) -> Iterator[Feat]:
    """DIE-4 as a column. Unlike the ruling, a table takes the total before the difficulty."""
    plan = ManoeuvreRoll("", "", (), difficulty)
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
        among = [key for key in keys if key[0] in kinds] or keys
        meant = nearest(name, among, cutoff=0.5)
        hint = f'; did you mean "{"/".join(meant) if prefix else meant[1]}"?' if meant else "."
        raise UserError(f"Unknown table {quoted(typed)}{hint} See `estoc tables list`.")
    return found


def spellings(keys: Iterable[Key]) -> dict[str, Key]:
    """These tables by each of their usual names, as `names.INDEX` spells them."""
    own = {"".join(essence(name)): (kind, name) for kind, name in keys}
    known = set(own.values())
    return {alias: key for kind in KINDS for alias, name in INDEX[kind].items() if (key := (kind, name)) in known} | own


def nearest(name: str, keys: Iterable[Key], cutoff: float) -> Key | None:
    known = spellings(keys)
    return next((known[each] for each in get_close_matches("".join(essence(name)), known, 1, cutoff)), None)


def near_miss(key: Key, keys: Iterable[Key]) -> str | None:
    """The table of the same kind whose name this one misspells. Another size, grade or number is no slip."""
    typed, known = "".join(essence(key[1])), spellings(each for each in keys if each[0] == key[0])
    alike = [each for each in known if abs(len(each) - len(typed)) < 2 and not re.search(r"\d", each + typed)]
    return next((known[each][1] for each in get_close_matches(typed, alike, 1, 0.75 if len(typed) < 5 else 0.8)), None)

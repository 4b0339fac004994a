"""CRE-3: the built-in criticals and fumbles as they befall a beast, which has no hands and holds nothing."""

from bisect import bisect_left

from msgspec.structs import replace

from rules_core.book.built_in import data
from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import Bands, Critical, CriticalTable, FumbleTable, Words


def criticals_on_beast(rules: Rulebook, table: CriticalTable, severity: str) -> Bands:
    """Return a column for a beast. An imported table is read as it is written."""
    bands = table.columns[severity]
    if table.source or table.name not in data("beast_wounds")["blows"]:
        return bands
    key = ("beast", table.name, severity)
    if not isinstance(retold := rules.memo.get(key), tuple):
        retold = rules.memo[key] = tuple(on_beast(entry, table.name) for entry in bands)
    return retold


def fumbles_of_beast(table: FumbleTable) -> Bands:
    return table.bands if table.source else tuple(on_beast(entry, "fumble") for entry in table.bands)


def on_beast(entry: Critical, kind: str) -> Critical:
    """Return the same harm in a beast's words. What would cost a man an arm costs it a foreleg."""
    return replace(
        entry,
        text=words_for(entry, kind),
        useless="leg" if entry.useless else None,
        drops=False,
        breaks=False,
        armoured=entry.armoured and on_beast(entry.armoured, kind),
    )


def words_for(entry: Critical, kind: str) -> Words:
    words = data("beast_wounds")
    blow = words["blows"][kind][bisect_left(words["hits"], entry.hits)]
    sentences = [blow, *(words["sequels"][sequel] for sequel in sequels(entry))]
    return {language: " ".join(sentence[language] for sentence in sentences) for language in blow}


def sequels(entry: Critical) -> list[str]:
    """Return what is worth telling after the blow."""
    if entry.dies_in == 0:
        return ["dead"]
    states = {
        "senseless": entry.unconscious,
        "prone": entry.falls == "prone",
        "downed": entry.falls == "downed",
        "stunned": entry.stun,
        "hampered": entry.penalty,
        "cowed": entry.must_parry or entry.no_parry,
    }
    wounds = {"dying": entry.dies_in, "lamed": entry.useless, "bleeding": entry.bleeding}
    return [name for group in (states, wounds) if (name := next(filter(group.get, group), None))]

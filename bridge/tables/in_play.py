"""An imported table as it is played: its words read, and its doubts marked with a suggestion.

None of this is stored with a table, so one that an older Estoc imported gains all that a newer one can read.
"""

from collections import defaultdict

from msgspec.structs import replace

from bridge.tables.band_doubts import believable, was_wild
from bridge.tables.corrections import effects_of
from bridge.tables.doubts import with_doubts
from bridge.tables.entries import entries_of, with_entries, with_outcomes
from bridge.tables.findings import Table
from bridge.tables.own_criticals import with_own_critical
from bridge.tables.words import read_words
from rules_core.book.tables import AttackTable, Critical, Spot
from rules_core.chapters.criticals import gravity

BLANK = Critical()
INCREDIBLE = 100  # hits; so many in a doubtful entry are the very thing doubted


def as_played(table: Table, name: str) -> Table:
    if isinstance(table, AttackTable):
        return with_doubts(table)

    def placed(outcome: Critical, spot: Spot) -> Critical:
        return replace(outcome, prose=False, words_read=outcome.prose, spot=spot)

    return with_suggestions(with_outcomes(with_entries(table, name, read_entry), name, placed), name)


def read_entry(entry: Critical, spot: Spot) -> Critical:
    """Of a doubtful entry, what stood in the file is read, for its suggestion."""
    entry = entry if spot.kind == "manoeuvre" else believable(entry)
    if entry.unreadable is not None:
        legible = replace(entry, text=entry.text or {"en": entry.unreadable}, prose=True, unreadable=None)
        read = read_words(legible, spot.kind)
        return replace(read, hits=read.hits if read.hits < INCREDIBLE else entry.hits, unreadable=entry.unreadable)
    read = read_words(with_own_critical(entry) if spot.kind == "fumble" else entry, spot.kind)
    return replace(read, from_words=(*read.from_words, "armoured")) if read.armoured and not entry.armoured else read


def with_suggestions(table: Table, name: str) -> Table:
    """A doubtful entry of which nothing could be read is suggested to do what the milder of its neighbours does."""
    columns: dict[str, list[Critical]] = defaultdict(list)
    for spot, entry in entries_of(table, name).items():
        if not spot.armoured:
            columns[spot.column].append(entry)

    def suggest(entry: Critical, spot: Spot) -> Critical:
        if entry.unreadable is None or gravity(entry) or entry.armoured or spot.kind == "manoeuvre":
            return entry
        column = columns[spot.column]
        index = column.index(entry)
        beside = [other for other in column[max(0, index - 1) : index + 2] if other.unreadable is None]
        survivable = [other for other in beside if other.dies_in is None and other.may_die_in is None]
        return replace(entry, **effects_of(min(survivable, key=gravity, default=BLANK)) | {"part": None})

    return with_entries(table, name, suggest)


def as_listed(table: Table) -> Table:
    """Less what was read from its words, which an import of it would read again. The GM's corrections stay."""

    def unread(outcome: Critical) -> Critical:
        fields = {*outcome.from_words}
        fields |= {f"{name}_rounds" for name in fields & {"penalty", "bonus"}}
        prose = (outcome.prose or outcome.words_read) and outcome.unreadable is None
        return replace(outcome, **{name: getattr(BLANK, name) for name in fields}, prose=prose)

    def listed(entry: Critical, _: Spot) -> Critical:
        if entry.unreadable is not None and not was_wild(entry):  # its suggestion would be found again
            return Critical(entry.upto, unreadable=entry.unreadable)
        if entry.corrected or (entry.armoured and entry.armoured.corrected):
            return entry
        return unread(replace(entry, armoured=entry.armoured and unread(entry.armoured)))

    return with_entries(table, "", listed)

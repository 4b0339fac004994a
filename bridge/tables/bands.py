"""Critical, fumble and manoeuvre tables, from columns of cells in any format."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bridge.files.cells import plain, prose, quoted, slug
from bridge.tables.findings import MARK, Draft, SourceRow, as_written
from bridge.tables.names import DIFFICULTIES, QUALITIES, difficulty, fumble_column
from bridge.tables.ranges import OPEN, Span, cover, ranged, widened
from bridge.text.message import Message
from rules_core.book.built_in import FUMBLE_COLUMNS
from rules_core.book.tables import SEVERITIES, Bands, Critical, CriticalTable, Feat, FumbleTable, ManoeuvreTable

LONGEST_TEXT = 2000
AMOUNTS = ("hits", "bleeding", "stun", "no_parry", "must_parry", "penalty_rounds", "bonus", "bonus_rounds", "dies_in")


class BandResult(NamedTuple):
    """A cell. Only a manoeuvre's has a `percent`."""

    effects: Critical
    percent: int | None = None


# Reads the cell at a place. It notes doubts in the draft, and raises `ValueError` if the cell is unreadable.
Reader = Callable[[object, Draft, str], BandResult]
Columns = Mapping[str, Sequence[SourceRow]]  # each row holds that column's cell, under the same key

BLANK = BandResult(Critical())


def unreadable(value: object) -> BandResult:
    return BandResult(Critical(unreadable=as_written(in_words(value))))


def in_words(value: object) -> str:
    """For the GM to read in play: a cell that has fields gives its first text, then its figures."""
    if isinstance(value, list):
        return " / ".join(map(in_words, value))
    if not isinstance(value, dict):
        return prose(value)
    filled = {name: text for name, cell in value.items() if (text := prose(cell))}
    text = next((text for name, text in filled.items() if name.startswith("text")), "")
    figures = ", ".join(f"{name}: {filled[name]}" for name in (*AMOUNTS, "penalty") if name in filled)
    return f"{text} ({figures})" if figures else text


def read_entry(row: SourceRow, column: str, read: Reader, draft: Draft) -> BandResult:
    value, place = row.cells.get(column), row.place(column)
    if isinstance(value, str) and plain(value).startswith(MARK):
        draft.note("warning", place, "finding.marked")
        return unreadable(prose(value)[len(MARK) :])
    try:
        if value is None or (isinstance(value, str) and not plain(value)):
            raise ValueError(Message("cell.empty"))
        if isinstance(value, str):
            check_length(value)  # before its words are searched for effects
        entry = read(value, draft, place)
        for outcome in filter(None, (entry.effects, entry.effects.armoured)):
            check(outcome, draft, place)
    except ValueError as error:
        draft.note("unreadable", place, str(error))
        return unreadable(value)
    return entry


def check_length(*texts: str) -> None:
    if any(len(text) > LONGEST_TEXT for text in texts):
        raise ValueError(Message("cell.too_long", most=str(LONGEST_TEXT)))


def check(effects: Critical, draft: Draft, place: str) -> None:
    check_length(*effects.text.values())
    for name in AMOUNTS:
        if not 0 <= (amount := getattr(effects, name) or 0) <= 100_000:
            raise ValueError(Message("cell.impossible", effect=name, amount=amount))
    for name, most in (("hits", 109), ("bleeding", 30), ("penalty", 200)):
        if abs(amount := getattr(effects, name)) > most:
            draft.note("warning", place, "cell.implausible", effect=name, amount=amount)


def read_column(rows: Sequence[SourceRow], column: str, read: Reader, draft: Draft) -> list[Span[BandResult]]:
    placed = list(ranged(rows, draft))
    spans = [
        Span(first, last, row.place(column), read_entry(row, column, read, draft))
        for first, last, row in (placed if draft.kind == "manoeuvre" else widened(placed))
    ]
    start = None if draft.kind == "manoeuvre" else 1
    return cover(spans, draft, start=start, end=100, hole=unreadable("?"), clash=either)


def either(one: BandResult, other: BandResult) -> BandResult:
    return unreadable(
        " / ".join(next(iter(each.effects.text.values()), str(each.percent or "?")) for each in (one, other))
    )


def bands_of(spans: Sequence[Span[BandResult]]) -> Bands:
    def ending(effects: Critical, upto: int) -> Critical:
        armoured = effects.armoured  # a prose entry's gravity is its place in the table, on either side
        return replace(
            effects, upto=upto, armoured=replace(armoured, upto=upto) if armoured and armoured.prose else armoured
        )

    return tuple(ending(span.value.effects, span.last) for span in spans)


def is_blank(rows: Sequence[SourceRow], column: str) -> bool:
    cells = (row.cells.get(column) for row in rows)
    return not any(any(cell.values()) if isinstance(cell, dict) else plain(cell) for cell in cells)


def read_columns(
    columns: Columns, name_of: Callable[[str], str | None], needed: Sequence[str], read: Reader, draft: Draft
) -> dict[str, list[Span[BandResult]]]:
    found: dict[str, list[Span[BandResult]]] = {}
    for column, rows in columns.items():
        if is_blank(rows, column):
            continue
        if (name := name_of(column)) is None:
            draft.note("warning", Message("place.column", column=quoted(column)), "columns.foreign")
        elif name in found:
            draft.note("error", Message("place.column", column=quoted(column)), "columns.twice", name=name)
        elif spans := read_column(rows, column, read, draft):
            found[name] = spans
    if not found:
        draft.note("error", "", "finding.no_rows")
    for name in needed if found else ():
        if name not in found:
            draft.note("unreadable", Message("place.column", column=name), "columns.missing")
            found[name] = [Span(1, OPEN, "", unreadable("?"))]
    draft.findings = list(dict.fromkeys(draft.findings))  # a bad range is met once for each column
    return found


def read_critical(name: str, columns: Columns, read: Reader) -> Draft:
    draft, qualities = Draft("critical", name), QUALITIES.get(name, ())
    known = dict(zip(SEVERITIES.lower(), qualities or SEVERITIES, strict=False)) | {each: each for each in qualities}
    known |= {"holy_arms": "holy"} if "holy" in qualities else {}
    found = read_columns(columns, lambda column: known.get(slug(column)), qualities[:1] or SEVERITIES, read, draft)
    draft.table = CriticalTable(name, {key: bands_of(found[key]) for key in qualities or SEVERITIES if key in found})
    return draft


def read_fumbles(columns: Columns, read: Reader) -> list[Draft]:
    """Each column is a table of its own."""
    drafts = []
    for column, rows in columns.items():
        if is_blank(rows, column):
            continue
        draft = Draft("fumble", fumble_column(column) or slug(column)[:60])
        if draft.name not in FUMBLE_COLUMNS:
            draft.note(
                "error",
                Message("place.column", column=quoted(column)),
                "columns.no_weapon",
                columns=", ".join(FUMBLE_COLUMNS),
            )
        else:
            draft.table = FumbleTable(draft.name, bands_of(read_column(rows, column, read, draft)))
        drafts.append(draft)
    return drafts


def read_manoeuvre(columns: Columns, read: Reader) -> Draft:
    draft = Draft("manoeuvre", "moving")
    # Translations that have a "very easy" call the next column "easy", where English has "easy" and "light".
    shifted = {"very_easy": "easy", "easy": "light"} if "very_easy" in map(difficulty, columns) else {}

    def name_of(column: str) -> str | None:
        name = difficulty(column)
        return name and shifted.get(name, name)

    found = read_columns(columns, name_of, list(DIFFICULTIES), read, draft)
    draft.table = ManoeuvreTable({name: feats_of(found[name], draft) for name in DIFFICULTIES if name in found})
    return draft


def feats_of(spans: Sequence[Span[BandResult]], draft: Draft) -> tuple[Feat, ...]:
    """A cell with words and no figure achieves what the one below it does: nothing at the foot, all at the top."""
    feats, percent = [], 0
    for span in spans:
        effects, given = span.value
        if given is not None and not percent <= given <= 200:
            draft.note("warning", span.place, "cell.percent_falls", given=given, below=percent)
        percent = percent if given is None else given
        feats.append(Feat(span.last, percent, None if effects == BLANK.effects else effects))
    return tuple(feats)


def by_column(rows: Sequence[SourceRow]) -> Columns:
    """For rows that each hold a cell of every column."""
    return {column: rows for row in rows for column in row.cells}

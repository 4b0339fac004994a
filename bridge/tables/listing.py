"""The spreadsheet with a row for each result and a column for each effect, which loses nothing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast, get_args

from msgspec.structs import replace

from bridge.files.cells import plain, prose, quoted, slug, whole, yes_or_no
from bridge.tables.armour import alternatives, condition
from bridge.tables.bands import BandResult, Columns
from bridge.tables.findings import MARK, Draft, SourceRow, as_written
from bridge.text.message import Message
from rules_core.book.tables import Critical
from rules_core.state.wounds import BodyPart, Limb

NUMBERS = (
    "hits", "bleeding", "stun", "no_parry", "must_parry", "penalty", "penalty_rounds", "bonus", "bonus_rounds",
    "dies_in",
)  # fmt: skip
FLAGS = ("unconscious", "drops", "breaks", "permanent", "natural", "prose")
CHOICES = {"falls": ("prone", "downed"), "useless": get_args(Limb), "part": get_args(BodyPart)}
EFFECTS = (*NUMBERS, *CHOICES, *FLAGS)

Cells = Mapping[str, object]


def is_text(heading: str) -> bool:
    return heading == "text" or (heading.startswith("text_") and len(heading) == 7)


def columns_of(rows: Sequence[SourceRow], heading: str, default: str = "") -> Columns:
    """Each cell is the rows of one result: two where it has an outcome with armour and one without.

    A row that names no column continues that of the row above, as under a merged cell.
    """
    columns: dict[str, list[SourceRow]] = {}
    waiting: dict[tuple[str, str], list[Cells]] = {}
    column = default
    for row in rows:
        column = plain(row.cells.get(heading)) or column
        column = column.upper() if len(column) == 1 else column
        key, conditional = (column, plain(row.label)), bool(plain(row.cells.get("armour")))
        if key in waiting and (conditional or plain(waiting[key][0].get("armour"))):
            waiting.pop(key).append(row.cells)
            continue
        waiting[key] = [row.cells]
        columns.setdefault(column, []).append(SourceRow(row.label, {column: waiting[key]}, row.number, row.indexes))
    return columns


def entry(language: str, cell: object, draft: Draft, place: str) -> BandResult:
    rows = cast(list[Cells], cell)
    outcomes = [(prose(cells.get("armour")), effects_of(cells, language)) for cells in rows]
    told = next((effects for _, effects in outcomes if effects.text), Critical())
    for label, _ in outcomes:
        if label and not condition(label):
            raise ValueError(Message("finding.armour_label", label=quoted(label)))
    outcomes = [(label, each if each.text else replace(each, text=told.text)) for label, each in outcomes]
    effects = alternatives(outcomes, Critical(text=told.text, prose=told.prose), draft, place)
    texts = (text for _, each in outcomes for text in each.text.values())
    if marked := next((text for text in texts if plain(text).startswith(MARK)), None):
        draft.note("warning", place, "finding.marked")  # its figures are the suggestion
        effects = replace(effects, text={}, prose=False, unreadable=as_written(marked[len(MARK) :].strip()))
    percent = plain(rows[0].get("percent")).removesuffix("%")
    return BandResult(effects, whole(percent) if percent else None)


def effects_of(cells: Cells, language: str) -> Critical:
    text = {name[5:] or language: prose(cell) for name, cell in cells.items() if is_text(name) and prose(cell)}
    found: dict[str, Any] = {"text": text, "prose": bool(text) and "prose" not in cells}
    for name in EFFECTS:
        if (cell := plain(cells.get(name))) in ("", "-"):
            continue
        try:
            found[name] = whole(cell) if name in NUMBERS else yes_or_no(cell) if name in FLAGS else choice(name, cell)
        except ValueError as error:
            raise ValueError(Message("finding.in_field", name=name, fault=str(error))) from None
    return Critical(**found | {"penalty": -abs(found.get("penalty", 0))})


def choice(name: str, cell: str) -> str:
    if slug(cell) not in CHOICES[name]:
        raise ValueError(Message("finding.not_a_choice", value=quoted(cell), choices=", ".join(CHOICES[name])))
    return slug(cell)


def rows_of(effects: Critical, languages: Sequence[str]) -> Iterator[list[str | int]]:
    """An entry's cells under armour, each language's text and `EFFECTS`."""

    def cell(outcome: Critical, name: str) -> str | int:
        value: str | int = getattr(outcome, name)
        return "" if value == getattr(Critical(), name) else "yes" if value is True else value

    sides = [("", effects)]
    if effects.armoured:
        sides = [(f"without {effects.piece}", effects), (f"with {effects.piece}", effects.armoured)]
    for label, outcome in sides:
        text = outcome.text if outcome.unreadable is None else {languages[0]: f"{MARK} {outcome.unreadable}"}
        yield [label, *(text.get(each, "") for each in languages), *(cell(outcome, name) for name in EFFECTS)]

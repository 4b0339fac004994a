"""Tables and imports, as the terminal shows them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from rich import box
from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from bridge.tables.attack import ARMOUR_TYPES
from bridge.tables.export import attack_rows, results_of
from bridge.tables.findings import MARK, Draft, Table
from bridge.tables.importing import Outcome
from bridge.tables.shelf import Key, keys_of, table_at
from bridge.text import Speaker
from bridge.text.controls import printable
from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import AttackTable, Critical, CriticalTable, FumbleTable

MOST_FINDINGS = 30  # for one table, unless all are asked for
STYLES = {"error": "red", "unreadable": "red", "warning": "yellow"}
STATUS_STYLES = {"imported": "green", "left out": "bold red", "passed over": "dim"}


def text(words: object, style: str = "") -> Text:
    return Text(printable(str(words)), style)


def grid(head: Sequence[str], rows: Iterable[Sequence[object]]) -> Grid:
    table = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in head:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*map(text, row))
    return table


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def report(outcomes: Sequence[Outcome], everything: bool) -> Iterator[Text]:
    """The findings by file and place, then what became of each table, then the sums."""
    for outcome in outcomes:
        findings = sorted(outcome.draft.findings if outcome.draft else (), key=lambda each: each.level)
        shown = findings if everything else findings[:MOST_FINDINGS]
        for level, place, what in shown:
            where = ", ".join(filter(None, (origin(outcome), place)))
            yield Text.assemble(text(f"{where}: "), (level, STYLES[level]), text(f": {what}"))
        if len(findings) > len(shown):
            yield text(f"{origin(outcome)}: and {len(findings) - len(shown)} more, which --all lists", "dim")
    if any(outcome.draft and outcome.draft.findings for outcome in outcomes):
        yield Text()
    for status, style in STATUS_STYLES.items():
        for outcome in (each for each in outcomes if each.status == status):
            draft = outcome.draft
            table = f"{draft.kind}/{draft.name} from " if draft else ""
            sequel = effect_of(draft, outcome.again) if draft and status == "imported" else outcome.reason
            yield Text.assemble((status.capitalize(), style), text(f" {table}{origin(outcome)}: {sequel}"))
    sums = Counter(outcome.status for outcome in outcomes)
    passed = f", {sums['passed over']} passed over" if sums["passed over"] else ""
    yield Text(f"{count(sums['imported'], 'table')} imported, {sums['left out']} left out{passed}.", "bold")


def origin(outcome: Outcome) -> str:
    return f'{outcome.file}, sheet "{outcome.sheet}"' if outcome.sheet else str(outcome.file)


def effect_of(draft: Draft, again: bool) -> str:
    key = draft.kind, draft.name
    effect = "new; a weapon or creature must name it" if key[0] == "attack" else "new"
    if again:
        effect = "replaces your earlier import"
    elif key in keys_of(Rulebook.standard()):
        effect = "replaces the built-in table"
    cells = marked(draft.table) if draft.table else 0
    return effect + (f"; {count(cells, 'cell')} marked to ask the GM" if cells else "")


def marked(table: Table) -> int:
    if isinstance(table, AttackTable):
        return sum(cell.unreadable is not None for column in table.columns for cell in column)
    return sum(effects.unreadable is not None for _, effects in results_of(table))


def shelf(rulebook: Rulebook, imported: Sequence[Key], only_imported: bool) -> Grid:
    weapons = {**rulebook.weapons, **rulebook.shields}

    def row(key: Key) -> list[str]:
        source = "built in"
        if key in imported:
            table = table_at(rulebook, key)
            cells = marked(table)
            source = f"imported from {table.source}" + (f", {count(cells, 'cell')} marked" if cells else "")
        users = [name for name, weapon in weapons.items() if ("attack", weapon.table) == key]
        return [*key, source, ", ".join(users[:2]) + (f" +{len(users) - 2}" if len(users) > 2 else "")]

    keys = (key for key in keys_of(rulebook) if key in imported or not only_imported)
    return grid(("Kind", "Table", "Source", "Weapons"), map(row, keys))


def shown(key: Key, table: Table, speaker: Speaker, width: int) -> Iterator[RenderableType]:
    yield text(f"{'/'.join(key)}: {f'imported from {table.source}' if table.source else 'built in'}", "bold")
    if isinstance(table, AttackTable):
        rows = [
            (label, ["?" if cell.startswith(MARK) else cell for cell in cells]) for label, cells in attack_rows(table)
        ]
        across = 20 if width >= 140 else 10
        for first in range(0, 20, across):
            part = ([label, *cells[first : first + across]] for label, cells in rows)
            yield grid(["Total", *ARMOUR_TYPES[first : first + across]], part)
        return

    def told(effects: Critical) -> str:
        if effects.unreadable is not None:
            return f"Unreadable: {effects.unreadable}"
        done = ", ".join(speaker.effects(replace(effects, prose=False)))
        return f"{speaker.words(effects.text)} {f'[{done}]' if done else ''}".strip()

    def result(effects: Critical) -> str:
        return told(effects) + (f" With {effects.piece}: {told(effects.armoured)}" if effects.armoured else "")

    skipped = isinstance(table, CriticalTable | FumbleTable)  # the table's own name
    head = {"critical": ["Column", "Roll"], "fumble": ["Roll"], "manoeuvre": ["Difficulty", "Total", "%"]}[key[0]]
    yield grid([*head, "Result"], ([*start[skipped:], result(effects)] for start, effects in results_of(table)))

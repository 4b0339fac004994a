"""Tables, as the terminal shows them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace
from rich import box
from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from bridge.tables.attack import ARMOUR_TYPES, write_cell
from bridge.tables.export import attack_rows, results_of
from bridge.tables.findings import Table
from bridge.tables.shelf import Key, keys_of, table_at
from bridge.text import Speaker
from bridge.text.controls import printable
from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import AttackTable, Cell, Critical, CriticalTable, FumbleTable

HEADS = {"critical": ("column", "roll"), "fumble": ("roll",), "manoeuvre": ("difficulty", "total", "percent")}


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
    title = "reading.table.imported" if table.source else "reading.table.built_in"
    yield text(speaker.say(title, key="/".join(key), source=table.source), "bold")
    if isinstance(table, AttackTable):
        rows = list(attack_rows(table, cell_shown))
        across = 20 if width >= 140 else 10
        for first in range(0, 20, across):
            part = ([label, *cells[first : first + across]] for label, cells in rows)
            yield grid(["Total", *ARMOUR_TYPES[first : first + across]], part)
        if any(cell[-1] in "?*" for _, cells in rows for cell in cells):
            yield text(speaker.say("reading.legend"), "dim")
        return

    def told(entry: Critical) -> str:
        words, done, reading = speaker.words(entry.text), ", ".join(speaker.effects(entry)), speaker.reading(entry)
        if entry.unreadable is not None:
            words = speaker.say("reading.doubtful", written=entry.unreadable)
        return " ".join(filter(None, (words, done and f"[{done}]", reading and f"({reading})")))

    def result(entry: Critical) -> str:
        if not entry.armoured:
            return told(entry)
        return f"{told(entry)} {speaker.say('reading.with_piece', piece=entry.piece, result=told(entry.armoured))}"

    skipped = isinstance(table, CriticalTable | FumbleTable)  # the table's own name
    head = [speaker.term("reading.table", each) for each in (*HEADS[key[0]], "result")]
    yield grid(head, ([*start[skipped:], result(effects)] for start, effects in results_of(table)))


def cell_shown(cell: Cell) -> str:
    mark = "?" if cell.unreadable is not None else "*" if cell.corrected else ""
    return write_cell(replace(cell, unreadable=None)) + mark

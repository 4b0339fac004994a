"""A card for a terminal. Every string goes in as `Text`, so Rich reads no markup or emoji code in it."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from bridge.cards.card import Card, Ledger, LedgerRow, Tone
from bridge.text.controls import printable

WIDTH = 80
COLOURS: dict[Tone, str] = {
    "plain": "blue", "miss": "bright_black", "hit": "yellow", "critical": "red", "fumble": "magenta",
    "refused": "bright_black",
}  # fmt: skip


def to_terminal(card: Card) -> Panel:
    title = text(" · ".join(filter(None, (card.fighters, card.what))), "bold default")
    return Panel(Group(*body(card)), title=title, title_align="left", border_style=COLOURS[card.tone], width=WIDTH)


def body(card: Card) -> Iterator[RenderableType]:
    for ruling in card.rulings:
        yield text(ruling, "cyan")
    for passage in card.passages:
        yield Text.assemble(text(passage.text, "bold" if passage.strong else ""), text(f"  {passage.rule}", "dim"))
        if passage.quote:
            yield indented(text(passage.quote, "italic"))
        if passage.effects:
            yield indented(text(" · ".join(passage.effects), COLOURS[card.tone]))
        if passage.reading:
            yield indented(text(passage.reading, "dim"))
    if card.order:
        yield text(" · ".join(f"{turn.label} {turn.value}".strip() for turn in card.order), "bold")
    if card.ledgers and (card.passages or card.order):
        yield Text()
    for ledger in card.ledgers:
        yield from [one_line(ledger)] if card.order else account(ledger)


def one_line(ledger: Ledger) -> Text:
    """A round has two rolls for each fighter."""
    total, rows = ledger.total.value if ledger.total else "", (f"{row.label} {row.value}" for row in ledger.rows)
    return Text.assemble(text(f"{ledger.title} {total}  "), text(", ".join(rows), "dim"))


def account(ledger: Ledger) -> Iterator[RenderableType]:
    table = Table.grid(Column(width=5, justify="right"), Column(width=6), Column(), padding=(0, 1))

    def add(row: LedgerRow, style: str = "") -> None:
        table.add_row(text(row.value, style), text(row.rule, "dim"), text(row.label, style))

    for rows, last in ((ledger.rows, ledger.total), (ledger.against, ledger.needed)):
        for row in rows:
            add(row)
        if last:
            add(last, "bold")
    yield Text.assemble(text(ledger.title, "underline"), *(text(f"  {note}", "dim") for note in ledger.notes))
    yield table


def text(plain: str, style: str = "") -> Text:
    return Text(printable(plain), style)


def indented(line: Text) -> Padding:
    return Padding(line, (0, 0, 0, 2))

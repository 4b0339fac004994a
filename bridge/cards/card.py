"""A card: plain text in a shape that every output can draw."""

from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "miss", "hit", "critical", "fumble", "refused"]


class LiveButton(Struct, frozen=True):
    """A follow-up or an amendment. `by` is the fighter whose owner may press it, or None for the GM alone."""

    id: str
    label: str
    by: str | None = None


class Passage(Struct, frozen=True):
    """One thing that happened. A critical or a fumble has the table's words, `quote`, and its `effects`.

    `reading` says which of them were read from those words.
    """

    rule: str
    text: str
    quote: str = ""
    effects: tuple[str, ...] = ()
    strong: bool = False
    reading: str = ""


class LedgerRow(Struct, frozen=True):
    label: str
    value: str
    rule: str = ""


class Ledger(Struct, frozen=True):
    """A roll: its dice and lines in `rows`, then what it had to reach."""

    title: str
    rows: tuple[LedgerRow, ...]
    total: LedgerRow | None = None
    against: tuple[LedgerRow, ...] = ()
    needed: LedgerRow | None = None
    notes: tuple[str, ...] = ()


class Card(Struct, frozen=True):
    """An action as it is told, ready for any output.

    `rulings` are the GM's interventions; `dice` are the (sides, face) that a dice animation may show.
    """

    what: str
    who: str = ""
    whom: str = ""
    tone: Tone = "plain"
    rulings: tuple[str, ...] = ()
    passages: tuple[Passage, ...] = ()
    order: tuple[LedgerRow, ...] = ()
    summary: str = ""
    ledgers: tuple[Ledger, ...] = ()
    dice: tuple[tuple[int, int], ...] = ()

    @property
    def fighters(self) -> str:
        return f"{self.who} → {self.whom}" if self.whom else self.who

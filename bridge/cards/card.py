"""A card: plain text in a shape that every output can draw, and that encodes to JSON and back."""

from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "miss", "hit", "critical", "fumble", "refused"]


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Button(Part, frozen=True):
    """A follow-up or an amendment. `by` is the fighter whose owner may press it, or None for the GM alone.

    Neighbours with the same `group` stand under that heading; `hint` is a longer text, shown on hovering.
    """

    id: str
    label: str
    by: str | None = None
    group: str = ""
    hint: str = ""


class Passage(Part, frozen=True):
    """One thing that happened. A critical or a fumble has the table's words, `quote`, and its `effects`."""

    rule: str
    text: str
    quote: str = ""
    effects: tuple[str, ...] = ()
    strong: bool = False


class Row(Part, frozen=True):
    label: str
    value: str
    rule: str = ""


class Ledger(Part, frozen=True):
    """A roll: its dice and lines in `rows`, then what it had to reach. A secret `total` is None."""

    title: str
    rows: tuple[Row, ...]
    total: Row | None = None
    against: tuple[Row, ...] = ()
    needed: Row | None = None
    notes: tuple[str, ...] = ()


class Card(Part, frozen=True):
    """`rulings` are the GM's interventions; `dice` are the (sides, face) that a dice animation may show."""

    what: str
    who: str = ""
    whom: str = ""
    tone: Tone = "plain"
    rulings: tuple[str, ...] = ()
    passages: tuple[Passage, ...] = ()
    order: tuple[Row, ...] = ()
    summary: str = ""
    ledgers: tuple[Ledger, ...] = ()
    dice: tuple[tuple[int, int], ...] = ()
    undone_label: str = ""

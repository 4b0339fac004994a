"""The results of a critical or fumble table whose figures are hard to believe, and what was probably meant."""

import re

from msgspec.structs import replace

from bridge.tables.findings import Draft, Finding
from bridge.text.message import Message
from rules_core.book.tables import Bands, Critical, CriticalTable, FumbleTable

MOST = {"hits": 109, "bleeding": 30, "penalty": 200}
FIGURE = re.compile(rf"({'|'.join(MOST)}): -?([0-9]{{1,9}})")


def mark_wild_figures(draft: Draft) -> None:
    """Marks the results that the readers found implausible, so that they ask the GM instead of being played."""
    table = draft.table
    if isinstance(table, CriticalTable):
        draft.table = replace(table, columns={name: marked(bands) for name, bands in table.columns.items()})
    elif isinstance(table, FumbleTable):
        draft.table = replace(table, bands=marked(table.bands))
    else:
        return
    for at, (_, place, text) in enumerate(draft.findings):
        if isinstance(text, Message) and text.key == "cell.implausible":
            name, amount = str(text.args["effect"]), int(str(text.args["amount"]))
            doubt = Message("finding.doubt.figure", effect=name, amount=amount, reading=tamed(amount, MOST[name]))
            draft.findings[at] = Finding("unreadable", place, doubt)


def marked(bands: Bands) -> Bands:
    return tuple(map(believable, bands))


def believable(entry: Critical) -> Critical:
    """The entry itself, or one in doubt whose figures are those suggested."""
    sides = [entry, entry.armoured] if entry.armoured else [entry]
    wild = [
        f"{name}: {getattr(side, name)}" for side in sides for name in MOST if abs(getattr(side, name)) > MOST[name]
    ]
    if not wild:
        return entry
    bare, *armoured = (
        replace(side, **{name: tamed(getattr(side, name), MOST[name]) for name in MOST}) for side in sides
    )
    written = f"{next(iter(entry.text.values()), '')[:250]} ({', '.join(wild)})".strip()
    return replace(bare, armoured=next(iter(armoured), None), unreadable=written)


def was_wild(entry: Critical) -> bool:
    """Whether it is in doubt for a figure, so that its own figures are the suggestion."""
    return any(int(amount) > MOST[name] for name, amount in FIGURE.findall(entry.unreadable or ""))


def tamed(amount: int, most: int) -> int:
    """Less a doubled digit if it has one, else less its last, until it can be believed."""
    digits = str(abs(amount))
    while int(digits) > most:
        at = next((at for at in range(1, len(digits)) if digits[at] == digits[at - 1]), len(digits) - 1)
        digits = digits[:at] + digits[at + 1 :]
    return -int(digits) if amount < 0 else int(digits)

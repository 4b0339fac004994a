"""A doubtful result is never played as written: the GM is asked, and a reading is suggested."""

from msgspec.structs import replace

from rules_core.book.tables import Bands, Cell, Critical, Spot, answered, band
from rules_core.fight import Fight
from rules_core.messages import Args, Interrupted, Option, Question
from rules_core.plans import Blow


def legible_cell(fight: Fight, blow: Blow, total: int) -> Cell:
    """The attack table's cell, as the GM reads it if it is doubtful."""
    cell = blow.outcome(fight.rules, total)
    if cell.unreadable is None:
        return cell
    name = f"cell.{len(fight.rolls)}"
    if answer := answered(cell, str(fight.answers.get(name, ""))):
        return answer
    args: Args = {
        "table": blow.table, "total": total, "armour": blow.armour, "text": cell.unreadable, "suggested": cell.notation
    }  # fmt: skip
    spot = Spot("attack", blow.table, str(blow.armour), total)
    raise Interrupted(Question("cell", name, "unreadable_cell", args, spot=spot))


def legible_band(fight: Fight, bands: Bands, roll: int) -> Critical:
    """The entry for a roll. For a doubtful one, the GM takes the suggestion, one of its neighbours, or nothing."""
    entry = band(bands, roll)
    if entry.unreadable is None:
        return entry
    index, name = bands.index(entry), f"band.{len(fight.rolls)}"
    words = entry.text or {"en": entry.unreadable}
    beside = [other for other in bands[max(0, index - 1) : index + 2] if other.unreadable is None]
    suggested = Option("suggested", "suggested", replace(entry, text=words, unreadable=None))
    options = (suggested, *(Option(other.upto, entry=other) for other in beside), Option("none", "no_effect"))
    for option in options:
        if option.answer == fight.answers.get(name):
            return replace(option.entry or Critical(entry.upto, words, prose=not entry.spot), spot=entry.spot)
    args: Args = {"total": roll, "text": entry.unreadable}
    raise Interrupted(Question("choice", name, "unreadable_band", args, options, spot=entry.spot))

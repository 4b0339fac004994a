"""EFF-3: a hazard's blows, from their one die to their wounds."""

from rules_core.book.tables import Cell
from rules_core.chapters.criticals import columns
from rules_core.effects.blows import criticals, land
from rules_core.effects.rolling import upward
from rules_core.effects.turns import set_condition
from rules_core.fight import Fight
from rules_core.plans import Blow


def strike_all(fight: Fight, blows: tuple[Blow, ...], thrower: str | None) -> None:
    """Land every blow with the same die. One that several victims share has no `thrower`, and is the GM's."""
    dice = upward(fight, "attack", thrower)
    for blow in blows:
        if land(fight, blow, dice).harms:
            set_condition(fight, blow.target, "asleep", False)


def deal_criticals(fight: Fight, blows: tuple[Blow, ...], severity: str) -> None:
    """Each victim has a critical roll of its own."""
    cell = Cell(0, severity)
    for blow in blows:
        criticals(fight, blow, cell)
        if columns(fight.rules, blow, cell):
            set_condition(fight, blow.target, "asleep", False)
        else:
            fight.tell("EFF-3", "unhurt", who=blow.target)

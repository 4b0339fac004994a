"""CRE-1: the grip that a bite leaves."""

from rules_core.book.tables import Cell
from rules_core.chapters.criticals import columns
from rules_core.chapters.sizes import too_big
from rules_core.effects.ties import take_grip
from rules_core.fight import Fight
from rules_core.plans import Blow
from rules_core.state.fighter import Grip


def hang_on(fight: Fight, blow: Blow, cell: Cell) -> None:
    """After a critical, the jaws stay shut on a leg. Neither a mount nor a rider takes or gives such a grip."""
    biter, foe = fight[blow.by], fight[blow.target]
    if biter.grip or biter.sheet.horse or foe.mount or foe.rider or foe.out or too_big(fight, foe, biter):
        return
    if columns(fight.rules, blow, cell):
        take_grip(fight, biter.id, Grip(foe.id, "leg"))
        fight.tell("CRE-1", "hangs_on", who=biter.id, foe=foe.id)

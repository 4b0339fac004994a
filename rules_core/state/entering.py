"""A fighter as it enters a fight."""

from msgspec.structs import replace

from rules_core.state.fighter import Fighter


def entering(fighter: Fighter) -> Fighter:
    """The hits that its sheet says were lost become wounds, once: they leave the sheet."""
    if not (lost := fighter.sheet.hits_lost):
        return fighter
    wounds = replace(fighter.wounds, lost=fighter.wounds.lost + lost)
    return replace(fighter, sheet=replace(fighter.sheet, hits_lost=0), wounds=wounds)

"""EFF-3: falling from a height."""

from msgspec.structs import replace

from rules_core.chapters.climbing import over_the_edge
from rules_core.chapters.walls import height_above_floor
from rules_core.effects.blows import land
from rules_core.effects.movement import alight, relocate
from rules_core.effects.ties import break_away
from rules_core.effects.turns import lay_prone
from rules_core.fight import Fight
from rules_core.plans import Blow


def plummet(fight: Fight, metres: float, blows: tuple[Blow, ...]) -> None:
    """Bring down a fighter, or a horse and then its rider, each with its blow.

    No token sinks below its floor: it goes over the edge beside it, if it falls as far as that drop.
    """
    for blow in blows:
        break_away(fight, blow.target)
    legs = fight[blows[0].target]
    start, beyond = legs.place, over_the_edge(fight, legs.place)
    if beyond and round(metres, 1) >= round(height_above_floor(fight.scene, beyond), 1):
        start = beyond
    drop = max(0, min(metres, height_above_floor(fight.scene, start)))
    relocate(fight, legs.id, replace(start, elevation=round(start.elevation - drop, 4)))
    if legs.rider:
        alight(fight, legs.rider)
    for blow in blows:
        lay_prone(fight, blow.target)
        fight.tell("EFF-3", "falls_from_height", who=blow.target, metres=round(metres, 1))
        if not fight[blow.target].wounds.dead:
            land(fight, blow)

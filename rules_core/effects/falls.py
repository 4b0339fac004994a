"""MNT-7: a fall from the saddle, and what the ground does."""

from rules_core.chapters.climbing import ground_blow
from rules_core.chapters.mounted import gait_of
from rules_core.effects.blows import land
from rules_core.effects.saddle import unseat
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import Blow
from rules_core.state.fighter import GAITS, Fighter
from rules_core.state.geometry import Point


def fall_blow(fight: Fight, rider: Fighter) -> Blow:
    """MNT-7."""
    ruling, speed = fight.rulings.mounted, GAITS.index(gait_of(fight, rider))
    return ground_blow(fight, rider, Line("MNT-7", "fall", ruling.fall + ruling.fall_per_gait * speed))


def fall(fight: Fight, key: str, towards: Point | None = None) -> None:
    rider = fight[key]
    blow = fall_blow(fight, rider)
    unseat(fight, key, towards)
    if not rider.wounds.dead:
        land(fight, blow)

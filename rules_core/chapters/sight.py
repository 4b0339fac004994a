"""SGT: how well one fighter sees another, and what that costs its attacks."""

from typing import Literal

from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.encounter import Light
from rules_core.state.fighter import Fighter

Vision = Literal[Light, "blinded"]


def light_on(fight: Fight, fighter: Fighter) -> Light:
    """The scene's light, unless the fighter is `lit`. A rider's torch shows its horse too."""
    if fight.scene.light == "day" or "lit" in fighter.conditions:
        return "day"
    partner = fighter.mount or fighter.rider
    return "day" if partner and "lit" in fight[partner].conditions else fight.scene.light


def vision(fight: Fight, fighter: Fighter, seen: Fighter | None = None) -> Vision:
    """How the fighter sees another, or else its surroundings."""
    if "blinded" in fighter.conditions:
        return "blinded"
    return light_on(fight, seen) if seen else fight.scene.light


def sight_line(fight: Fight, attacker: Fighter, target: Fighter, missile: bool = False) -> Line:
    """SGT-1. Touch serves as well as sight within a grip, and against the helpless."""
    seeing, ruling = vision(fight, attacker, target), fight.rulings.sight
    if seeing == "day" or attacker.grips(target) or target.grips(attacker) or (target.helpless and not missile):
        return Line("SGT-1", "dim", 0)
    penalty = (ruling.missile if missile else ruling.melee)[seeing]
    return Line("SGT-1", "blinded" if seeing == "blinded" else "dark" if seeing == "dark" else "dim", penalty)

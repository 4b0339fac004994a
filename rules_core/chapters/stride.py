"""MOV-1: what ground costs, and how much of it a fighter can still cover in this round."""

from rules_core.chapters.haste import activity_beside_parry
from rules_core.chapters.horses import BALKED, top_gait
from rules_core.chapters.obstacles import Cause
from rules_core.chapters.shields import keeps_formation
from rules_core.chapters.speed import declares_zigzag, gait_covers, legs_of
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter


def going(fight: Fight, legs: Fighter) -> float:
    """Return how many metres each metre counts for, whatever the map's terrain adds."""
    ruling, factor = fight.rulings.movement, 1.0
    if declares_zigzag(fight, legs) or fight.scene.footing == "poor":
        factor *= ruling.awkward
    if not legs.sheet.horse and (not legs.on_feet or "leg" in legs.wounds.useless):
        factor *= ruling.crawling
    return factor


def whole_round(fight: Fight, legs: Fighter) -> float:
    """Return the metres that 100% activity buys it on foot."""
    ruling = fight.rulings.movement
    walk = ruling.move if legs.sheet.move is None else legs.sheet.move
    if legs.captive:  # GRP-13
        return walk
    return walk * (ruling.sprint if legs.turn.travel.sprinting else ruling.run)


def burden(fight: Fight, legs: Fighter) -> int:
    """Return how many times the usual activity it pays, for dragging (GRP-13) and for keeping in a wall (SHD-5)."""
    dragging = fight.rulings.prisoners.drag_cost if legs.grip else 1
    return dragging * (fight.rulings.shield_use.wall_cost if keeps_formation(fight, legs) else 1)


def activity_for(fight: Fight, legs: Fighter, counted: float) -> int:
    """Return the activity that it pays for so many more counted metres. A horse's cost nothing."""
    ruling, travel = fight.rulings.movement, legs.turn.travel
    total = round(travel.counted + counted, 3)
    if legs.sheet.horse or total <= ruling.free or not counted:
        return 0
    share = 100 * (total - ruling.step) / whole_round(fight, legs) if whole_round(fight, legs) else legs.activity
    return burden(fight, legs) * max(0, int(round(share, 2)) - travel.paid)


def allowance(fight: Fight, legs: Fighter) -> tuple[float, Cause]:
    """Return the counted metres left to it in this round, and what sets that limit."""
    ruling, travel = fight.rulings.movement, legs.turn.travel
    if legs.sheet.horse:
        limits: list[tuple[float, Cause]] = [(ruling.horse_most, "horse")]
        if legs.sheet.move is not None:
            limits.append((legs.sheet.move * ruling.mount_dash, "horse"))
        if legs.rider and "shot" in fight[legs.rider].turn.done:
            limits.append((gait_covers(fight, legs.gait), "shot"))
        if (hurt := gait_covers(fight, top_gait(fight, legs))) < ruling.horse_most:
            limits.append((hurt, "wounds"))
        if BALKED in legs.turn.done:
            limits.append((0, "fright"))
        most, cause = min(limits)
    else:
        activity = activity_beside_parry(fight, legs)
        cause = "parried" if activity < legs.activity else "activity"
        share = travel.paid + activity / burden(fight, legs)
        most = max(ruling.free, ruling.step + whole_round(fight, legs) * share / 100)
    return max(0, most - travel.counted), cause


def metres_left(fight: Fight, fighter: Fighter) -> float:
    """Return how far it, or its horse, can still go in this round over open ground."""
    legs = legs_of(fight, fighter)
    return round(allowance(fight, legs)[0] / going(fight, legs), 4)

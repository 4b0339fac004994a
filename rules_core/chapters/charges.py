"""MNT-12: what a charge adds to a blow, and to the polearm braced against it."""

from rules_core.book.gear import Weapon
from rules_core.chapters.awareness import arc_towards, perceives
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.mounted import carrier, charging_gait, earned_gait
from rules_core.chapters.speed import charging_speed, earned_speed
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter, Gait

NO_IMPETUS = Line("MNT-12", "impetus", 0)


def swung_bonus(fight: Fight, gait: Gait) -> int:
    """Return what a gait gives to a weapon that is not couched."""
    ruling = fight.rulings.mounted
    return int(ruling.charge.get(gait, 0) * ruling.uncouched_share)


def sprints_at(fight: Fight, runner: Fighter, foe: Fighter) -> bool:
    """Whether it has declared a sprint, and its last stride was towards this foe."""
    if runner.stance.pace != "sprint" or (fight.round and not runner.turn.travel.sprinting):
        return False
    place = runner.place
    if runner.turn.path:
        place = place.at(place.point, runner.turn.path[-1].bearing(place.point))
    return abs(place.angle(foe.place.point)) <= fight.rulings.movement.swerve


def impetus_line(fight: Fight, found: Exchange) -> Line:
    """Return the charge's bonus for any blow but a couched lance's. A horse's own hooves have MNT-9."""
    charger, foe = found.attacker, found.target
    if charger.mount:
        bonus = swung_bonus(fight, charging_gait(fight, charger))
    elif sprints_at(fight, charger, foe) and charging_speed(fight, charger) == "sprint":
        bonus = fight.rulings.mounted.sprint
    else:
        return NO_IMPETUS
    ahead = not found.close and arc_towards(fight, charger, foe) == "front"
    return Line("MNT-12", "impetus", bonus if ahead else 0)


def is_braced(fight: Fight, footman: Fighter, charger: Fighter) -> bool:
    """Whether it has a polearm set, and pointing at this charger."""
    if not footman.stance.braced or footman.mount or footman.helpless or footman.prone or charger.id in footman.close:
        return False
    weapon = fight.weapon(footman)
    pointing = weapon is not None and weapon.polearm and arc_towards(fight, footman, charger) == "front"
    return pointing and perceives(fight, footman, charger)


def bonus_met(fight: Fight, charger: Fighter, footman: Fighter) -> int:
    """Return the bonus of the charge that comes at a footman, even if its blow has already been struck."""
    ruling, legs = fight.rulings.mounted, carrier(fight, charger)
    if not legs.sheet.horse:
        return ruling.sprint if sprints_at(fight, legs, footman) and earned_speed(fight, legs) == "sprint" else 0
    gait, weapon = earned_gait(fight, legs), fight.weapon(fight[legs.rider or legs.id])
    swung = weapon is not None and not weapon.launcher and "couched" not in weapon.has
    return swung_bonus(fight, gait) if swung else ruling.charge.get(gait, 0)


def braced_line(fight: Fight, found: Exchange, weapon: Weapon) -> Line:
    """MNT-8: a set polearm turns a charge's speed against it."""
    footman, charger = found.attacker, found.target
    meets = weapon.polearm and not found.close and is_braced(fight, footman, charger)
    return Line("MNT-8", "braced", bonus_met(fight, charger, footman) if meets else 0)

"""MNT: riders, charges and the ride-by."""

from collections.abc import Iterator
from itertools import pairwise
from typing import cast

from rules_core.book.gear import Weapon
from rules_core.chapters.awareness import arc_towards, perceives
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.position import SLACK, reaches, within
from rules_core.chapters.rides import crossing, put_at
from rules_core.chapters.skills import bonus
from rules_core.chapters.speed import charging_speed, earned_speed
from rules_core.chapters.walls import blocks_blow
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter, Gait
from rules_core.state.geometry import passing


def carrier(fight: Fight, fighter: Fighter) -> Fighter:
    """Whose legs move it: its mount's, or its own."""
    return fight[fighter.mount] if fighter.mount else fighter


def gait_of(fight: Fight, fighter: Fighter) -> Gait:
    return carrier(fight, fighter).gait


def earned_gait(fight: Fight, fighter: Fighter) -> Gait:
    """MOV-2: the gait that counts in its favour."""
    return cast("Gait", earned_speed(fight, fighter)) if carrier(fight, fighter).sheet.horse else "halt"


def charging_gait(fight: Fight, fighter: Fighter) -> Gait:
    """MOV-2: the gait that counts for its charge."""
    return cast("Gait", charging_speed(fight, fighter)) if carrier(fight, fighter).sheet.horse else "halt"


def saddle_cap(fighter: Fighter, offence: int, wrestling_a_rider: bool = False) -> Line:
    """MNT-1, and MNT-6 which comes to the same for a bonus."""
    excess = max(0, offence - bonus(fighter, "mounted_combat")) if fighter.mount else 0
    return Line("MNT-6" if wrestling_a_rider else "MNT-1", "saddle_cap", -excess, fighter.id)


def couched(fight: Fight, found: Exchange, weapon: Weapon) -> bool:
    """MNT-2: a lance is couched straight ahead, from a fast mount."""
    rider = found.attacker
    return (
        "couched" in weapon.has
        and rider.mount is not None
        and charging_gait(fight, rider) in fight.rulings.mounted.charge
        and not found.close
        and arc_towards(fight, rider, found.target) == "front"
    )


def unhorsing_line(fight: Fight, rider: Fighter) -> Line:
    """MNT-3."""
    return Line("MNT-3", "mount_speed", fight.rulings.mounted.unhorse[earned_gait(fight, rider)])


def passes(fight: Fight, rider: Fighter, foe: Fighter, length: float) -> Iterator[Fighter]:
    """MNT-8: the rider or horse, at each point of this round's path where it came within a weapon's reach of a foe."""
    horse = carrier(fight, rider)
    if not horse.sheet.horse:
        return
    reach = within(fight, rider, foe, length) - SLACK
    for start, end in pairwise((*horse.turn.path, horse.place)):
        for place in passing(start, end.point, foe.place.point, reach):
            there = put_at(rider, place)
            if reaches(fight, there, foe, length) and not blocks_blow(fight, there.place, foe.place):
                yield there


def meeting(fight: Fight, attacker: Fighter, target: Fighter, length: float) -> tuple[Fighter, Fighter]:
    """Return where the two are for a blow: as they stand, unless it falls better on the path that one of them rode."""
    if not (carrier(fight, attacker).turn.path or carrier(fight, target).turn.path):
        return attacker, target
    if reaches(fight, attacker, target, length) and arc_towards(fight, attacker, target) == "front":
        return attacker, target
    if riders := crossing(fight, attacker, target, length):
        return riders
    for rider in passes(fight, attacker, target, length):
        return rider, target
    for rider in passes(fight, target, attacker, length):
        if perceives(fight, attacker, rider):
            return attacker, rider
    return attacker, target

"""POS-1: arcs, reach and neighbours."""

import math
from typing import Literal

from rules_core.chapters.walls import blocks_blow
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Point

Arc = Literal["front", "flank", "rear"]

SLACK = 1e-3  # metres


def arc_of(fight: Fight, fighter: Fighter, point: Point) -> Arc:
    angle, arcs = abs(fighter.place.angle(point)), fight.rulings.position
    return "front" if angle <= arcs.front else "flank" if angle <= arcs.flank else "rear"


def on_weapon_side(fighter: Fighter, point: Point) -> bool:
    return (fighter.place.angle(point) > 0) != fighter.sheet.left_handed


def weapon_length(fight: Fight, fighter: Fighter) -> float:
    """RNG-1: bare hands and missile weapons have none."""
    main, other = fight.weapon(fighter), fight.off_hand(fighter) if fighter.kit.off_hand else None
    length = main.length if main and not main.launcher else 0
    return max(length, other.length) if other and not other.launcher else length


def edge(fight: Fight, fighter: Fighter) -> float:
    """MNT-10: a horse, and so its rider, reaches and is reached from its edge."""
    if fighter.mount:
        return fight[fighter.mount].place.size / 2
    return fighter.place.size / 2 if fighter.sheet.horse else 0


def within(fight: Fight, a: Fighter, b: Fighter, length: float) -> float:
    """The greatest distance between centres at which a weapon of this length reaches."""
    position = fight.rulings.position
    reach = max(length + position.arm, position.least_reach) + edge(fight, a) + edge(fight, b)
    corner_to_corner = (a.place.size + b.place.size) / math.sqrt(2)
    return max(reach, corner_to_corner) + SLACK


def reaches(fight: Fight, a: Fighter, b: Fighter, length: float | None = None) -> bool:
    """Whether `a` reaches the other, with the weapon that `a` holds, unless a length is given.

    Close range is within any reach.
    """
    if b.id in a.close:
        return True
    distance, reach = a.place.distance(b.place), fight.rulings.position.least_reach
    if distance > reach:
        reach = within(fight, a, b, weapon_length(fight, a) if length is None else length)
    return distance <= reach and not blocks_blow(fight, a.place, b.place)


def engaged(fight: Fight, a: Fighter, b: Fighter) -> bool:
    """Closing moves no token, so two at close range may stand farther apart than their weapons reach."""
    return b.id in a.close or in_either_reach(fight, a, b)


def in_either_reach(fight: Fight, a: Fighter, b: Fighter) -> bool:
    distance, reach = a.place.distance(b.place), fight.rulings.position.least_reach
    if distance > reach:
        reach = within(fight, a, b, max(weapon_length(fight, a), weapon_length(fight, b)))
    return distance <= reach and not (blocks_blow(fight, a.place, b.place) and blocks_blow(fight, b.place, a.place))


def widest_reach(fight: Fight) -> float:
    """The farthest that any two fighters could stand apart and be in reach."""
    fighters, position = fight.fighters.values(), fight.rulings.position
    length = max([weapon_length(fight, each) for each in fighters], default=0)
    edges = 2 * max([edge(fight, each) for each in fighters], default=0)
    corners = math.sqrt(2) * max([each.place.size for each in fighters], default=0)
    return max(max(length + position.arm, position.least_reach) + edges, corners) + 2 * SLACK


def opponents_near(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Return those of other sides who might be engaged with it, its own mount or rider aside."""
    place, side, own = fighter.place, fighter.side, (fighter.mount, fighter.rider)
    widest = None if fighter.close else fight.widest_reach
    # Failing that, enough for a foe whose token is three times as wide as its own.
    radius = widest or max(fight.rules.longest_reach + 2 * place.size, 3 * place.size) + edge(fight, fighter)
    return [
        other
        for other in fight.near(place, radius)
        if other.side != side and other.id not in own and not (widest and place.distance(other.place) > widest)
    ]


def threatens(other: Fighter, fighter: Fighter) -> bool:
    """Whether `other` is a foe to reckon with. Horses fight only when told to."""
    return other.side != fighter.side and not other.sheet.mere_mount and not other.out


def lurks(other: Fighter, fighter: Fighter) -> bool:
    """AWR-4: a hidden token counts in nobody's modifiers or options, or they would give it away."""
    return "hidden" in other.conditions and other.id not in fighter.close


def engaged_foes(fight: Fight, fighter: Fighter, lurking_too: bool = False) -> list[Fighter]:
    """Nearest first."""
    foes = [
        foe
        for foe in opponents_near(fight, fighter)
        if threatens(foe, fighter) and engaged(fight, fighter, foe) and (lurking_too or not lurks(foe, fighter))
    ]
    if len(foes) > 1:
        foes.sort(key=lambda foe: (fighter.place.distance(foe.place), foe.id))
    return foes

"""Finds the fighters who cannot harm anyone, or not with their usual weapon, and why."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from bridge.tactics.orders import Orders
from bridge.tactics.ways import way_between
from rules_core import Encounter, Fighter, Refused, Rulebook
from rules_core.chapters.missiles import ranges
from rules_core.chapters.position import reaches, within
from rules_core.chapters.walls import blocks_shot
from rules_core.fight import Fight
from rules_core.menu import at_rest
from rules_core.odds.harming import Means, means_of, why_futile


class FailedMeans(Struct, frozen=True):
    """Why a fighter's `means` does no harm: a `cause`, which may be the key of the rules' `refusal`."""

    means: Means
    cause: str
    refusal: Refused | None = None


class Hindered(Struct, frozen=True):
    """A fighter whose usual means of harm fails. It is `harmless` if all its others do too."""

    id: str
    harmless: bool
    hindrances: tuple[FailedMeans, ...]


def find_hindered(encounter: Encounter, orders: Mapping[str, Orders], rulebook: Rulebook) -> list[Hindered]:
    """Return those who are hindered as the fight starts."""
    view = at_rest(encounter, rulebook)
    standing = [each for each in encounter.fighters.values() if not (each.sheet.mere_mount or each.defeated)]
    found = []
    for fighter in standing:
        if foes := [each for each in standing if each.side != fighter.side]:
            foes.sort(key=lambda foe: fighter.place.distance(foe.place))
            failing = tuple(hindrances(view, orders, fighter, foes))
            if failing:
                found.append(Hindered(fighter.id, len(failing) == len(list(means_of(fighter, rulebook))), failing))
    return found


def hindrances(
    view: Fight, orders: Mapping[str, Orders], fighter: Fighter, foes: list[Fighter]
) -> Iterator[FailedMeans]:
    """Yield why each of its means fails against the nearest foe, up to the first that harms some foe."""
    for means in means_of(fighter, view.rules):
        causes = (why_not(view, orders, fighter, means, foe) for foe in foes)
        if not ((cause := next(causes)) and all(causes)):
            return
        yield FailedMeans(means, cause.key, cause) if isinstance(cause, Refused) else FailedMeans(means, cause)


def why_not(
    view: Fight, orders: Mapping[str, Orders], fighter: Fighter, means: Means, foe: Fighter
) -> Refused | str | None:
    if not means.natural and {"weapon_arm", "shield_arm"} <= fighter.wounds.useless:
        return "no_arms"
    if cause := why_futile(fighter, means, foe, view.rules):
        return cause
    weapon = view.rules.weapon(means.item or "", fighter.sheet)
    length, here, there = weapon.length if weapon else 0, fighter.place, foe.place
    if weapon and means.missile:
        in_sight = not blocks_shot(view, here, there)
        if in_sight and here.distance(there) <= ranges(view, weapon)[-1].upto:
            return None
    elif reaches(view, fighter, foe, length):
        return None
    else:
        in_sight = False
    if all(orders.get(each.id, Orders()).tactic == "hold" or each.sheet.move == 0 for each in (fighter, foe)):
        return "nobody_moves"
    too_high = not means.missile and abs(here.elevation - there.elevation) > within(view, fighter, foe, length)
    can_walk = not too_high and here.level == there.level and way_between(view.scene, here, there.point)
    return None if in_sight or can_walk else "no_way"

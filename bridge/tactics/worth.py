"""What a blow is worth: the exact odds of each cell of its table, as a share of what it takes to put the foe down."""

from collections.abc import Iterable
from typing import NamedTuple

from rules_core import Fighter
from rules_core.book.gear import Weapon
from rules_core.book.tables import AttackTable, Cell
from rules_core.chances.dice import climb, ladder, remembered, upward
from rules_core.chapters.defence import defence_lines
from rules_core.chapters.exchange import Exchange, target_state_line
from rules_core.chapters.melee import SIZE_CAPS
from rules_core.chapters.ranges import close_bonus
from rules_core.chapters.skills import bonus
from rules_core.chapters.wounds import hits_penalty
from rules_core.fight import Fight
from rules_core.ledger import total_of
from rules_core.plans import Blow, Plan

CRITICALS = {"": 0, "A": 6, "B": 12, "C": 20, "D": 32}  # in hits
WORST_CRITICAL = 48
TOP = 150
SIDEARM = "langseax"  # what it assumes a foe to carry


class HarmCurve(dict[int, float]):
    """The harm to be expected from a column of an attack table, in hits, by the roll's modifier."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, table: AttackTable | None, armour: int, cap: int) -> None:
        self.rungs = ladder(lambda total: harm_of(table.read(total, armour)) if table else 0, range(cap + 1))

    def __missing__(self, modifier: int) -> float:
        harm = self[modifier] = sum(harm * chance for harm, chance in climb(self.rungs, modifier, upward))
        return harm


def harm_of(cell: Cell) -> int:
    return cell.hits + CRITICALS.get(cell.severity, WORST_CRITICAL)


def curve_of(picture: Fight, table: str, armour: int, cap: int = TOP) -> HarmCurve:
    """Return the curve of a table, which is flat at nothing if the table is missing."""
    rules = picture.rules
    return remembered(
        rules, ("harm", table, armour, cap), lambda: HarmCurve(rules.tables.attack.get(table), armour, cap)
    )


def toughness(fighter: Fighter) -> int:
    """Return the harm that it takes to put a fighter down. Criticals do it whatever hits are left."""
    return 40 + max(0, fighter.hits) // 2


class Swing(NamedTuple):
    """A blow that is not yet in reach or not one's own, roughly: before any parry, and from the front."""

    curve: HarmCurve
    modifier: int
    toughness: int

    def worth(self, bonus: int = 0) -> float:
        return self.curve[self.modifier + bonus] / self.toughness

    def plus(self, bonus: int) -> "Swing":
        return Swing(self.curve, self.modifier + bonus, self.toughness)


def offence(picture: Fight, fighter: Fighter, weapon: Weapon | None, close: bool) -> tuple[str, int, int]:
    """Return the table, the cap and the OB of a melee blow with this weapon, or else with what it was born with."""
    if weapon and not weapon.launcher:
        table = "spear" if "couched" in weapon.has and not fighter.mount else weapon.table
        skill = close_bonus(picture, fighter, weapon) if close else bonus(fighter, weapon.family)
        return table, TOP, min(skill, bonus(fighter, "mounted_combat")) if fighter.mount else skill
    for attack in fighter.sheet.natural_attacks.values():
        skill = bonus(fighter, "natural_attack") if attack.bonus is None else attack.bonus
        return attack.table, SIZE_CAPS[attack.size], skill
    return "strikes", TOP, bonus(fighter, "strike")


def swing(picture: Fight, fighter: Fighter, foe: Fighter, weapon: Weapon | None, close: bool) -> Swing:
    table, cap, skill = offence(picture, fighter, weapon, close)
    found = Exchange(fighter, foe, "front", True, close)
    skill += hits_penalty(fighter) + fighter.wounds.penalty + target_state_line(picture, found).value
    curve = curve_of(picture, table, foe.sheet.armour, cap)
    return Swing(curve, skill - total_of(defence_lines(picture, found, "melee")), toughness(foe))


def usual_swing(picture: Fight, fighter: Fighter, foe: Fighter) -> Swing:
    """Return its swing with what it holds, at the range at which the two are."""
    return swing(picture, fighter, foe, picture.weapon(fighter) or picture.off_hand(fighter), foe.id in fighter.close)


def sidearm_swing(picture: Fight, foe: Fighter, me: Fighter, close: bool) -> Swing:
    """Return a foe's swing with the lesser weapon that it may well carry."""
    return swing(picture, foe, me, picture.rules.weapons.get(SIDEARM), close).plus(0 if close else -20)


def worth_of(picture: Fight, plans: Iterable[Plan]) -> float:
    """Return the worth of the blows that the rules have planned, with every modifier that the fighter can know."""
    return sum(
        curve_of(picture, plan.table, plan.armour, plan.cap.value)[plan.modifier] / toughness(picture[plan.target])
        for plan in plans
        if isinstance(plan, Blow)
    )

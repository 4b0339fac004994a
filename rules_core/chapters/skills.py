"""SKL: skills, fumble ranges and the weight of armour."""

from rules_core.book.gear import CATEGORIES, CATEGORY_OF, Weapon
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Skill

UNTRAINED = Skill(0, -30)
OFF_HAND = -20


def skill(fighter: Fighter, name: str) -> Skill:
    """SKL-1: the sheet's skill, or what stands for one that it lacks."""
    skills = fighter.sheet.skills
    if (known := skills.get(name)) is not None:
        return known
    category = skills.get(CATEGORY_OF.get(name, ""))
    return UNTRAINED if category is None else Skill(0, category.bonus - 15)


def bonus(fighter: Fighter, name: str) -> int:
    return skill(fighter, name).bonus


def ranks(fighter: Fighter, name: str) -> int:
    """OPN-4: the stunned and the helpless have half their ranks."""
    full = skill(fighter, name).ranks
    return full // 2 if full and (fighter.stunned or fighter.helpless) else full


def skill_line(fighter: Fighter, name: str) -> Line:
    return Line("SKL-1", "skill", bonus(fighter, name), fighter.id, name)


def fumble_range(fighter: Fighter, weapon: Weapon, name: str) -> int:
    """SKL-3."""
    if skill(fighter, name).ranks:
        return max(1, weapon.fumble - ranks(fighter, name) // 10)
    category = CATEGORY_OF.get(name, "")
    trained = any(skill(fighter, kin).ranks for kin in (category, *CATEGORIES.get(category, ())))
    return max(1, weapon.fumble) if trained else weapon.fumble + 5


def trained_off_hand(fighter: Fighter, weapon: Weapon) -> bool:
    """SKL-5."""
    return skill(fighter, f"{weapon.family}_off_hand").ranks > 0


def armour_line(fight: Fight, fighter: Fighter) -> Line:
    """SKL-7: the manoeuvre penalty."""
    armour = fight.rules.armour[fighter.sheet.armour - 1]
    penalty = min(armour.least, armour.greatest + max(0, bonus(fighter, "armour")))
    return Line("SKL-7", "armour", penalty, fighter.id)

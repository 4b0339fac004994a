"""TWO: a weapon in each hand, or a weapon and a shield fit for it."""

from msgspec import Struct

from rules_core.book.gear import Shield, Weapon
from rules_core.chapters.skills import OFF_HAND, bonus, ranks
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter, Hand, PairBonus

# TWO-1: the OB that a second blow is worth. Near these, pair and single weapon deal the same on the built-in tables.
SHIELD_BLOW, SHORT_BLOW, LONG_BLOW = 12, 15, 22


class WeaponPair(Struct, frozen=True):
    """Two weapons used together.

    `hand` holds the second weapon; `swapped` means that the skill was learnt the other way round.
    """

    skill: str
    ranks: int
    second: Weapon
    hand: Hand
    swapped: bool


def pair(fight: Fight, fighter: Fighter) -> WeaponPair | None:
    """TWO-1: what the fighter holds, if it has a skill for that pair."""
    kit = fighter.kit
    if not (kit.off_hand or kit.shield):
        return None
    main, second = fight.weapon(fighter), fight.off_hand(fighter) or fight.shield(fighter)
    if not main or not second or main.hands == 2 or "shield_arm" in fighter.wounds.useless:
        return None
    if isinstance(second, Shield) and (second.two_weapon is None or kit.shield_on != "arm"):
        return None
    skill = f"{main.family}_and_{second.family}"
    if swapped := skill not in fighter.sheet.skills:
        skill = f"{second.family}_and_{main.family}"
        if skill not in fighter.sheet.skills:
            return None
    level = min(ranks(fighter, skill), ranks(fighter, main.family), ranks(fighter, second.family))
    return WeaponPair(skill, level, second, "shield" if isinstance(second, Shield) else "off", swapped)


def outdoes(fighter: Fighter, both: WeaponPair, main: Weapon) -> bool:
    """TWO-1: whether the pair's two blows beat the main weapon's one. No foe's number enters, or it would show."""
    worth = SHIELD_BLOW if both.hand == "shield" else SHORT_BLOW if both.second.short else LONG_BLOW
    return bonus(fighter, both.skill) + (OFF_HAND if both.swapped else 0) + worth >= bonus(fighter, main.family)


def pair_ranks(fight: Fight, fighter: Fighter, use: PairBonus) -> int:
    """TWO-2: the pair's ranks, if the stance puts them to this use."""
    held = pair(fight, fighter) if fighter.stance.pair_bonus == use else None
    return held.ranks if held else 0

"""What a fighter's hands hold, and which of them it can use."""

from rules_core.book.gear import Shield, Weapon
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter, Hand

GRAPPLING_SKILLS = ("wrestling", "armed_wrestling")


def slung(fight: Fight, fighter: Fighter) -> bool:
    """SHD-4: a shield that can be slung is, whenever a weapon takes both hands."""
    shield, weapon = fight.shield(fighter), fight.weapon(fighter)
    if shield is None or fighter.kit.shield_on == "slung":
        return shield is not None
    return weapon is not None and weapon.hands == 2 and shield.slung is not None and not fighter.kit.guige_broken


def shield_on_arm(fight: Fight, fighter: Fighter) -> Shield | None:
    return None if not fighter.kit.shield or slung(fight, fighter) else fight.shield(fighter)


def held_in(fight: Fight, fighter: Fighter, hand: Hand) -> Weapon | None:
    if hand == "main":
        return fight.weapon(fighter)
    if hand == "off":
        return fight.off_hand(fighter)
    if hand == "shield":
        return shield_on_arm(fight, fighter)
    return fight.rules.natural["hands"]


def weapon_hand(fight: Fight, fighter: Fighter) -> Hand:
    """The hand that holds its weapon: the main one, unless only the other holds any."""
    return "off" if not fight.weapon(fighter) and fight.off_hand(fighter) else "main"


def armed(fight: Fight, fighter: Fighter) -> bool:
    return bool(fight.weapon(fighter) or fight.off_hand(fighter))


def arm_gripped(fighter: Fighter) -> bool:
    """GRP-3: a grab at the arm takes the weapon arm."""
    return bool(fighter.gripped_by) and any(grip.part == "arm" for grip in fighter.gripped_by.values())


def in_play(fighter: Fighter, hand: Hand) -> bool:
    """Whether that hand's arm is neither gripped (GRP-3) nor useless (ATK-6)."""
    if hand == "main":
        return not arm_gripped(fighter) and "weapon_arm" not in fighter.wounds.useless
    return "shield_arm" not in fighter.wounds.useless


def other_hand_empty(fight: Fight, fighter: Fighter) -> bool:
    """Whether the second hand could take hold of something, or help on a two-handed weapon."""
    shield = shield_on_arm(fight, fighter)
    taken = fight.off_hand(fighter) or (shield and not shield.free_hand)
    return not taken and "shield_arm" not in fighter.wounds.useless


def has_free_hand(fight: Fight, fighter: Fighter) -> bool:
    weapon = fight.weapon(fighter)
    locked = any(grip.part == "arm" and grip.at_least("locked") for grip in fighter.gripped_by.values())  # GRP-6
    if weapon is None and not locked and "weapon_arm" not in fighter.wounds.useless:
        return True
    return other_hand_empty(fight, fighter) and not (weapon and weapon.hands == 2)


def has_hands_to_wrestle(fight: Fight, fighter: Fighter, weapon: Weapon) -> bool:
    """GRP-8."""
    return weapon.wrestling_hands == 1 or other_hand_empty(fight, fighter)


def require_held_gear_known(fight: Fight, fighter: Fighter) -> None:
    """Refuses the attack of one who holds what the house rules have dropped: it would be made with something else."""
    kit, rules = fighter.kit, fight.rules
    shield = kit.shield if kit.shield_on == "arm" else None
    for item, known in ((kit.weapon, rules.weapons), (kit.off_hand, rules.weapons), (shield, rules.shields)):
        if item and item not in known:
            fight.require(False, "ATK-1", "gear_unknown", who=fighter.id, name=item)


def require_usable(fight: Fight, fighter: Fighter, weapon: Weapon, hand: Hand, lying_down: bool = False) -> None:
    """Refuses a weapon that its bearer is in no state to wield. `lying_down` allows two hands to the prone."""
    if hand == "bare":
        return
    useless = fighter.wounds.useless
    if hand == "main":
        fight.require(not arm_gripped(fighter), "GRP-3", "arm_gripped", who=fighter.id)
    arms = {"weapon_arm", "shield_arm"} if weapon.hands == 2 else {"weapon_arm" if hand == "main" else "shield_arm"}
    fight.require(useless.isdisjoint(arms), "ATK-6", "arm_useless", who=fighter.id)
    if weapon.hands == 2:
        fight.require(lying_down or not fighter.prone, "POS-3", "two_hands_prone", who=fighter.id)
        both = hand == "main" and other_hand_empty(fight, fighter)
        fight.require(both, "SHD-4", "needs_both_hands", who=fighter.id)
    if hand == "off" and (shield := shield_on_arm(fight, fighter)):
        room = shield.small_weapon is not None and weapon.short
        fight.require(room, "SHD-4", "shield_in_the_way", who=fighter.id)

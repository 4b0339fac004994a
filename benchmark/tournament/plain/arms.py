"""What a simulated fighter takes in hand."""

from bridge.simulator.bout import Bout
from rules_core import Fighter
from rules_core.actions.shield import PlantShield
from rules_core.actions.weapons import ChangeWeapon, Draw, Drop, PickUp, at_hand
from rules_core.book.gear import Weapon
from rules_core.chapters.hands import arm_gripped, other_hand_empty
from rules_core.chapters.ranges import close_bonus
from rules_core.chapters.skills import bonus
from rules_core.fight import Fight


def has_arms_for(fighter: Fighter, weapon: Weapon) -> bool:
    return weapon.hands == 1 or fighter.wounds.useless <= {"leg"}


def free_other_hand(bout: Bout, key: str) -> None:
    """Free the other hand for a two-handed weapon. A shooter plants its shield if it can."""
    fighter = bout[key]
    weapon = bout.view.weapon(fighter)
    if not weapon or weapon.hands == 1 or other_hand_empty(bout.view, fighter):
        return
    if fighter.kit.off_hand or not (weapon.launcher and bout.do(PlantShield(by=key))):
        bout.do(Drop(by=key, hand="off" if fighter.kit.off_hand else "shield"))


def owned(view: Fight, fighter: Fighter) -> dict[str, Weapon]:
    """Return the weapons that it could wield, the one in hand first."""
    keys = (fighter.kit.weapon, *fighter.kit.carried)
    weapons = {key: weapon for key in keys if key and (weapon := view.rules.weapon(key, fighter.sheet))}
    return {key: weapon for key, weapon in weapons.items() if has_arms_for(fighter, weapon)}


def melee_weapon(view: Fight, fighter: Fighter, close: bool) -> str | None:
    """The one in hand, unless it is no use; at close range, unless another gains more than drawing it costs."""
    held = view.weapon(fighter)
    if held and not (close or held.launcher) and has_arms_for(fighter, held):
        return fighter.kit.weapon
    weapons = {key: weapon for key, weapon in owned(view, fighter).items() if not weapon.launcher}

    def worth(key: str) -> int:
        weapon = weapons[key]
        offence = close_bonus(view, fighter, weapon) if close else bonus(fighter, weapon.family)
        return offence + 20 * (key == fighter.kit.weapon)

    return max(weapons, key=worth, default=None)


def take(bout: Bout, key: str, item: str) -> None:
    """Take a weapon in hand. It lets fall what is in the way, which is quicker than putting it up."""
    fighter = bout[key]
    if arm_gripped(fighter) or not fighter.kit.weapon or bout.do(Drop(by=key, hand="main")):
        bout.do(Draw(by=key, item=item))


def arm_to_shoot(bout: Bout, key: str, item: str) -> None:
    """Take a missile weapon in hand. With no foe in reach, there is time to put up what it held."""
    if (held := bout[key].kit.weapon) != item:
        bout.do(ChangeWeapon(by=key, item=item) if held else Draw(by=key, item=item))
    free_other_hand(bout, key)


def arm_for_melee(bout: Bout, key: str, close: bool) -> None:
    fighter = bout[key]
    if "weapon_arm" in fighter.wounds.useless:
        change_hands(bout, fighter)
    elif item := melee_weapon(bout.view, fighter, close):
        if item != fighter.kit.weapon:
            take(bout, key, item)
        free_other_hand(bout, key)
    elif fighter.kit.weapon:
        bout.do(Drop(by=key, hand="main"))
    elif not fighter.kit.off_hand:
        recover(bout, fighter)


def change_hands(bout: Bout, fighter: Fighter) -> None:
    """Move the fight to its other hand.

    With its weapon arm useless it fights on with the other: with its shield, if it has one.
    """
    if fighter.kit.weapon:
        bout.do(Drop(by=fighter.id, hand="main"))
    if fighter.kit.off_hand or fighter.kit.shield or "shield_arm" in fighter.wounds.useless:
        return
    if item := melee_weapon(bout.view, bout[fighter.id], close=False):
        bout.do(Draw(by=fighter.id, item=item))
    else:
        recover(bout, bout[fighter.id])


def recover(bout: Bout, fighter: Fighter) -> None:
    """Rearm a fighter who has lost its weapon. One that came armed picks up what it can use."""
    for lying in at_hand(bout.view, fighter) if fighter.sheet.weapon or fighter.sheet.carried else ():
        weapon = bout.rulebook.weapons.get(lying.item)
        if weapon and not weapon.launcher and has_arms_for(fighter, weapon):
            bout.do(PickUp(by=fighter.id, item=lying.item))
            return

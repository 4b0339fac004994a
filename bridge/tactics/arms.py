"""What a fighter takes in hand."""

from bridge.tactics import moving
from bridge.tactics.draft import TurnDraft
from bridge.tactics.worth import swing
from rules_core import Fighter
from rules_core.actions.shield import PlantShield
from rules_core.actions.weapons import ChangeWeapon, Draw, Drop, PickUp, at_hand
from rules_core.book.gear import Weapon
from rules_core.chapters.hands import arm_gripped, other_hand_empty
from rules_core.chapters.missiles import ammunition, missile_skill
from rules_core.fight import Fight

WORTH_A_CHANGE = 1.6  # how much better than the weapon in hand another must be
FETCHES_WITHIN = 8  # metres


def can_wield(picture: Fight, fighter: Fighter, weapon: Weapon) -> bool:
    has_arms = weapon.hands == 1 or fighter.wounds.useless <= {"leg"}
    return has_arms and weapon.table in picture.rules.tables.attack


def owned(picture: Fight, fighter: Fighter) -> dict[str, Weapon]:
    """Return the weapons that it could wield, the one in hand first."""
    keys = (fighter.kit.weapon, *fighter.kit.carried)
    weapons = {key: weapon for key in keys if key and (weapon := picture.rules.weapon(key, fighter.sheet))}
    return {key: weapon for key, weapon in weapons.items() if can_wield(picture, fighter, weapon)}


def missile(picture: Fight, fighter: Fighter) -> str | None:
    """Return a bow, crossbow or sling with ammunition, or else something to throw that is not its last weapon."""
    weapons = owned(picture, fighter)
    launchers = [key for key, weapon in weapons.items() if weapon.launcher and ammunition(picture, fighter)]
    spare = len(fighter.kit.carried) + bool(fighter.kit.weapon) > 1
    thrown = [key for key, weapon in weapons.items() if spare and missile_skill(weapon) in fighter.sheet.skills]
    usable = launchers or [key for key in thrown if not weapons[key].launcher]
    return usable[0] if usable and "weapon_arm" not in fighter.wounds.useless else None


def melee_weapon(draft: TurnDraft, foe: Fighter) -> str | None:
    """Return the weapon whose blows are worth most against this foe. The one in hand has a start."""
    picture, me = draft.picture, draft.me
    weapons = {key: weapon for key, weapon in owned(picture, me).items() if not weapon.launcher}
    close = foe.id in me.close
    if len(weapons) < 2 or (me.kit.weapon in weapons and not close):
        return next(iter(weapons), None)

    def worth(key: str) -> float:
        return swing(picture, me, foe, weapons[key], close).worth() * (WORTH_A_CHANGE if key == me.kit.weapon else 1)

    return max(weapons, key=worth)


def take(draft: TurnDraft, item: str, at_leisure: bool) -> None:
    """Take a weapon in hand. In a hurry it lets fall what it held, which is quicker than putting it up."""
    me = draft.me
    if me.kit.weapon and at_leisure:
        taken = draft.begin_with(ChangeWeapon(by=me.id, item=item))
    else:
        draw = Draw(by=me.id, item=item)
        if me.kit.weapon and not arm_gripped(me) and me.activity >= draw.cost(draft.picture, me):
            draft.begin_with(Drop(by=me.id, hand="main"))
        taken = draft.begin_with(draw)
    if taken:
        draft.merely("reason.draws", item=item)


def free_other_hand(draft: TurnDraft) -> None:
    """Free the other hand for a two-handed weapon. A shooter plants its shield if it can."""
    picture, me = draft.picture, draft.me
    weapon = picture.weapon(me)
    if not weapon or weapon.hands == 1 or other_hand_empty(picture, me):
        return
    planted = not me.kit.off_hand and weapon.launcher and draft.begin_with(PlantShield(by=me.id))
    if planted or draft.begin_with(Drop(by=me.id, hand="off" if me.kit.off_hand else "shield")):
        draft.merely("reason.frees_hand", item=me.kit.weapon or "")


def arm_to_shoot(draft: TurnDraft, item: str) -> None:
    if draft.me.kit.weapon != item:
        take(draft, item, at_leisure=True)
    free_other_hand(draft)


def arm_for_melee(draft: TurnDraft, foe: Fighter) -> None:
    me = draft.me
    if me.sheet.beast:
        return
    lamed = "weapon_arm" in me.wounds.useless
    item = None if lamed else melee_weapon(draft, foe)
    if item:
        if item != me.kit.weapon and not (arm_gripped(me) and me.kit.off_hand):
            take(draft, item, at_leisure=False)
        free_other_hand(draft)
        return
    if me.kit.weapon and draft.begin_with(Drop(by=me.id, hand="main")):
        draft.merely("reason.drops", item=me.kit.weapon)
    if me.kit.off_hand or (lamed and (me.kit.shield or "shield_arm" in me.wounds.useless)):
        return
    if lamed and (item := melee_weapon(draft, foe)):
        take(draft, item, at_leisure=False)
    elif me.sheet.weapon or me.sheet.carried:
        recover(draft)


def recover(draft: TurnDraft) -> None:
    """Pick up a weapon that it can use, going a few steps for it if nobody has it in reach."""
    picture, me = draft.picture, draft.me

    def serves(item: str) -> bool:
        weapon = picture.rules.weapons.get(item)
        return weapon is not None and not weapon.launcher and can_wield(picture, me, weapon)

    near = [each for each in picture.ground if serves(each.item) and me.place.distance_to(each.at) <= FETCHES_WITHIN]
    if near and not (me.mount or draft.foes_at_hand() or any(serves(each.item) for each in at_hand(picture, me))):
        lying = min(near, key=lambda each: me.place.distance_to(each.at))
        if moving.go_to(draft, lying.at, short=1):
            draft.because("reason.picks_up", item=lying.item)
    for lying in at_hand(picture, draft.me):
        if serves(lying.item) and draft.begin_with(PickUp(by=me.id, item=lying.item)):
            draft.because("reason.picks_up", item=lying.item)
            return

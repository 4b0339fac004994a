"""GM-2: a fighter is given another sheet, and what the fight has done to it stays done."""

from collections import Counter

from msgspec.structs import replace

from rules_core.effects.ties import unseat
from rules_core.fight import Fight
from rules_core.state.entering import with_sheets_injuries
from rules_core.state.fighter import Fighter, Kit
from rules_core.state.sheet import Sheet


def change_sheet(fight: Fight, fighter: Fighter, sheet: Sheet) -> None:
    if sheet.horse != fighter.sheet.horse:
        unseat(fight, fighter.rider or fighter.id)
        fight.change(fighter.id, gait="halt")
    kit = refitted(fighter.kit, Kit.of(fighter.sheet), Kit.of(sheet))
    hurt = with_sheets_injuries(replace(fight[fighter.id], sheet=sheet))
    fight.change(fighter.id, sheet=hurt.sheet, kit=kit, wounds=hurt.wounds)
    if in_hand(kit) != in_hand(fighter.kit):
        fight.change_stance(fighter.id, skill=None)


def refitted(kit: Kit, old: Kit, new: Kit) -> Kit:
    """Return the kit once the sheet lists `new` gear in place of `old`. A hand that the fight emptied stays empty."""
    if new == old:
        return kit
    lost = weapons(old) - weapons(kit)
    owned = weapons(kit) - (weapons(old) - weapons(new) - lost) + (weapons(new) - weapons(old))

    def take(held: str | None, was: str | None, listed: str | None) -> str | None:
        for item in (listed,) if held == was else (held, listed) if held else ():
            if item and owned[item]:
                owned[item] -= 1
                return item
        return None

    weapon, off_hand = take(kit.weapon, old.weapon, new.weapon), take(kit.off_hand, old.off_hand, new.off_hand)
    carried = new.carried if Counter(new.carried) == +owned else tuple(owned.elements())
    if kit.shield == old.shield != new.shield:
        kit = replace(kit, shield=new.shield, shield_on="arm", guige_broken=False)
    return replace(kit, weapon=weapon, off_hand=off_hand, carried=carried)


def could_undo_the_fight(fighter: Fighter, sheet: Sheet, fighting: bool) -> bool:
    """Whether this sheet could make good a wound or a loss, or change gear in a fight at no cost in activity."""
    old, kit, issued = fighter.sheet, fighter.kit, Kit.of(fighter.sheet)
    hardier = sheet.hits > old.hits or sheet.constitution != old.constitution
    lacks_gear = bool(weapons(issued) - weapons(kit) or (issued.shield and not kit.shield))
    return (
        (hardier and fighter.wounds.lost > 0)
        or (sheet.ammunition != old.ammunition and kit.shots > 0)
        or (Kit.of(sheet) != issued and (fighting or lacks_gear))
    )


def weapons(kit: Kit) -> Counter[str]:
    return Counter(filter(None, (kit.weapon, kit.off_hand, *kit.carried)))


def in_hand(kit: Kit) -> tuple[str | None, ...]:
    return kit.weapon, kit.off_hand, kit.shield

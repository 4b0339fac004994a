"""What follows by itself from any action: riders fall, the senseless drop, grips slacken."""

from rules_core.chapters.mounted import gait_of
from rules_core.chapters.rolls import ledger
from rules_core.effects.blows import land
from rules_core.effects.harm import knocked_out
from rules_core.effects.saddle import unseat
from rules_core.effects.ties import let_go, separate
from rules_core.effects.turns import lay_prone
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import Blow
from rules_core.state.fighter import GAITS, Fighter
from rules_core.state.geometry import Point


def limp(fighter: Fighter) -> bool:
    return knocked_out(fighter) or fighter.wounds.paralysed


def settle(fight: Fight) -> None:
    for key in list(fight.touched):
        fighter = fight.fighters.get(key)
        if fighter and (fighter.mount or fighter.rider) and (limp(fighter) or not fighter.on_feet):
            fall(fight, fighter.rider or key)
    for key in list(fight.touched):
        if (fighter := fight.fighters.get(key)) and (fighter.grip or fighter.gait != "halt" or fighter.out):
            slacken(fight, fighter)


def has_just_died(fight: Fight, key: str) -> bool:
    """A grip on one who was dead already is a bearer's (GRP-13), and stays."""
    return fight[key].wounds.dead and not fight.before.fighters.get(key, fight[key]).wounds.dead


def slacken(fight: Fight, fighter: Fighter) -> None:
    key = fighter.id
    if fighter.grip and (fighter.stunned or fighter.helpless or fighter.out or has_just_died(fight, fighter.grip.foe)):
        fight.tell("GRP-7", "grip_slackens", who=key, foe=fighter.grip.foe)
        let_go(fight, key)
    if limp(fighter) and not fighter.prone:
        lay_prone(fight, key)
    if fighter.gait != "halt" and not fight[key].on_feet:
        fight.change(key, gait="halt")
    if fighter.close and fighter.out and fighter.wounds != fight.before.fighters.get(key, fighter).wounds:
        # Whoever felled it is free to shoot or to turn to the next foe, unless it still holds the living body.
        for foe in sorted(fighter.close):
            if fighter.wounds.dead or not fight[foe].grips(fighter):
                separate(fight, key, foe)


def fall_blow(fight: Fight, rider: Fighter) -> Blow:
    """MNT-7."""
    ruling, speed = fight.rulings.mounted, GAITS.index(gait_of(fight, rider))
    lines = ledger([Line("MNT-7", "fall", ruling.fall + ruling.fall_per_gait * speed)])
    cap = Line("ATK-1", "cap", min(150, fight.rules.tables.attack["fall"].cap))
    return Blow("fall", rider.id, lines, rider.id, "fall", rider.sheet.armour, cap, "krush").against(rider.sheet)


def fall(fight: Fight, key: str, towards: Point | None = None) -> None:
    rider = fight[key]
    blow = fall_blow(fight, rider)
    unseat(fight, key, towards)
    if not rider.wounds.dead:
        land(fight, blow)

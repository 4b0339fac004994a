"""What follows by itself from any action: riders fall, the senseless drop, grips slacken."""

from rules_core.chapters.horses import top_gait
from rules_core.effects.falls import fall
from rules_core.effects.fright import startle
from rules_core.effects.harm import knocked_out
from rules_core.effects.passing import leave_the_fallen
from rules_core.effects.ties import let_go, separate
from rules_core.effects.turns import lay_prone, set_condition
from rules_core.fight import Fight
from rules_core.state.fighter import GAITS, Fighter


def limp(fighter: Fighter) -> bool:
    return knocked_out(fighter) or fighter.wounds.paralysed


def settle(fight: Fight) -> None:
    for key in list(fight.touched):
        fighter = fight.fighters.get(key)
        if fighter and (other := fighter.mount or fighter.rider):
            come_out_together(fight, fighter, fight[other])
            if limp(fighter) or not fighter.on_feet:
                fall(fight, fighter.rider or key)
    if fight.rolls:
        startle(fight)
    for key in list(fight.touched):
        if (fighter := fight.fighters.get(key)) and (fighter.grip or fighter.gait != "halt" or fighter.out):
            slacken(fight, fighter)
    if fight.passes:
        leave_the_fallen(fight)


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
    elif fighter.gait != "halt":
        flag(fight, fight[key])
    if fighter.close and fighter.out and fighter.wounds != fight.before.fighters.get(key, fighter).wounds:
        # Whoever felled it is free to shoot or to turn to the next foe, unless it still holds the living body.
        for foe in sorted(fighter.close):
            if fighter.wounds.dead or not fight[foe].grips(fighter):
                separate(fight, key, foe)


def come_out_together(fight: Fight, fighter: Fighter, other: Fighter) -> None:
    """MNT-14: whoever has just come to see a rider or its horse sees the other too."""
    was = fight.before.fighters.get(fighter.id, fighter)
    if "hidden" in was.conditions and "hidden" not in fighter.conditions:
        set_condition(fight, other.id, "hidden", False)
    if seen_by := (was.hidden_from - fighter.hidden_from) & other.hidden_from:
        fight.change(other.id, hidden_from=other.hidden_from - seen_by)


def flag(fight: Fight, horse: Fighter) -> None:
    """MNT-11: a gait that its wounds do not allow drops at once."""
    if GAITS.index(horse.gait) > GAITS.index(top := top_gait(fight, horse)):
        fight.change(horse.id, gait=top)
        fight.tell("MNT-11", "horse_slows", who=horse.id, gait=top)

"""DIE-1: throwing the dice of a plan, and writing the roll down."""

from msgspec.structs import replace

from rules_core.book.tables import Feat
from rules_core.effects.doubtful import legible_band
from rules_core.fight import Fight
from rules_core.ledger import Roll
from rules_core.plans import Contest, ManoeuvreRoll, Plan


def upward(fight: Fight, name: str, by: str | None) -> tuple[int, ...]:
    """A d100, and another for each 96 or more."""
    dice = [fight.dice.roll(name, 100, by)]
    while dice[-1] >= 96:
        dice.append(fight.dice.roll(name, 100, by))
    return tuple(dice)


def open_ended(fight: Fight, name: str, by: str | None) -> tuple[int, ...]:
    dice = upward(fight, name, by)
    return dice if dice[0] > 5 else (dice[0], *(-die for die in upward(fight, name, by)))


def roll(fight: Fight, plan: Plan, dice: tuple[int, ...] | None = None) -> int:
    """The total of an open-ended roll, thrown now unless its dice are given."""
    secret = isinstance(plan, (ManoeuvreRoll, Contest)) and plan.secret
    dice = dice or open_ended(fight, plan.name, None if secret else plan.by)
    total = sum(dice) + plan.modifier
    needed, against = (plan.needed, plan.against) if isinstance(plan, Contest) else (None, ())
    fight.rolls.append(Roll(plan.name, plan.by, dice, plan.lines, total, needed=needed, against=against, secret=secret))
    return total


def resists(fight: Fight, contest: Contest) -> bool:
    return contest.margin(roll(fight, contest)) >= 0


def attempt(fight: Fight, manoeuvre: ManoeuvreRoll) -> Feat:
    """DIE-4."""
    total = roll(fight, manoeuvre)
    feat = manoeuvre.feat(fight.rules, total)
    return replace(feat, harm=legible_band(fight, (feat.harm,), total)) if feat.harm else feat

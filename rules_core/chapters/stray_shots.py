"""MIS-8: a shot that misses only because others are in the way attacks one of them."""

from rules_core.chapters.defence import defence_lines
from rules_core.chapters.exchange import exchange
from rules_core.chapters.rolls import ledger, opposed
from rules_core.fight import Fight
from rules_core.ledger import Roll
from rules_core.plans import Blow
from rules_core.state.fighter import Fighter


def stray_margin(fight: Fight, shot: Blow) -> int:
    """By how much others spoil the shot; 0 if it cannot stray."""
    spoilt = -sum([line.value for line in shot.lines if line.key in ("in_the_way", "into_melee")])
    return max(0, spoilt) if fight.rulings.optional.stray_shots else 0


def strays(fight: Fight, shot: Blow, missed: Roll) -> bool:
    """Whether the same dice would have done harm with nobody in the way."""
    margin = stray_margin(fight, shot)
    return margin > 0 and shot.outcome(fight.rules, sum(missed.dice) + shot.modifier + margin).harms


def stray_shot(fight: Fight, shooter: Fighter, victim: Fighter, shot: Blow) -> Blow:
    """The bare die against the victim's DB. It is neither parried, fumbled nor placed."""
    lines = ledger(opposed(defence_lines(fight, exchange(fight, shooter, victim), "missile")))
    blow = Blow(shot.name, shot.by, lines, victim.id, shot.table, victim.sheet.armour, shot.cap, shot.critical)
    return blow.against(victim.sheet)

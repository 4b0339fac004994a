"""MOR-1: what frightens the rank and file, and the roll by which they stand it."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.chapters.resistance import resistance
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import Contest
from rules_core.state.fighter import Fear, Fighter

SHAKEN = "shaken"  # among what a fighter has done in a round: it has given way, and does not attack


def new_fears(fight: Fight) -> Iterator[tuple[Fighter, list[Fear]]]:
    """Yield each of the rank and file who has a fear still to face, with those fears."""
    sides: defaultdict[str, list[Fighter]] = defaultdict(list)
    for fighter in fight.fighters.values():
        if not (fighter.sheet.horse or fighter.earlier_loss):
            sides[fighter.side].append(fighter)
    for side in sides.values():
        ranks = [each for each in side if not (each.sheet.notable or each.out)]
        shared = list(side_fears(fight, side)) if ranks else []
        for fighter in ranks:
            hurt = 100 * fighter.wounds.lost >= fight.rulings.morale.hits_lost * fighter.sheet.hits
            fears: list[Fear] = ["wounds", *shared] if hurt else shared
            if unfaced := [fear for fear in fears if fear not in fighter.fears_faced]:
                yield fighter, unfaced


def side_fears(fight: Fight, side: list[Fighter]) -> Iterator[Fear]:
    ruling, lost = fight.rulings.morale, [each for each in side if each.defeated]
    if any(each.sheet.leader for each in lost):
        yield "leader"
    if lost and len(lost) / len(side) >= ruling.losses:
        yield "losses"
    if lost and len(lost) / len(side) >= ruling.heavy_losses:
        yield "heavy_losses"


def morale_roll(fight: Fight, fighter: Fighter, fear: Fear) -> Contest:
    ruling = fight.rulings.morale
    plan = resistance(fighter, "fear", ruling.heavy_level if fear == "heavy_losses" else ruling.level)
    plan = replace(plan, name=f"{fighter.id}.morale", secret=True)
    return plan.plus(Line("MOR-1", "morale", fighter.sheet.morale, fighter.id))

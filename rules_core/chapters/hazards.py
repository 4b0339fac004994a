"""EFF-3: whom an area catches, and a hazard's blow against each victim."""

from rules_core.chapters.defence import COVER
from rules_core.chapters.named_effects import effect_lines
from rules_core.chapters.own_bonus import shield_bonus_lines
from rules_core.chapters.position import arc_of
from rules_core.chapters.rolls import ledger, opposed
from rules_core.chapters.shields import missile_shield_line, raised_shield
from rules_core.chapters.walls import blocks_blow
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import Blow
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place, Point


def ground_at(fight: Fight, point: Point, radius: float) -> Place:
    """Return a point of the map as a place: as high as the lowest of those around it. The hidden count last."""
    flat = Place(*point)
    around = [each for each in fight.near(flat, radius) if each.place.distance_to(point) <= radius]
    lowest = min(around, key=lambda each: ("hidden" in each.conditions, each.place.elevation, each.id), default=None)
    return lowest.place.at(point) if lowest else flat


def within(fight: Fight, centre: Place, radius: float) -> list[Fighter]:
    """Return those whose centres are in an area, the nearest first, but for the dead and the fled."""
    inside = [
        each
        for each in fight.near(centre, radius)
        if centre.distance(each.place) <= radius and not (each.wounds.dead or "fled" in each.conditions)
    ]
    return sorted(inside, key=lambda each: (centre.distance(each.place), each.id))


def caught(fight: Fight, centre: Place, radius: float) -> list[Fighter]:
    """Return those in an area whom no wall, floor or full cover shelters."""
    inside = within(fight, centre, radius)
    return [each for each in inside if each.cover != "full" and not blocks_blow(fight, centre, each.place)]


def hazard_blow(fight: Fight, victim: Fighter, table: str, ob: int, critical: str, centre: Place | None) -> Blow:
    """An attack that nobody makes, so that the victim stands as its roller. Only an area has a `centre`."""
    lines = ledger([Line("EFF-3", "hazard", ob), *opposed(hazard_defence(fight, victim, centre))])
    cap = Line("ATK-1", "cap", min(150, fight.rules.tables.attack[table].cap))
    sheet = victim.sheet
    return Blow("attack", victim.id, lines, victim.id, table, sheet.armour, cap, "krush", critical).against(sheet)


def bare_critical(victim: Fighter, critical: str) -> Blow:
    """A blow that is read on no attack table."""
    sheet, cap = victim.sheet, Line("ATK-1", "cap", 0)
    return Blow("critical", victim.id, (), victim.id, "", sheet.armour, cap, critical, critical).against(sheet)


def hazard_defence(fight: Fight, victim: Fighter, centre: Place | None) -> list[Line]:
    """Return the victim's DB, as against a missile. With no attacker to watch, nobody dodges or parries."""
    covers = [victim.cover]
    if victim.kit.shield_on == "planted" and (not centre or arc_of(fight, victim, centre.point) == "front"):
        covers.append(fight.rulings.shield_use.planted)
    lines = [
        Line("ATK-2", "innate_db", 0 if victim.helpless else victim.sheet.db, victim.id),
        Line("ATK-2", "cover", max(COVER[cover][True] for cover in covers)),
        *effect_lines(victim, "db"),
    ]
    if not centre and (shield := raised_shield(fight, victim)):
        lines += [missile_shield_line(victim, shield), *shield_bonus_lines(victim, shield)]
    return lines

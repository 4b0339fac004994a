"""ATK-2: the target's DB."""

from rules_core.chapters.exchange import Exchange
from rules_core.chapters.named_effects import effect_lines
from rules_core.chapters.parry import Threat
from rules_core.chapters.position import arc_of
from rules_core.chapters.ranges import longer_weapon_db
from rules_core.chapters.shields import shield_lines
from rules_core.chapters.skills import ranks
from rules_core.chapters.walls import rampart_cover
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Cover

# Against melee, then missiles. Full cover bars the attack: its figures serve one that the GM forces.
COVER: dict[Cover, tuple[int, int]] = {
    "none": (0, 0), "partial_soft": (10, 20), "half_soft": (20, 40), "partial_hard": (15, 30), "half_hard": (30, 60),
    "full": (30, 60),
}  # fmt: skip


def defence_lines(fight: Fight, found: Exchange, threat: Threat, cover: Cover | None = None) -> list[Line]:
    """Return the lines of the target's DB: all but the parry, as positive values."""
    target, missile = found.target, threat == "missile"
    lines = [Line("ATK-2", "innate_db", target.sheet.db, target.id), dodge_line(fight, found)] if found.aware else []
    lines += effect_lines(target, "db")
    if threat != "grapple":
        lines += shield_lines(fight, found, missile)
        lines.append(Line("ATK-2", "cover", cover_db(fight, found, cover, missile)))
    if not missile:
        lines.append(longer_weapon_db(fight, found))
        if target.turn.disengaging and not target.helpless:
            lines.append(Line("AWR-3", "disengaging", target.turn.disengaging, target.id, secret=True))
    return lines


def dodge_line(fight: Fight, found: Exchange) -> Line:
    """AWR-2."""
    target = found.target
    stuck = target.prone or target.in_grip or target.helpless or "leg" in target.wounds.useless
    if stuck or fight.scene.footing == "poor" or "motionless" in target.conditions:
        return Line("AWR-2", "dodge", 0)
    level = ranks(target, "awareness")
    return Line(
        "AWR-2", "dodge", min(30, int(level * fight.rulings.mounted.dodge_share) if target.mount else level), target.id
    )


def cover_db(fight: Fight, found: Exchange, cover: Cover | None, missile: bool) -> int:
    target = found.target
    best = COVER[cover or target.cover][missile]
    if fight.scene.walls and not cover:
        best = max(best, COVER[rampart_cover(fight, found.attacker.place, target.place)][missile])
    if target.kit.shield_on == "planted" and arc_of(fight, target, found.attacker.place.point) == "front":
        return max(best, COVER[fight.rulings.shield_use.planted][missile])
    return best

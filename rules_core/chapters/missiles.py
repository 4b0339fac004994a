"""MIS: shots and throws, on foot and from the saddle."""

from collections.abc import Iterable

from rules_core.book.gear import Range, Weapon
from rules_core.book.tables import Feat
from rules_core.chapters.attack import Wield, blow
from rules_core.chapters.awareness import hidden_from, perceives
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.line_of_fire import obstruction
from rules_core.chapters.mounted import carrier, gait_of
from rules_core.chapters.position import arc_of, engaged_foes, reaches
from rules_core.chapters.skills import bonus, skill, skill_line
from rules_core.chapters.speed import ground_speed, zigzags
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import Blow
from rules_core.state.fighter import Cover, Fighter

AXE_ZONE = 1.5  # metres deep
MEDIUM_BASH = Line("MIS-6", "cap", 120)


def missile_skill(weapon: Weapon) -> str | None:
    return weapon.family if weapon.launcher else weapon.thrown


def ammunition(fight: Fight, fighter: Fighter) -> int:
    quiver = fighter.sheet.ammunition
    return max(0, (fight.rulings.missiles.quiver if quiver is None else quiver) - fighter.kit.shots)


def tumbles(fight: Fight, weapon: Weapon) -> bool:
    """Whether MIS-6 applies."""
    return weapon.thrown == "thrown_axes" and fight.rulings.optional.axe_zones


def ranges(fight: Fight, weapon: Weapon) -> tuple[Range, ...]:
    return fight.rulings.missiles.axe_ranges if tumbles(fight, weapon) else weapon.ranges


def jolted(fight: Fight, shooter: Fighter) -> bool:
    """Whether MIS-4 applies."""
    return shooter.mount is not None and gait_of(fight, shooter) != "halt" and fight.rulings.optional.moving_mount


def usable_skills(fight: Fight, shooter: Fighter, own: str) -> list[str]:
    """MIS-3 and MIS-4; the default comes first."""
    if not shooter.mount or not skill(shooter, "mounted_archery").ranks:
        return [own]
    if jolted(fight, shooter):
        return ["mounted_archery"]
    near_enough = bonus(shooter, "mounted_archery") >= bonus(shooter, own) - fight.rulings.missiles.archery_within
    return ["mounted_archery", own] if near_enough else [own, "mounted_archery"]


def presses(fight: Fight, foe: Fighter, shooter: Fighter) -> bool:
    """MIS-9: whether this foe could punish a shot or a reload."""
    weapon = fight.weapon(foe)
    able = not (foe.stunned or foe.helpless or (weapon and weapon.launcher))
    return able and reaches(fight, foe, shooter) and perceives(fight, foe, shooter)


def pressing_foes(fight: Fight, shooter: Fighter, weapon: Weapon) -> list[Fighter]:
    """MIS-9: those hidden from the shooter too."""
    foes = engaged_foes(fight, shooter, lurking_too=True) if weapon.launcher else []
    return [foe for foe in foes if presses(fight, foe, shooter)]


def shortfall_line(feat: Feat, shooter: str) -> Line:
    """MIS-3: what the riding roll costs the shot."""
    return Line("MIS-3", "mount_shifts", min(0, feat.percent - 100), shooter)


def moving_target_line(fight: Fight, found: Exchange) -> Line:
    """MIS-5. A target goes the way of its last move in this round, else the way it faces."""
    runner, ruling = carrier(fight, found.target), fight.rulings.missiles
    row = ruling.moving_target.get(ground_speed(fight, runner))
    if not row or runner.helpless or not runner.on_feet:
        return Line("MIS-5", "moving_target", 0)
    along, across, zigzag = row
    if zigzags(fight, runner):
        return Line("MIS-5", "zigzag", zigzag)
    place = found.target.place  # shot in passing, it already faces the way that it went (MNT-14)
    if runner.turn.path and place.point == fight[runner.id].place.point:
        place = place.at(place.point, runner.turn.path[-1].bearing(place.point))
    angle = abs(place.angle(found.attacker.place.point))
    return Line("MIS-5", "moving_target", along if min(angle, 180 - angle) <= ruling.along else across)


def shot(
    fight: Fight, found: Exchange, weapon: Weapon, own: str, used: str, extra: Iterable[Line], cover: Cover | None
) -> Blow:
    """Plan a shot. `own` is the weapon's skill, and `used` the one that gives the OB."""
    shooter, ruling, distance = found.attacker, fight.rulings.missiles, found.distance
    held = Wield(weapon, "main", used, own, weapon.table, weapon.critical)
    if tumbles(fight, weapon) and all(abs(distance - centre) > AXE_ZONE / 2 for centre in ruling.axe_zones):
        held = Wield(weapon, "main", used, own, "bash", "krush", cap=MEDIUM_BASH)
    bands = ranges(fight, weapon)
    band = next((band for band in bands if distance <= band.upto), bands[-1])
    backwards = shooter.mount is not None and arc_of(fight, shooter, found.target.place.point) == "rear"
    pressed = any(not hidden_from(foe, shooter) for foe in pressing_foes(fight, shooter, weapon))
    offence = [
        skill_line(shooter, used),
        *extra,
        Line(
            "MIS-6" if tumbles(fight, weapon) else "MIS-1", "range", min(0, band.modifier) if pressed else band.modifier
        ),
        Line("MIS-9", "within_reach", ruling.within_reach if pressed else 0),
        Line("MIS-1", "armour", fight.rules.armour[shooter.sheet.armour - 1].missile, shooter.id),
        obstruction(fight, shooter, found.target, weapon)[0],
        Line("MIS-3", "to_the_rear", ruling.to_the_rear if backwards else 0),
        Line("MIS-4", "jolts", ruling.jolts[gait_of(fight, shooter)] if jolted(fight, shooter) else 0),
        moving_target_line(fight, found),
    ]
    return blow(fight, found, held, "missile", offence, cover)

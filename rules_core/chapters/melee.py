"""Melee blows: how a weapon is wielded at each range, and the OB that it gives."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules_core.book.gear import Shield, Weapon
from rules_core.chapters.attack import TOP, Wield, blow
from rules_core.chapters.awareness import arc_towards, squared_up
from rules_core.chapters.charges import braced_line, impetus_line
from rules_core.chapters.exchange import Exchange, arc_line
from rules_core.chapters.hands import GRAPPLING_SKILLS, shield_on_arm
from rules_core.chapters.mounted import charging_gait, couched, saddle_cap
from rules_core.chapters.position import on_weapon_side
from rules_core.chapters.ranges import close_skills, unwieldy_line
from rules_core.chapters.room import crowding_line
from rules_core.chapters.shields import covered_flank_line
from rules_core.chapters.skills import OFF_HAND, bonus, skill_line, trained_off_hand
from rules_core.chapters.two_weapons import WeaponPair
from rules_core.fight import Fight
from rules_core.ledger import Line, total_of
from rules_core.plans import Blow
from rules_core.state.fighter import Cover, Fighter, Hand

SIZE_CAPS = {"small": 105, "medium": 120, "large": 135, "huge": 150}


def usable_skills(found: Exchange, weapon: Weapon) -> list[str]:
    """The default comes first. A shield is made for close work, and keeps its own skill."""
    at_close = found.close and not isinstance(weapon, Shield)
    return close_skills(found.attacker, weapon) if at_close else [weapon.family]


def wield(fight: Fight, found: Exchange, weapon: Weapon, hand: Hand, skill: str | None = None) -> Wield:
    skill = skill or usable_skills(found, weapon)[0]
    attacker = found.attacker
    if skill == "strike":  # GRP-1
        held = Wield(weapon, hand, skill, skill, "strikes", weapon.critical, options=False)
        held = replace(held, imposed=striking_type(weapon))
    else:
        held = Wield(weapon, hand, skill, weapon.family, weapon.table, weapon.critical)
    charging = couched(fight, found, weapon)
    if charging:
        held = couched_lance(fight, found, held)
    elif "couched" in weapon.has:  # MNT-2: it is a spear
        held = replace(held, table="spear")
    lines = [*held.lines, braced_line(fight, found, weapon)]
    if not charging:
        lines.append(impetus_line(fight, found))
    if found.close:
        lines.append(unwieldy_line(fight, attacker, weapon))
    if hand in ("main", "off") and skill != "strike" and not charging:
        lines.append(crowding_line(fight, attacker, weapon, off_hand=hand == "off"))
    if hand == "shield":
        return replace(held, lines=(*lines, Line("SHD-2", "shield_hand", OFF_HAND)), controlled=False)
    if hand == "off":
        shield = shield_on_arm(fight, attacker)
        lines.append(Line("SKL-5", "off_hand", OFF_HAND))
        lines.append(Line("SHD-4", "behind_shield", shield.small_weapon or 0 if shield else 0))
        held = replace(held, controlled=False, options=held.options and trained_off_hand(attacker, weapon))
    return replace(held, lines=tuple(lines))


def striking_type(weapon: Weapon) -> str:
    """GRP-1: in the fist, a knife stabs."""
    return "puncture" if weapon.family == "knives" else weapon.critical


def couched_lance(fight: Fight, found: Exchange, held: Wield) -> Wield:
    """MNT-2."""
    saddle, charge = found.attacker.sheet.saddle, fight.rulings.mounted.charge[charging_gait(fight, found.attacker)]
    return replace(
        held,
        lines=(Line("MNT-2", "charge", charge),),
        table=held.table if saddle.stirrups else "spear",
        cap=TOP if saddle.cantle else Line("MNT-2", "cap", 135),
    )


def natural(weapon: Weapon, cap: int = TOP.value) -> Wield:
    """A hoof, a bite or a claw: the same at any range, and never placed."""
    skill, limit = weapon.family, Line("ATK-1", "cap", cap)
    return Wield(weapon, "bare", skill, skill, weapon.table, weapon.critical, cap=limit, controlled=False)


def creature_attack(fight: Fight, attacker: Fighter, name: str) -> Wield:
    """CRE-1."""
    attack = attacker.sheet.natural_attacks[name]
    hands = fight.rules.natural["hands"]
    weapon = replace(hands, family="natural_attack", table=attack.table, critical=attack.critical)
    ob = None if attack.bonus is None else Line("CRE-1", "natural_attack", attack.bonus, attacker.id, name)
    return replace(natural(weapon, SIZE_CAPS[attack.size]), ob=ob)


def paired(held: Wield, pair: WeaponPair) -> Wield:
    """TWO-1: the same weapon as half of a pair, with no penalty for the hand."""
    lines = [line for line in held.lines if line.key not in ("off_hand", "shield_hand")]
    lines.append(Line("TWO-1", "hands_swapped", OFF_HAND if pair.swapped else 0))
    return replace(held, skill=pair.skill, lines=tuple(lines), paired=True)


def melee_blow(
    fight: Fight, found: Exchange, held: Wield, extra: Iterable[Line] = (), cover: Cover | None = None
) -> Blow:
    attacker = found.attacker
    offence = [held.ob or skill_line(attacker, held.skill)]
    riders_wrestle = bool(found.close and found.target.mount) and held.skill in GRAPPLING_SKILLS
    offence.append(saddle_cap(attacker, offence[0].value, riders_wrestle))
    arc = "front" if attacker.sheet.horse else arc_towards(fight, attacker, found.target)
    if arc != "front":  # SKL-6
        stood = squared_up(fight, attacker, found.target)
        weapon_side = on_weapon_side(stood, found.target.place.point) == (held.hand in ("main", "bare"))
        offence += [
            Line("SKL-6", "reverse_cap", min(0, bonus(attacker, "awareness") - total_of(offence)), attacker.id),
            Line("SKL-6", "reverse_stroke", -50 if arc == "rear" else -15 if weapon_side else -20),
        ]
        held = replace(held, controlled=False)
    return blow(
        fight,
        found,
        held,
        "melee",
        [*offence, *held.lines, *extra, arc_line(found), covered_flank_line(fight, found)],
        cover,
    )

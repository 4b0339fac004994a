"""GRP: grabs, holds, throws and escapes."""

from collections.abc import Iterable
from typing import Literal

from rules_core.book.gear import Weapon
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.attack import Wield, attacker_lines, blow
from rules_core.chapters.defence import defence_lines
from rules_core.chapters.exchange import Exchange, arc_line, posture_line, target_state_line
from rules_core.chapters.hands import armed, has_free_hand, has_hands_to_wrestle, held_in, in_play
from rules_core.chapters.mounted import saddle_cap, unhorsing_line
from rules_core.chapters.parry import parry_lines
from rules_core.chapters.rolls import contest, ledger, opposed
from rules_core.chapters.shields import covered_flank_line
from rules_core.chapters.sight import sight_line
from rules_core.chapters.sizes import size_line
from rules_core.chapters.skills import ranks, skill, skill_line
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import Blow, Contest, ManoeuvreRoll
from rules_core.state.fighter import Fighter, Hold, Part

BREAKS = 176


def grappling_skill(fight: Fight, fighter: Fighter) -> str:
    return "armed_wrestling" if armed(fight, fighter) else "wrestling"


def grappling_ranks(fight: Fight, fighter: Fighter, in_saddle: bool) -> int:
    """MNT-5 and MNT-6: from the saddle, no more than its ranks in mounted combat."""
    level = ranks(fighter, grappling_skill(fight, fighter))
    return min(level, ranks(fighter, "mounted_combat")) if in_saddle else level


def lever(fight: Fight, found: Exchange) -> Weapon | None:
    """GRP-8: the weapon or shield that the attacker wrestles with, if it has the hands and the room for it."""
    wrestler = found.attacker
    for hand in ("main", "off", "shield"):
        weapon = held_in(fight, wrestler, hand)
        fit = weapon and "holds" in weapon.has and found.allows(weapon) and in_play(wrestler, hand)
        if weapon and fit and has_hands_to_wrestle(fight, wrestler, weapon):
            return weapon
    return None


def require_hand_to_grab(fight: Fight, found: Exchange, rule: str) -> None:
    grabber = found.attacker
    fight.require(has_free_hand(fight, grabber) or lever(fight, found), rule, "no_free_hand", who=grabber.id)


def grappling_bonus(fight: Fight, found: Exchange) -> list[Line]:
    wrestler = found.attacker
    line = skill_line(wrestler, grappling_skill(fight, wrestler))
    return [line, saddle_cap(wrestler, line.value, wrestling_a_rider=found.target.mount is not None)]


def grappling_db(fight: Fight, found: Exchange) -> list[Line]:
    return defence_lines(fight, found, "grapple") + parry_lines(fight, found, "grapple", fight.rules.natural["hands"])


def bulk_lines(fight: Fight, found: Exchange) -> list[Line]:
    """GRP-11: what the target's size, and a horse's speed, do to a grab, throw, hold or shove."""
    return [size_line(fight, found), *([unhorsing_line(fight, found.target)] if found.target.sheet.horse else [])]


def other_grips_line(fight: Fight, holder: Fighter, foe: Fighter) -> Line:
    """GRP-12: in the favour of one of those who grip this foe."""
    others = len(foe.gripped_by) - 1 if holder.grips(foe) else 0
    return Line("GRP-12", "other_grips", fight.rulings.grappling.other_grip * others)


def grab(fight: Fight, found: Exchange, part: Part, extra: Iterable[Line], unhorsing: bool = False) -> Contest:
    """GRP-3; `extra` favours the grabber. From the ground, any grab at a rider is as hard as an unhorsing (MNT-5)."""
    grabber, target = found.attacker, found.target
    weapon, riders = lever(fight, found), bool(grabber.mount and target.mount)
    if unhorsing or (target.mount and not riders):
        extra = [unhorsing_line(fight, target), *extra]
    offence = [
        *grappling_bonus(fight, found),
        *extra,
        *bulk_lines(fight, found),
        other_grips_line(fight, grabber, target),
        arc_line(found),
        covered_flank_line(fight, found),
        *attacker_lines(fight, grabber),
        posture_line(fight, grabber),
        sight_line(fight, grabber, target),
        target_state_line(fight, found),
    ]
    neck = Line("GRP-3", "neck", fight.rulings.grappling.neck if part == "neck" and found.aware else 0, target.id)
    return contest(
        grabber,
        grappling_ranks(fight, grabber, riders) + (weapon.grab if weapon else 0),
        target,
        grappling_ranks(fight, target, target.mount is not None),
        [*grappling_db(fight, found), neck, *opposed(offence)],
    )


def escape(fight: Fight, found: Exchange, extra: Iterable[Line]) -> Contest:
    """GRP-7: the holder resists."""
    escaper, holder = found.attacker, found.target
    riders = bool(escaper.mount and holder.mount)
    level = grappling_ranks(fight, escaper, riders)
    if escaper.immobilised and not escaper.stunned:
        names = (grappling_skill(fight, escaper), *(["mounted_combat"] if riders else []))
        level = min(skill(escaper, name).ranks for name in names)
    offence = [*grappling_bonus(fight, found), *extra, size_line(fight, found), *attacker_lines(fight, escaper)]
    resisting = grappling_ranks(fight, holder, riders)
    defence = [*grappling_db(fight, found), other_grips_line(fight, holder, escaper)]
    return contest(escaper, level, holder, resisting, [*defence, *opposed(offence)])


def gripping_lines(fight: Fight, found: Exchange) -> list[Line]:
    """What a hold and a throw start from."""
    others = other_grips_line(fight, found.attacker, found.target)
    return [*grappling_bonus(fight, found), *bulk_lines(fight, found), others]


def hold(fight: Fight, found: Exchange, extra: Iterable[Line]) -> ManoeuvreRoll:
    """GRP-6."""
    lines = [*gripping_lines(fight, found), *extra, *attacker_lines(fight, found.attacker)]
    return ManoeuvreRoll("hold", found.attacker.id, ledger([*lines, *opposed(grappling_db(fight, found))]))


def hold_result(rules: Rulebook, total: int) -> Hold | Literal["reversed", "lost"]:
    ruling = rules.rulings.grappling
    if total >= BREAKS:
        return "breakable"
    if total <= ruling.lost:
        return "reversed" if total <= ruling.reversed else "lost"
    if total <= ruling.held:
        return "gripped" if total <= ruling.gripped else "held"
    return "locked" if total <= ruling.locked else "immobilised"


def throw(fight: Fight, found: Exchange, extra: Iterable[Line]) -> Blow:
    """GRP-5."""
    name, weapon = grappling_skill(fight, found.attacker), lever(fight, found)
    held = Wield(fight.rules.natural["hands"], "bare", name, name, "sweeps", "sweep", imposed="sweep")
    leverage = Line("GRP-8", "leverage", weapon.throw if weapon else 0)
    return blow(
        fight,
        found,
        held,
        "grapple",
        [*gripping_lines(fight, found), leverage, *extra, arc_line(found), covered_flank_line(fight, found)],
    )

"""ATK-3: OB moved to defence, and what it is worth against a given blow."""

from typing import Literal

from msgspec import Struct

from rules_core.book.gear import Shield, Weapon
from rules_core.chapters.awareness import declared_foe
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.hands import GRAPPLING_SKILLS, held_in, in_play, weapon_hand
from rules_core.chapters.haste import too_busy_to_parry
from rules_core.chapters.mounted import saddle_cap
from rules_core.chapters.position import engaged_foes
from rules_core.chapters.ranges import close_bonus, close_skills
from rules_core.chapters.skills import OFF_HAND, bonus
from rules_core.chapters.two_weapons import pair, pair_ranks
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter, Hand

Threat = Literal["melee", "grapple", "missile"]

MISSILE_PARRY = 50  # activity
PAIR_DEFENCE = 25  # TWO-2: the most that a pair adds to a parry


class Guard(Struct, frozen=True):
    """What a fighter parries with."""

    skill: str
    weapon: Weapon
    hand: Hand
    paired: bool = False


def guards(fight: Fight, fighter: Fighter) -> dict[str, Guard]:
    """Return the guards open to it now, by skill."""
    found: dict[str, Guard] = {}
    main = fight.weapon(fighter)
    if not main or main.launcher:
        found["wrestling"] = Guard("wrestling", fight.rules.natural["hands"], "bare")
    elif in_play(fighter, "main"):
        if both := pair(fight, fighter):
            found[both.skill] = Guard(both.skill, main, "main", paired=True)
        for skill in (main.family, "armed_wrestling", *(["strike"] if main.short else [])):
            found[skill] = Guard(skill, main, "main")
    if (fighter.kit.off_hand or fighter.kit.shield) and in_play(fighter, "off"):
        for hand in ("off", "shield"):
            if (weapon := held_in(fight, fighter, hand)) and not weapon.launcher:
                found.setdefault(weapon.family, Guard(weapon.family, weapon, hand))
    return found


def usual_guard(fight: Fight, fighter: Fighter, foe: str | None, parry: int | None = None) -> Guard | None:
    """Return its default guard, with its main weapon's best skill against that foe; failing a weapon, its best.

    A pair's lower skill is still the best for a `parry` that it covers, if it gives defence (TWO-2).
    """
    return usual_among(fight, fighter, guards(fight, fighter), foe, parry)


def usual_among(
    fight: Fight, fighter: Fighter, open_to_it: dict[str, Guard], foe: str | None, parry: int | None = None
) -> Guard | None:
    """Return the `usual_guard`, for a caller that already has the fighter's `guards`."""
    first = next(iter(open_to_it.values()), None)
    if first and first.hand == "main":
        close = foe in fighter.close if foe else bool(fighter.close)
        if close:
            return open_to_it[close_skills(fighter, first.weapon)[0]]
        alone = open_to_it[first.weapon.family]
        if parry and parry <= guard_bonus(fighter, first) and pair_ranks(fight, fighter, "defence"):
            return first
        return alone if alone is first or bonus(fighter, alone.skill) > bonus(fighter, first.skill) else first
    return max(open_to_it.values(), key=lambda guard: bonus(fighter, guard.skill), default=None)


def guard_of(fight: Fight, fighter: Fighter) -> Guard | None:
    """A stance parries with one skill: if the weapon for it is lost or gripped, there is no parry."""
    stance, main = fighter.stance, fight.weapon(fighter)
    if main and main.family == stance.skill and not main.launcher and in_play(fighter, "main"):  # nearly always
        return Guard(main.family, main, "main")
    return guards(fight, fighter).get(stance.skill) if stance.skill else usual_guard(fight, fighter, stance.foe)


def guard_bonus(fighter: Fighter, guard: Guard) -> int:
    """The OB that a parry never exceeds."""
    offence = bonus(fighter, guard.skill)
    return max(0, offence + saddle_cap(fighter, offence).value if fighter.mount else offence)


def most_against(fight: Fight, fighter: Fighter, guard: Guard, weapon: Weapon, close: bool) -> int:
    """The most that counts against a weapon."""
    most, own = guard_bonus(fighter, guard), guard.weapon
    if close and guard.hand in ("main", "off") and guard.skill not in GRAPPLING_SKILLS:  # RNG-5
        most = max(0, min(most, close_bonus(fight, fighter, own)))
    ponderous = (own.hands == 2 and weapon.hands == 1) or (own.polearm and not weapon.polearm)
    return most // 2 if ponderous else most


def parried_foe(fight: Fight, fighter: Fighter) -> str | None:
    """RND-2: the foe that its stance names, else the attacker that its parry went to, while that one is fighting."""
    if declared := declared_foe(fight, fighter):
        return declared
    met = fight.fighters.get(fighter.turn.parrying or "")
    return met.id if met and not met.out else None


def committed(fight: Fight, fighter: Fighter, attacker: str | None = None) -> tuple[Guard | None, int]:
    """Return its guard, and the points in its parry: they come off every OB that it uses.

    One who must parry and has no foe yet sets its guard against the `attacker`, else the nearest in reach.
    """
    wounds = fighter.wounds
    forced = wounds.rounds_of("must_parry") > 0  # WND-3
    if not (fighter.stance.parry or forced):
        return None, 0
    if wounds.rounds_of("no_parry") or "frenzied" in fighter.conditions or fighter.helpless:
        return None, 0
    if too_busy_to_parry(fight, fighter):
        return None, 0
    foe = parried_foe(fight, fighter)
    if forced and not foe:
        foe = attacker or next((near.id for near in engaged_foes(fight, fighter)), None)
    guard = guard_of(fight, fighter) or (usual_guard(fight, fighter, foe) if forced else None)
    if guard is None:
        return None, 0
    most = guard_bonus(fighter, guard)
    if not forced:
        return guard, min(fighter.stance.parry, most)
    if other := fight.fighters.get(foe or ""):
        weapon = held_in(fight, other, weapon_hand(fight, other)) or fight.rules.natural["hands"]
        most = most_against(fight, fighter, guard, weapon, other.id in fighter.close)
    return guard, most


def own_parry_line(fight: Fight, fighter: Fighter) -> Line:
    return Line("ATK-3", "own_parry", -committed(fight, fighter)[1], fighter.id)


def share_against(fight: Fight, fighter: Fighter, points: int, attacker: str) -> int:
    """RND-2: with no living foe named, the parry goes to the first attacker."""
    split = fighter.stance.split
    if attacker in split:
        return min(split[attacker], points)
    foe = parried_foe(fight, fighter) or attacker
    return max(0, points - sum(split.values())) if foe == attacker else 0


def parries_missile(fight: Fight, found: Exchange) -> bool:
    """Whether it parries this missile. It costs activity, so only a parry that names the shooter does so."""
    target, shooter = found.target, found.attacker.id
    named = shooter == target.stance.foe or shooter in target.stance.split
    paid = "missile_parry" in target.turn.done or target.activity >= MISSILE_PARRY
    return named and paid and held_in(fight, target, "shield") is not None and in_play(target, "shield")


def parry_lines(fight: Fight, found: Exchange, threat: Threat, weapon: Weapon, handy: bool = False) -> list[Line]:
    """The parry's DB against an attack, step by step."""
    target, options = found.target, fight.rulings.options
    guard, points = committed(fight, target, found.attacker.id)
    if not guard or not found.aware or found.arc == "rear":
        return []
    if threat == "melee" and not found.allows(guard.weapon):
        return []
    if threat == "grapple" and guard.skill not in GRAPPLING_SKILLS:  # GRP-2
        return []
    share = share_against(fight, target, points, found.attacker.id)
    if not share or (threat == "missile" and not parries_missile(fight, found)):
        return []
    lines, worth = [Line("ATK-3", "parry", share, target.id)], share

    def adjust(rule: str, key: str, change: int) -> None:
        nonlocal worth
        lines.append(Line(rule, key, max(change, -worth), target.id))
        worth += lines[-1].value

    if threat == "melee":
        own, most = guard.weapon, most_against(fight, target, guard, weapon, found.close)
        adjust("ATK-3", "parry_limit", min(0, most - share))
        if guard.hand == "off":
            adjust("SKL-5", "parry_off_hand", OFF_HAND)
        if guard.hand == "bare" and weapon.length:
            adjust("GRP-2", "parry_bare", worth // 2 - worth)
        if guard.paired:
            adjust("TWO-2", "parry_pair", min(worth, pair_ranks(fight, target, "defence"), PAIR_DEFENCE))
        too_short = own.short and weapon.length > own.length and guard.hand != "bare" and not isinstance(own, Shield)
        if too_short or "flexible" in own.has:
            adjust("OPT-5", "parry_awkward", options.parry_penalty)
        if "all_out_parry" in own.has and guard.hand == "main" and share >= most > 0:
            adjust("OPT-5", "parry_all_out", options.all_out_parry)
    if target.stunned:
        adjust("OPN-4", "parry_stunned", worth // 2 - worth)
    if handy:
        adjust("OPT-5", "parry_handy", -options.handy)
    return lines

"""ATK-1: a blow's ledger, from the weapon as it is wielded to the target's DB."""

from collections.abc import Iterable

from msgspec import Struct

from rules_core.book.gear import Weapon
from rules_core.chapters.criticals import shift
from rules_core.chapters.defence import defence_lines
from rules_core.chapters.exchange import Exchange, posture_line, target_state_line
from rules_core.chapters.height import height_line
from rules_core.chapters.named_effects import effect_lines
from rules_core.chapters.own_bonus import weapon_bonus_lines
from rules_core.chapters.parry import Threat, own_parry_line, parry_lines
from rules_core.chapters.rolls import ledger, opposed
from rules_core.chapters.sight import sight_line
from rules_core.chapters.skills import fumble_range, ranks
from rules_core.chapters.wounds import handicaps
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line, total_of
from rules_core.plans import Blow
from rules_core.state.fighter import Cover, Fighter, Hand

TOP = Line("ATK-1", "cap", 150)


class Wield(Struct, frozen=True):
    """A weapon as it is used for one blow.

    `skill` gives the OB, and `handling` the ranks for fumbles and expertise. A blow that is not `controlled`
    has no expertise; without `options` it has none of the weapon's.
    """

    weapon: Weapon
    hand: Hand
    skill: str
    handling: str
    table: str
    critical: str
    lines: tuple[Line, ...] = ()
    imposed: str = ""
    cap: Line = TOP
    controlled: bool = True
    options: bool = True
    paired: bool = False
    ob: Line | None = None  # in place of the skill's

    def has(self, option: str) -> bool:
        return self.options and option in self.weapon.has


def attacker_lines(fight: Fight, attacker: Fighter, melee: bool = True) -> list[Line]:
    """What the attacker's own state adds to any OB."""
    return [
        own_parry_line(fight, attacker),
        *handicaps(fight, attacker),
        *effect_lines(attacker, "ob"),
        Line("ATK-6", "upper_hand", attacker.wounds.total_of("bonus")),
        Line("ATK-7", "frenzy", 30 if melee and "frenzied" in attacker.conditions else 0),
    ]


def blow(
    fight: Fight, found: Exchange, wield: Wield, threat: Threat, offence: Iterable[Line], cover: Cover | None = None
) -> Blow:
    """Plan a blow. `offence` is the OB, and whatever is particular to this kind of attack."""
    attacker, target, weapon, melee = found.attacker, found.target, wield.weapon, threat != "missile"
    if (table := fight.rules.tables.attack.get(wield.table)) is None:
        raise refusal("ATK-1", "no_table", table=wield.table)
    for critical in () if weapon.family == "natural_attack" else (weapon.critical, weapon.extra_critical):
        if critical and not fight.rules.tables.is_critical_type(critical):
            raise refusal("ATK-6", "no_critical_table", name=critical)
    parry = parry_lines(fight, found, threat, weapon, handy=melee and wield.has("handy"))
    lines = [
        *offence,
        *weapon_bonus_lines(attacker, weapon),
        *attacker_lines(fight, attacker, melee),
        posture_line(fight, attacker, weapon),
        sight_line(fight, attacker, target, missile=not melee),
        height_line(fight, found, weapon, melee),
        target_state_line(fight, found, missile=not melee),
        *opposed([line for line in defence_lines(fight, found, threat, cover) + parry if line.value]),
    ]
    level, cap = ranks(attacker, wield.handling), wield.cap
    subduing, expertise = (wield.imposed or wield.critical) == "subdual", attacker.stance.expertise
    return Blow(
        "attack",
        attacker.id,
        ledger(lines),
        target=target.id,
        table=wield.table,
        armour=target.sheet.armour,
        cap=cap if cap.value <= table.cap else Line("ATK-1", "cap", table.cap),
        critical=wield.critical,
        imposed=wield.imposed,
        critical_bonus=fight.rulings.options.subdual if subduing and wield.has("subdues") else 0,
        shift=shift(fight, found, weapon, level, melee) if wield.controlled else 0,
        expertise="subduing" if subduing and expertise == "deadliest" else expertise,
        precise=wield.has("precise"),
        doubled=melee and "frenzied" in attacker.conditions,
        parry=total_of(parry),
        melee=melee,
        hand=wield.hand,
        fumble_range=fumble_range(attacker, weapon, wield.handling),
        fumble_table=fumble_column(attacker, wield, melee),
        fumble_ranks=level,
    ).against(target.sheet)


def fumble_column(attacker: Fighter, wield: Wield, melee: bool) -> str:
    weapon = wield.weapon
    if not melee:
        return "missile" if weapon.launcher else "thrown"
    if wield.hand == "bare":
        return "unarmed"
    if attacker.mount:
        return "mounted"
    return "polearm" if weapon.polearm else "two_handed" if weapon.hands == 2 else "one_handed"

"""ATK-4 to ATK-6: how far a critical can be shifted, and which result the attacker takes."""

from typing import get_args

from msgspec import Struct

from rules_core.book.beast_wounds import criticals_on_beast
from rules_core.book.gear import Weapon
from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import SEVERITIES, Bands, Cell, Critical, band
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.sight import vision
from rules_core.chapters.toughness import endured, lowered, steps_lowered
from rules_core.fight import Fight
from rules_core.plans import Blow, Preference
from rules_core.state.sheet import Immunity, Piece

KNOWN_PIECES = frozenset((*get_args(Piece), "shield"))
LEAST_FELT = {"large": "B", "super_large": "D"}
ELEMENTS = frozenset({"heat", "cold", "electricity", "impact"})
DEATH, KNOCK_OUT, MORTAL_WOUND = 1_000_000, 500_000, 200_000  # their gravity


class Column(Struct, frozen=True):
    """One critical to roll. A large creature's is open-ended upward, and cannot be shifted."""

    table: str
    severity: str
    bands: Bands
    open_ended: bool = False
    penalty: int = 0  # CRE-2


def shift(fight: Fight, found: Exchange, weapon: Weapon, level: int, melee: bool) -> int:
    """Return how far a critical can be shifted for a controlled blow, by a fighter with these ranks."""
    ruling, target = fight.rulings.surprise, found.target
    stalking = melee and found.from_hiding
    expertise = min(25, level // 2) if vision(fight, found.attacker, target) in ("day", "dim") else 0  # SGT-2
    if found.aware and not (target.stunned or target.helpless):
        return expertise
    growth = int(level * (ruling.short if weapon.short else ruling.one_handed if weapon.hands == 1 else ruling.other))
    if found.aware:
        growth = int(growth * ruling.stunned)
    placed = min(ruling.most, expertise + growth)
    return min(ruling.most_hiding, placed + ruling.hiding) if stalking else placed


def severities(rules: Rulebook, severity: str) -> str:
    """The criticals that a cell deals: above E, an E and more."""
    if severity in SEVERITIES:
        return severity
    return "E" + next(more for letter, more in rules.rulings.wounds.further_criticals.items() if letter == severity)


def lacks_table(rules: Rulebook, blow: Blow, cell: Cell) -> bool:
    """An imported cell may name a type of critical that has not been imported: it then deals its hits alone."""
    return bool(cell.critical) and not blow.imposed and not rules.tables.is_critical_type(cell.critical)


def columns(rules: Rulebook, blow: Blow, cell: Cell) -> list[Column]:
    """Return where the criticals of a cell are read."""
    if not cell.severity or lacks_table(rules, blow, cell):
        return []
    tables, steps = rules.tables.critical, steps_lowered(rules, blow)
    kind = next(filter(rules.tables.is_critical_type, (blow.imposed, cell.critical, blow.critical, "krush")))
    if blow.size in LEAST_FELT and blow.size in tables:
        own = f"{blow.size}_spell" if kind in ELEMENTS and f"{blow.size}_spell" in tables else blow.size
        severity, _ = lowered(cell.severity, steps)
        felt = severity >= LEAST_FELT[blow.size]
        return [Column(own, severity, tables[own].columns["normal"], open_ended=True)] if felt else []
    dealt = [lowered(severity, steps) for severity in severities(rules, cell.severity)]
    table = tables[kind]
    return [
        Column(
            kind, each, criticals_on_beast(rules, table, each) if blow.beast else table.columns[each], penalty=penalty
        )
        for each, penalty in dealt
    ]


def raised(die: int, bonus: int) -> int:
    """OPT-5: a critical roll with a weapon's bonus, which like a shift never makes or mars a 66 or a 100."""
    if not bonus or die in (66, 100):
        return die
    return 67 if die + bonus == 66 else min(99, die + bonus)


def against(entry: Critical, worn: frozenset[str]) -> Critical:
    """Return, of an entry's two outcomes, the one for a victim who wears these pieces."""
    return entry.armoured if entry.armoured and entry.piece in worn else entry


def gravity(entry: Critical) -> float:
    """How bad a result is, to rank those in reach. No sum of lesser wounds outweighs a death or a knock-out."""
    fate = DEATH if entry.dies_in == 0 else KNOCK_OUT * entry.unconscious
    if entry.dies_in:
        fate += MORTAL_WOUND - 10 * min(entry.dies_in, 1000)
    if entry.prose:  # its words are unread, and tables grow worse as they go
        return fate + entry.upto
    threatens = 200 * (entry.may_die_in is not None)
    disarms = 50 * (entry.drops or entry.breaks)
    maims = 150 * bool(entry.useless) + {"prone": 50, "downed": 30, None: 0}[entry.falls] + disarms
    hampers = 40 * entry.stun + 20 * entry.no_parry + 15 * entry.must_parry
    weakens = -entry.penalty * (min(entry.penalty_rounds or 4, 4) / 2)
    return fate + threatens + maims + hampers + weakens + 8 * entry.bleeding + 2 * entry.hits + entry.bonus / 2


def appeal(entry: Critical, preference: Preference) -> float:
    """How much the attacker wants a result. One who subdues wants the gravest that leaves the foe alive."""
    if preference == "subduing" and entry.dies_in is not None:
        return -2 * DEATH - gravity(entry)
    if preference == "subduing" and entry.may_die_in is not None:
        return gravity(entry) - 2 * DEATH
    return -gravity(entry) if preference == "mildest" else gravity(entry)


def in_reach(bands: Bands, roll: int, most: int) -> list[tuple[int, Critical]]:
    """The bands that a roll can be shifted to, each with its nearest value: never onto 66 or a natural result."""
    found, first = [], 1
    for entry in bands:
        last = 100 if entry is bands[-1] else entry.upto
        if last < roll - most:
            first = last + 1
            continue
        value = min(max(roll, first), last)
        if value == 66 != roll:
            value += 1 if roll < 66 else -1
        if value == roll or (first <= value <= last and abs(value - roll) <= most and not entry.natural):
            found.append((value, entry))
        first = entry.upto + 1
        if first > 100 or first > roll + most:
            break
    return found


def preferred(
    bands: Bands,
    roll: int,
    most: int,
    worn: frozenset[str],
    expertise: Preference,
    immune: frozenset[Immunity] = frozenset(),
) -> int:
    """The value that the attacker's standing choice takes; among equals, the nearest."""
    return best_of(in_reach(bands, roll, most), roll, worn, expertise, immune) if most else roll


def best_of(
    options: list[tuple[int, Critical]],
    roll: int,
    worn: frozenset[str],
    expertise: Preference,
    immune: frozenset[Immunity] = frozenset(),
) -> int:
    if expertise == "none":
        return roll

    def worth(option: tuple[int, Critical]) -> tuple[float, int]:
        value, entry = option
        return appeal(endured(against(entry, worn), immune), expertise), -abs(value - roll)

    return max(options, key=worth)[0]


def outcome(
    bands: Bands,
    roll: int,
    most: int,
    worn: frozenset[str],
    expertise: Preference,
    immune: frozenset[Immunity] = frozenset(),
) -> Critical:
    """What a critical roll comes to when nobody amends it."""
    return against(band(bands, preferred(bands, roll, most, worn, expertise, immune)), worn)

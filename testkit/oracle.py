"""The same dice in icepool, in exact fractions, written from the rules and not from `rules_core.odds`.

Only the tables, and the ranking of criticals by `gravity`, are shared with the code under test.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from icepool import Die, d100

from rules_core import Rulebook
from rules_core.book.tables import Cell, Critical
from rules_core.chapters.criticals import gravity
from rules_core.plans import Blow

FURTHER = {"F": "EA", "G": "EB", "H": "ECA", "I": "EDB", "J": "EDC"}
FUMBLE = ("fumble", 0, "", "", False)
PIECES = {"helmet", "gorget", "breastplate", "vambraces", "greaves", "shield"}


class Wound(NamedTuple):
    hit: bool = False
    fumble: bool = False
    severity: str = ""
    hits: int = 0
    stun: bool = False
    knock_down: bool = False
    kill: bool = False
    dead: bool = False
    unconscious: bool = False
    gm_ruling: bool = False
    clean_parry: bool = False
    doubtful: bool = False

    def then(self, other: "Wound") -> "Wound":
        worst: list[Any] = [max(pair) for pair in zip(list[Any](self), list[Any](other), strict=True)]
        return Wound(*worst)._replace(hits=self.hits + other.hits)


@cache
def upward(depth: int = 7) -> Die[int]:
    """Return a d100 that is open-ended upwards. Beyond seven more dice lies less than 4e-11."""
    return d100.explode(range(96, 101), depth=depth)


@cache
def open_ended() -> Die[int]:
    return d100.map(lambda die: die + upward() if die > 95 else die - upward() if die < 6 else die)


@cache
def attack_die(fumble_range: int, depth: int) -> Die[int]:
    """Return an attack's roll, in which 0 stands for a fumble."""
    return d100.map(lambda die: 0 if die <= fumble_range else die + upward(depth - 1) if die > 95 else die)


def band_at(bands: Sequence[Critical], roll: int) -> Critical:
    return next((entry for entry in bands if roll <= entry.upto), bands[-1])


class ExactAttack:
    """A blow against a target who wears these pieces. It keeps what each cell comes to, which no modifier changes."""

    def __init__(self, rules: Rulebook, blow: Blow, worn: Collection[str] = (), depth: int = 7) -> None:
        self.tables, self.blow, self.worn = rules.tables, blow, () if blow.precise else worn
        self.column = self.tables.attack[blow.table].columns[blow.armour - 1]
        self.die = attack_die(blow.fumble_range, depth)
        self.critical = cache(self._critical)
        # Totals beyond these all read alike. Each is given the number of its result, since icepool is quick with ints.
        self.lowest, self.highest = -blow.parry, blow.cap.value
        readings = {total: self.reading(total) for total in range(self.lowest, self.highest + 1)}
        distinct = list(dict.fromkeys([FUMBLE, *readings.values()]))
        self.numbers = {total: distinct.index(reading) for total, reading in readings.items()}
        self.results = [self.after(*reading) for reading in distinct]

    def wounds(self, modifier: int) -> Die[Wound]:
        numbers, lowest, highest = self.numbers, self.lowest, self.highest
        read = self.die.map(lambda roll: roll and numbers[max(lowest, min(roll + modifier, highest))], star=False)
        return read.map(self.results.__getitem__, star=False)

    def cell(self, total: int) -> Cell:
        return self.column[min(total, self.blow.cap.value)] if total > 0 else Cell()

    def reading(self, total: int) -> tuple[str, int, str, str, bool]:
        cell = self.cell(total)
        if cell.harms:
            return "hit", cell.hits, cell.severity, cell.critical, bool(cell.unreadable)
        parried = self.blow.melee and self.cell(total + self.blow.parry).harms
        return "parried" if parried else "miss", 0, "", "", bool(cell.unreadable)

    def after(self, verdict: str, hits: int, severity: str, kind: str, doubtful: bool) -> Wound | Die[Wound]:
        if verdict != "hit":
            return Wound(False, verdict == "fumble", clean_parry=verdict == "parried", doubtful=doubtful)
        blow, wound = self.blow, Wound(hit=True, hits=hits * (1 + self.blow.doubled), doubtful=doubtful)
        kind = blow.imposed or kind or blow.critical
        if severity and kind not in self.tables.critical:
            return wound._replace(severity=severity, gm_ruling=True)
        if not severity or (blow.size == "large" and severity == "A"):
            return wound
        wounds: Die[Wound] = Die([wound._replace(severity=severity)])
        for each in FURTHER.get(severity, severity) if blow.size == "normal" else ["normal"]:
            rolled = self.critical(kind if blow.size == "normal" else blow.size, each)
            wounds = combined(wounds, rolled)
        return wounds

    def _critical(self, kind: str, severity: str) -> Die[Wound]:
        bands = self.tables.critical[kind].columns[severity]
        die = upward() if kind == "large" else d100.map(self.with_bonus).map(lambda roll: self.shifted(bands, roll))
        return die.map(lambda roll: self.wound_of(self.as_worn(band_at(bands, roll))))

    def with_bonus(self, die: int) -> int:
        if not self.blow.critical_bonus or die in (66, 100):
            return die
        roll = min(99, die + self.blow.critical_bonus)
        return roll + (roll == 66)

    def shifted(self, bands: Sequence[Critical], roll: int) -> int:
        shift, sign = self.blow.shift, {"deadliest": 1, "subduing": 1, "mildest": -1, "none": 0}[self.blow.expertise]
        near = range(max(1, roll - shift), min(100, roll + shift) + 1)
        allowed = [value for value in near if value == roll or not (value == 66 or band_at(bands, value).natural)]
        return max(allowed, key=lambda value: (sign * gravity(self.as_worn(band_at(bands, value))), -abs(value - roll)))

    def as_worn(self, entry: Critical) -> Critical:
        return entry.armoured if entry.armoured and entry.piece in self.worn else entry

    def wound_of(self, entry: Critical) -> Wound:
        if entry.armoured and entry.piece not in PIECES and not self.blow.precise:
            return Wound(gm_ruling=True)
        fates = entry.dies_in is not None, entry.dies_in == 0, entry.unconscious
        return Wound(False, False, "", entry.hits, entry.stun > 0, bool(entry.falls), *fates, entry.prose)._replace(
            doubtful=bool(entry.unreadable)
        )


def combined(first: Die[Wound], second: Die[Wound], stops: Callable[[Wound], bool] = lambda wound: False) -> Die[Wound]:
    """Return the wounds of two rolls, the second made unless the first stops it."""
    weights = Counter[Wound]()
    for outcome, weight in first.items():
        if stops(wound := Wound(*outcome)):
            weights[wound] += weight * second.denominator()
        else:
            for other, other_weight in second.items():
                weights[wound.then(Wound(*other))] += weight * other_weight
    return Die(weights)


def chance(wounds: Die[Wound], holds: Callable[[Wound], bool]) -> float:
    return sum(weight for wound, weight in wounds.items() if holds(Wound(*wound))) / wounds.denominator()


def figures(wounds: Die[Wound], hits_left: int) -> dict[str, float]:
    """Return the chances of an attack's outcomes, and its expected `hits`."""
    alike, total = Counter[tuple[Any, ...]](), 0
    for wound, weight in wounds.items():
        alike[wound[:3], wound[3] >= hits_left, wound[4:]] += weight
        total += weight * wound[3]
    tally = defaultdict(int, hits=total)
    for ((hit, fumble, severity), spent, marks), weight in alike.items():
        stun, down, kill, dead, senseless, ruling, parried, doubtful = marks
        tally["hit" if hit else "fumble" if fumble else "miss"] += weight
        if severity:
            tally["critical"] += weight
            tally[f"severity_{severity.lower()}"] += weight
        effects = {
            "stun": stun, "knock_down": down, "kill": kill, "out": dead or senseless or spent,
            "gm_ruling": ruling, "clean_parry": parried, "late_fumble": hit and fumble, "doubtful": doubtful,
        }  # fmt: skip
        for name, holds in effects.items():
            if holds:
                tally[name] += weight
    whole = wounds.denominator()
    return {name: weight / whole for name, weight in tally.items()}

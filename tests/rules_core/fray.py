"""A fight to test rules in, played through `resolve` on tables whose every cell is stated here.

Odo stands at the origin, facing north; Wulf faces him from 2 m. A die that a test does not give is 50, or 5 on a
d10, or 1 for a critical.

Every attack table misses under 70, then reads 5 hits, from 100 10 A, from 120 15 C, and from 140 20 E.
A critical does nothing up to 50, then 1 hit, from 67 2 hits, and from 91 3; a 66 does 6 hits, and 100 kills.
A fumble of more than 50 drops the weapon.
"""

import math

from msgspec import convert

from rules_core import VERBS, Done, Encounter, Fighter, GivenDice, Place, Refused, Rulebook, read_action, resolve
from rules_core import perceived as perceived_by
from rules_core import situation as situation_of
from rules_core.actions.action import Aimed
from rules_core.book.rulebook import merged
from rules_core.book.tables import AttackTable, Cell, Critical, CriticalTable, FumbleTable, Tables
from rules_core.state.encounter import Scene
from rules_core.state.fighter import Kit
from rules_core.state.sheet import Sheet

ROWS = ((140, Cell(20, "E")), (120, Cell(15, "C")), (100, Cell(10, "A")), (70, Cell(5)), (0, Cell()))
COLUMN = tuple(next(cell for first, cell in ROWS if total >= first) for total in range(151))
CRITICALS = (
    Critical(50), Critical(65, hits=1), Critical(66, hits=6, natural=True), Critical(90, hits=2), Critical(99, hits=3),
    Critical(100, dies_in=0, natural=True),
)  # fmt: skip
FUMBLES = (Critical(50), Critical(999, drops=True))

# The values of the built-in gear that tests read, and that the rules leave open to tuning.
PINNED = {
    "armour": {"15": {"least": -20, "greatest": -100, "missile": -15, "pieces": ["breastplate"]}},
    "weapons": {"spear": {"durability": 60}, "arming_sword": {"extra_critical": "puncture"}},
    "shields": {"round_shield": {"durability": 80, "fatigue": 2}, "kite_shield": {"slung": -4}},
}

SWORD = {"weapon": "arming_sword", "long_blades": (10, 60)}
DAGGER = {"weapon": "dagger", "knives": (12, 60)}
SPEAR = {"weapon": "spear", "spears": (10, 70)}
DANE_AXE = {"weapon": "dane_axe", "axes": (10, 60)}
BOW = {"weapon": "composite_bow", "bows": (14, 80)}
WRESTLER = {"wrestling": (10, 60)}


def rulebook(overrides=None, criticals=CRITICALS, fumbles=FUMBLES, column=COLUMN, manoeuvre=None):
    """`criticals` may be one entry, which every roll then lands on."""
    names = Rulebook.standard().tables
    bands = (criticals,) if isinstance(criticals, Critical) else criticals
    tables = Tables(
        {name: AttackTable(name, (column,) * 20) for name in names.attack},
        {name: CriticalTable(name, dict.fromkeys("ABCDE", bands)) for name in names.critical},
        {name: FumbleTable(name, fumbles) for name in names.fumble},
        manoeuvre or {},
    )
    return Rulebook.build(merged(PINNED, overrides or {}), tables)


BOOK = rulebook()


def post(bearing, metres=2):
    """A place at this bearing from Odo, facing him. His weapon is at 90, and his shield at -90."""
    angle = math.radians(bearing)
    return {"at": (metres * math.sin(angle), metres * math.cos(angle)), "facing": (bearing + 180) % 360}


def fighter(key, side="saxons", at=(0, 0), facing=0, width=1.5, conditions=(), gait="halt", **rest):
    """Any key that is not a sheet's is a skill."""
    height = {name: rest.pop(name) for name in ("elevation",) if name in rest}
    height |= {"level": rest.pop("level")} if isinstance(rest.get("level"), str) else {}  # a storey, not a sheet's
    sheet = {name: rest.pop(name) for name in Sheet.__struct_fields__ if name in rest}
    sheet = convert({"skills": rest} | sheet, Sheet)
    place = Place(*at, facing, size=width, **height)
    return Fighter(key, side, sheet=sheet, place=place, kit=Kit.of(sheet), conditions=frozenset(conditions), gait=gait)


class MiddlingDice:
    def roll(self, name, sides, by):
        return 1 if name == "critical" else sides // 2


class Fray:
    """Unless `started` is off, round 1 has begun and everybody has an initiative of 10.

    A fighter with a `gait` rides a horse named after it, such as "odo_horse".
    """

    def __init__(self, wulf=None, odo=None, *, book=BOOK, scene=None, close=False, started=True, **others):
        entries = {"wulf": post(0) | (wulf or {}), "odo": {"side": "franks"} | (odo or {})} | others
        riders = [key for key, entry in entries.items() if "gait" in entry and not entry.get("horse")]
        for key in riders:
            shared = {name: value for name, value in entries[key].items() if name in ("side", "at", "facing", "gait")}
            entries |= {f"{key}_horse": shared | {"horse": True}, key: entries[key] | {"gait": "halt"}}
        self.book = book
        self.encounter = Encounter.of(
            [fighter(key, **entry) for key, entry in entries.items()], convert(scene or {}, Scene)
        )
        for key in riders:
            self.do("adjust", key, mount=f"{key}_horse")
        if close:
            self.do("adjust", target="odo", close=True)
        if started:
            self.next_round()

    def __getitem__(self, key):
        return self.encounter.fighters[key]

    def outcome(self, verb, by="wulf", dice=None, **fields):
        """A verb that needs a target has Odo, or Wulf for Odo's own. Every die given must be used."""
        if issubclass(VERBS[verb], Aimed):
            fields.setdefault("target", "wulf" if by == "odo" else "odo")
        given = {name: [value] if isinstance(value, int) else value for name, value in (dice or {}).items()}
        source = GivenDice(given, MiddlingDice())
        outcome = resolve(self.encounter, read_action({"do": verb, "by": by, **fields}), source, self.book)
        assert not (isinstance(outcome, Done) and source.leftovers()), source.leftovers()
        return outcome

    def trial(self, *args, **fields):
        """What the action would do, leaving the fight as it is."""
        outcome = self.outcome(*args, **fields)
        assert isinstance(outcome, Done), outcome
        return Report(outcome)

    def do(self, *args, **fields):
        report = self.trial(*args, **fields)
        self.encounter = report.done.encounter
        return report

    def refusal(self, *args, **fields):
        """The rule that refuses the action, or None if it is allowed."""
        outcome = self.outcome(*args, **fields)
        return outcome.rule if isinstance(outcome, Refused) else None

    def next_round(self):
        report = self.do("round")
        for key in self.encounter.fighters:
            self.do("adjust", key, initiative=10)
        return report

    def lead(self, points, by="wulf"):
        self.do("adjust", by, initiative=10 + points)
        return self

    def grip(self, part="arm", hold="gripped"):
        """Wulf has hold of Odo."""
        self.do("adjust", target="odo", grip=part, hold=hold)
        return self

    def parry(self, points, by="odo", target="wulf", **fields):
        self.do("stance", by, parry=points, target=target, **fields)
        return self

    def openings(self, by="wulf", target="odo"):
        return situation_of(self.encounter, by, target, self.book).openings

    def perceived(self, by="odo"):
        return set(perceived_by(self.encounter, by, self.book))

    def conditions(self, key="odo"):
        return set(self[key].all_conditions())


class Report:
    """A finished action. Its figures are those of its first roll, unless another is named."""

    def __init__(self, done):
        self.done = done
        self.rolls = [roll.name for roll in done.rolls]
        self.told = [event.key for event in done.events]
        self.criticals = ["{severity} {type}".format(**event.args) for event in done.events if event.key == "critical"]
        self.offers = [(offer.by, offer.verb) for offer in done.offers]

    def __getitem__(self, key):
        return self.done.encounter.fighters[key]

    def roll(self, name=None):
        return next(roll for roll in self.done.rolls if name in (None, roll.name))

    @property
    def total(self):
        return self.roll().total

    @property
    def modifier(self):
        """All that is added to the dice, before any cap."""
        return sum(line.value for line in self.roll().lines if line.key != "cap")

    def rule(self, rule, name=None):
        """What the lines of one rule add up to."""
        return sum(line.value for line in self.roll(name).lines if line.rule == rule)

    @property
    def shift(self):
        return self.roll("critical").shift

    def conditions(self, key="odo"):
        return set(self[key].all_conditions())


def attack(wulf=SWORD, odo=None, **setting):
    """Wulf's plain attack on Odo, with a die of 50."""
    return Fray(wulf, odo, **setting).do("attack")


def arm(**changes):
    """A rulebook whose built-in weapons differ so."""
    return rulebook({"weapons": changes})

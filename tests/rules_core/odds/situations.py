"""An action of every kind that rolls, each in a fight that makes its odds worth checking."""

from functools import cache

from rules_core import Done, Encounter, Fighter, Place, Rulebook, SeededDice, consider, read_action, resolve
from rules_core.book.reading import convert
from rules_core.book.tables import (
    AttackTable,
    Cell,
    Critical,
    CriticalTable,
    Feat,
    ManoeuvreTable,
    Tables,
    read_cell,
)
from rules_core.plans import DIFFICULTIES
from rules_core.state.fighter import Kit
from rules_core.state.sheet import Sheet

FAMILIES = (
    "knives",
    "long_blades",
    "great_blades",
    "axes",
    "maces",
    "spears",
    "halberds",
    "bows",
    "thrown_axes",
    "round_shields",
)
CLOSE_WORK = ("strike", "wrestling", "armed_wrestling")
SKILLS = {
    **dict.fromkeys(FAMILIES, (13, 75)),
    **dict.fromkeys((*CLOSE_WORK, "kick", "trample", "natural_attack"), (10, 70)),
    **dict.fromkeys(("awareness", "riding", "stealth", "perception", "first_aid"), (6, 35)),
    "mounted_combat": (9, 65),
}
PAIR = {"weapon": "arming_sword", "off_hand": "dagger", "skills": SKILLS | {"long_blades_and_knives": (10, 95)}}

# An invented table with all that an import can bring: a fumble, a gap, unreadable text, severities above E.
ROWS = {
    20: "F",
    45: "-",
    60: "3",
    64: "-",
    70: "?",
    85: "6A",
    95: "8BK",
    100: "9CT",
    115: "12E",
    130: "15F",
    140: "20H",
}
PROSE = (
    Critical(20, {"en": "A scratch."}, hits=1),
    Critical(45, hits=4, stun=1, piece="helmet", armoured=Critical(45, hits=1)),
    Critical(55, piece="hauberk", armoured=Critical(55)),
    Critical(60, hits=3, stun=1, unreadable="+?"),
    Critical(85, hits=6, falls="prone"),
    Critical(97, {"en": "The foe will not see the dawn."}, hits=9, prose=True),
    Critical(100, hits=12, dies_in=0),
)
GIANT = (Critical(50, hits=5), Critical(98, hits=12, stun=1), Critical(170, hits=25), Critical(250, dies_in=0))
FEATS = (
    Feat(-40, 0, Critical(hits=5, falls="prone")),
    Feat(0, 10, Critical(hits=2)),
    Feat(15, 0, Critical(unconscious=True)),
    Feat(70, 50),
    Feat(120, 90),
    Feat(200, 110),
)


def imported_cell(total):
    text = next(text for upto, text in ROWS.items() if total <= upto)
    return read_cell(text) or Cell(5, "A", unreadable=text)


@cache
def imported():
    column = tuple(imported_cell(total) for total in range(max(ROWS) + 1))
    return Rulebook.build(
        {},
        Tables(
            {"broadsword": AttackTable("broadsword", (column,) * 20, "mine.csv")},
            {
                "slash": CriticalTable("slash", dict.fromkeys("ABCDE", PROSE), "mine.csv"),
                "large": CriticalTable("large", {"normal": GIANT}, "mine.csv"),
            },
            {},
            {"moving": ManoeuvreTable(dict.fromkeys(DIFFICULTIES, FEATS), "mine.csv")},
        ),
    )


def fighter(key, side, place, **sheet):
    made = convert({"skills": SKILLS, "hits": 60, **sheet}, Sheet)
    return Fighter(key, side, sheet=made, kit=Kit.of(made), place=place)


def staged(steps, *, wulf=None, odo=None, metres=1.5, unaware=False, rules=None):
    """Wulf faces Odo, each beside a horse. The steps before the last are played; the last is Wulf's."""
    rules = rules or Rulebook.standard()
    encounter = Encounter.of(
        [
            fighter("wulf", "saxons", Place(0, 0, facing=0), **(wulf or {})),
            fighter("odo", "franks", Place(0, metres, facing=0 if unaware else 180), **(odo or {})),
            fighter("mare", "saxons", Place(0, 0, facing=0), horse=True),
            fighter("bay", "franks", Place(0, metres, facing=180), horse=True),
        ]
    )
    ridden = {step.get("mount") or step.get("by") for step in steps}
    encounter = encounter.with_fighters(dict.fromkeys({"mare", "bay"} - ridden))
    for step in steps[:-1]:
        done = resolve(encounter, read_action(step), SeededDice(0), rules)
        assert isinstance(done, Done), done
        encounter = done.encounter
    entry = consider(encounter, read_action({"by": "wulf", **steps[-1]}), rules)
    assert entry.plans, entry.refusal
    return encounter, entry, rules


def at_odo(verb, **fields):
    return {"do": verb, "target": "odo", **fields}


def given(**fields):
    return {"do": "adjust", "by": "wulf", "target": "odo", **fields}


def suffers(**fields):
    return {"do": "adjust", "by": "odo", "target": "wulf", **fields}


SWORD, DAGGER, BOW = {"weapon": "arming_sword"}, {"weapon": "dagger"}, {"weapon": "composite_bow"}
MAILED = {**SWORD, "armour": 14, "helmet": "open"}
PARRY = {"do": "stance", "by": "odo", "target": "wulf", "parry": 30}
ATTACK, OPENING, CLOSE, GRIP = at_odo("attack"), given(opening=True), given(close=True), given(grip="arm")
RIDES, ODO_RIDES = given(mount="mare"), suffers(mount="bay")
MILDEST = {"do": "stance", "by": "wulf", "expertise": "mildest"}

SITUATIONS = {
    "attack": lambda: staged([PARRY, ATTACK], wulf=SWORD, odo=MAILED),
    "attack on the wounded": lambda: staged([suffers(hits=14), ATTACK], wulf=SWORD, odo=SWORD),
    "attack on a rider": lambda: staged([ODO_RIDES, suffers(hits=20), ATTACK], wulf={"weapon": "mace"}),
    "attack with no skill": lambda: staged([ATTACK], wulf={"weapon": "halberd", "skills": {}}),
    "precise attack": lambda: staged([ATTACK], wulf=DAGGER, odo=MAILED),
    "frenzied attack": lambda: staged([given(add=["frenzied"]), ATTACK], wulf={"weapon": "dane_axe"}),
    "subduing attack": lambda: staged([MILDEST, at_odo("attack", subdue=True)], wulf={"weapon": "club"}),
    "stab from hiding": lambda: staged([given(add=["hidden"]), ATTACK], wulf=DAGGER, unaware=True),
    "bite": lambda: staged([ATTACK], wulf={"attack": {"table": "bash", "size": "small"}}),
    "two weapons": lambda: staged([suffers(hits=25), PARRY, ATTACK], wulf=PAIR, odo=SWORD),
    "imported tables": lambda: staged([suffers(hits=30), PARRY, ATTACK], wulf=SWORD, odo=MAILED, rules=imported()),
    "large creature": lambda: staged([ATTACK], wulf=SWORD, odo={"size": "large", "hits": 30}, rules=imported()),
    "shoot": lambda: staged([at_odo("shoot")], wulf=BOW, metres=30),
    "shoot from the saddle": lambda: staged([RIDES, at_odo("shoot")], wulf=BOW, odo={"hits": 15}, metres=30),
    "imported riding": lambda: staged([RIDES, at_odo("shoot")], wulf=BOW, metres=30, rules=imported()),
    "strike": lambda: staged([CLOSE, at_odo("strike")]),
    "shove": lambda: staged([CLOSE, at_odo("shove")]),
    "grab": lambda: staged([CLOSE, OPENING, at_odo("grab")], odo={"db": 45}),
    "throw": lambda: staged([GRIP, at_odo("throw")], wulf=DAGGER),
    "hold": lambda: staged([GRIP, at_odo("hold")], odo={"db": 30}),
    "tighter hold": lambda: staged(
        [given(grip="neck", hold="locked"), suffers(stun=1), at_odo("hold")], odo={"db": 30}
    ),
    "escape": lambda: staged([suffers(grip="arm", hold="held"), at_odo("escape")]),
    "silent kill": lambda: staged([at_odo("silent_kill", modifier=-100)], wulf=DAGGER, unaware=True),
    "disarm": lambda: staged([OPENING, at_odo("disarm")], wulf=SWORD, odo=SWORD),
    "hooked unhorsing": lambda: staged(
        [ODO_RIDES, suffers(hits=12), OPENING, at_odo("unhorse")], wulf={"weapon": "halberd"}
    ),
    "bare unhorsing": lambda: staged([ODO_RIDES, OPENING, at_odo("unhorse")], odo={"db": 40}),
    "cut a haft": lambda: staged([at_odo("cut_haft")], wulf={"weapon": "dane_axe"}, odo={"weapon": "spear"}),
    "break a shield": lambda: staged([at_odo("break_shield")], wulf={"weapon": "dane_axe"}, odo={"shield": "targe"}),
    "hook a shield": lambda: staged(
        [OPENING, at_odo("hook_shield")], wulf={"weapon": "francisca"}, odo={"shield": "round_shield"}
    ),
    "hook a guige": lambda: staged(
        [OPENING, at_odo("hook_shield")], wulf={"weapon": "francisca"}, odo={"shield": "kite_shield", "hits": 3}
    ),
    "kick": lambda: staged([at_odo("kick", by="mare")]),
    "trample": lambda: staged([suffers(add=["prone"]), at_odo("trample", by="mare")]),
    "sneak": lambda: staged([at_odo("sneak")], metres=20),
    "disengage": lambda: staged([{"do": "disengage"}], odo=SWORD),
    "static manoeuvre": lambda: staged([{"do": "manoeuvre", "difficulty": "hard"}]),
    "moving manoeuvre": lambda: staged([{"do": "manoeuvre", "skill": "riding", "moving": True}], rules=imported()),
    "first aid": lambda: staged([suffers(bleeding=4), at_odo("first_aid")]),
}

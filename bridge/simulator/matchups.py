"""Duels on level ground, to compare sheets and to check the built-in tables."""

from msgspec.structs import replace

from bridge.simulator.forecast import Forecast
from bridge.simulator.running import simulate
from rules_core import Encounter, Fighter, Place, Rulebook
from rules_core.book.gear import CATEGORY_OF
from rules_core.state.sheet import Sheet, Skill

WEAPON_SKILL = Skill(12, 80)
AWARENESS = Skill(10, 50)
APART = 12  # metres between presets: time for one shot


def duel(first: Sheet, second: Sheet, metres: float = 1.5) -> Encounter:
    """Face to face. Each fighter's id is also its side: "first" and "second"."""
    places = {"first": (first, Place(0, 0, 0)), "second": (second, Place(0, metres, 180))}
    return Encounter.of(Fighter.of(key, key, sheet, place) for key, (sheet, place) in places.items())


def swordsmen() -> Encounter:
    """Two alike, in mail, at OB 80."""
    sheet = Sheet(armour=15, db=10, weapon="arming_sword", skills={"long_blades": WEAPON_SKILL})
    return duel(sheet, sheet)


def at_equal_skill(sheet: Sheet) -> Sheet:
    """Level a fighter with the others.

    Only its gear tells it from another: body and awareness are the same for all, and each fighting skill it has.
    """
    fighting = [name for name in sheet.skills if name in CATEGORY_OF or "_and_" in name]
    skills = sheet.skills | dict.fromkeys(fighting, WEAPON_SKILL) | {"awareness": AWARENESS}
    return replace(sheet, hits=85, quickness=3, strength=4, height=1.75, notable=True, skills=skills)


def footmen(rulebook: Rulebook) -> list[str]:
    """Riders too, without their horses."""
    return [key for key, preset in rulebook.presets.items() if not preset.beast]


def bout_of_presets(rulebook: Rulebook, first: str, second: str, fights: int) -> Forecast:
    one, other = (at_equal_skill(rulebook.presets[key].sheet) for key in (first, second))
    return simulate(rulebook, duel(one, other, APART), fights=fights, workers=1)

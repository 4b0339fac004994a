"""POS-9: the advantage of height."""

from rules_core.book.gear import Weapon
from rules_core.chapters.exchange import Exchange
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.geometry import DIGITS

ON_A_LEVEL = Line("POS-9", "from_above", 0)


def height_line(fight: Fight, found: Exchange, weapon: Weapon, melee: bool) -> Line:
    """A rider has its horse's elevation, so a saddle is not height."""
    above = found.attacker.place.elevation - found.target.place.elevation
    if not above:
        return ON_A_LEVEL
    ruling, above = fight.rulings.position, round(above, DIGITS)
    if above >= (ruling.melee_height if melee else ruling.shot_height):
        return Line("POS-9", "from_above", ruling.from_above if melee else ruling.shot_from_above)
    if melee and -above >= ruling.melee_height and weapon.length < ruling.long_enough:
        return Line("POS-9", "from_below", ruling.from_below)
    return ON_A_LEVEL

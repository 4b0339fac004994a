"""EFF-1: the bonus of a fine or magic weapon or shield."""

from rules_core.book.gear import Shield, Weapon
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter


def weapon_bonus_lines(attacker: Fighter, weapon: Weapon) -> tuple[Line, ...]:
    """A shield's bonus is to its DB alone."""
    counts = weapon.bonus and not isinstance(weapon, Shield)
    return (Line("EFF-1", "weapon_bonus", weapon.bonus, attacker.id),) if counts else ()


def shield_bonus_lines(bearer: Fighter, shield: Shield) -> tuple[Line, ...]:
    own = bearer.sheet.own.get(bearer.kit.shield or "")
    bonus = shield.bonus + (own.bonus if own else 0)
    return (Line("EFF-1", "shield_bonus", bonus, bearer.id),) if bonus else ()

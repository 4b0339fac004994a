"""What a fighter is told to do, and what it does when told nothing."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules_core import Fighter, Rulebook
from rules_core.state.geometry import Point
from rules_core.state.value import Label

Tactic = Literal["close_in", "keep_off", "charge", "grapple", "hold", "subdue", "guard"]
NEUTRAL = "neutral"  # the side of a neutral token
Share = Annotated[int, Meta(ge=0, le=100)]


class Orders(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a fighter is told to fight.

    `parry_share` is a percentage of the OB. With none, the fighter judges.
    A guard stays by its `ward`, a fighter, or else by its `post`, or else where it is.
    Any other goes to its `post` while it perceives no foe. With a `foe`, it goes for that one while it can.
    """

    tactic: Tactic | None = None
    parry_share: Share | None = None
    ward: Label | None = None
    post: Point | None = None
    foe: Label | None = None

    def marks_among(self, me: Fighter, foes: list[Fighter]) -> list[Fighter]:
        """Return those of these foes that it may go for: the one named, or else all but neutrals who let it be."""
        if named := [each for each in foes if each.id == self.foe]:
            return named
        return [each for each in foes if each.side != NEUTRAL or each.id in me.attacked_by]


def usual_tactic(fighter: Fighter, rulebook: Rulebook) -> Tactic:
    """Return the tactic that suits its gear. One that came with a bow, or armed, keeps its tactic without."""
    kit, sheet = fighter.kit, fighter.sheet
    for item in (kit.weapon, sheet.weapon if sheet.weapon in kit.carried else None):
        if item and (weapon := rulebook.weapons.get(item)) and weapon.launcher:
            return "keep_off"
    if not (kit.weapon or kit.off_hand or kit.carried or sheet.weapon or sheet.attack or sheet.attacks):
        return "grapple"
    return "charge" if fighter.mount else "close_in"

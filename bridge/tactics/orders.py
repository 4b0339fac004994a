"""What a fighter is told to do, and what it does when told nothing."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules_core import Fighter, Rulebook
from rules_core.state.geometry import Point
from rules_core.state.value import Label

Tactic = Literal["close_in", "keep_off", "charge", "grapple", "hold", "subdue", "guard"]
Share = Annotated[int, Meta(ge=0, le=100)]


class Orders(Struct, frozen=True):
    """How a fighter is told to fight.

    `parry_share` is a percentage of the OB. With none, a declared parry stands, or else the fighter judges.
    A guard stays by its `ward`, a fighter, or else by its `post`, or else where it is.
    """

    tactic: Tactic | None = None
    parry_share: Share | None = None
    ward: Label | None = None
    post: Point | None = None


def usual_tactic(fighter: Fighter, rulebook: Rulebook) -> Tactic:
    kit = fighter.kit
    if (weapon := rulebook.weapons.get(kit.weapon or "")) and weapon.launcher:
        return "keep_off"
    if not (weapon or kit.off_hand or kit.carried or fighter.sheet.natural_attacks):
        return "grapple"
    return "charge" if fighter.mount else "close_in"

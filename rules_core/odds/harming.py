"""Whether a weapon can harm a foe at all, wherever the two stand and whatever they are doing."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules_core.actions.action import Action
from rules_core.actions.attack import Attack
from rules_core.actions.shoot import Shoot
from rules_core.actions.strike import Strike
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.missiles import missile_skill
from rules_core.chapters.skills import skill
from rules_core.menu import consider
from rules_core.messages import Refused
from rules_core.odds.entry import odds
from rules_core.plans import Blow
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter, Kit
from rules_core.state.geometry import Place

HOPELESS = 0.001  # a chance to hit that is as good as none
ARMS_LENGTH, POINT_BLANK = 1, 3  # metres


class Means(NamedTuple):
    """A way to do harm: a weapon, in melee or as a `missile`; a natural attack; or, with neither, bare hands."""

    item: str | None = None
    natural: str | None = None
    missile: bool = False


def means_of(fighter: Fighter, rulebook: Rulebook) -> Iterator[Means]:
    """Yield its means, the usual one first. Bare hands count if it is trained with them, or has nothing else."""
    kit, sheet = fighter.kit, fighter.sheet
    items = [item for item in dict.fromkeys((kit.weapon, kit.off_hand, *kit.carried)) if item]
    for item in items:
        weapon = rulebook.weapon(item, sheet)
        if not (weapon and weapon.launcher):
            yield Means(item)
        if weapon and (weapon.launcher or missile_skill(weapon) in sheet.skills):
            yield Means(item, missile=True)
    yield from (Means(natural=name) for name in sheet.natural_attacks)
    if not (items or sheet.natural_attacks) or skill(fighter, "strike").ranks:
        yield Means()


def why_futile(fighter: Fighter, means: Means, foe: Fighter, rulebook: Rulebook) -> Refused | str | None:
    """Return why this means cannot harm this foe, or None if it can.

    That is the rules' refusal, or "armour" if no result on its table harms the foe, or "outclassed".
    """
    if means.item and means.item not in rulebook.weapons and means.item not in rulebook.shields:
        return "unknown_weapon"
    action: Action = Attack("one", "other", attack=means.natural)
    if means.missile or means == Means():
        action = (Shoot if means.missile else Strike)("one", "other")
    close = means == Means()
    kit, there = Kit(means.item, shots=fighter.kit.shots), Place(0, POINT_BLANK if means.missile else ARMS_LENGTH, 180)
    one = Fighter("one", "one", sheet=fighter.sheet, kit=kit, close=frozenset(["other"] if close else ()))
    other = replace(Fighter.of("other", "other", foe.sheet, there), close=frozenset(["one"] if close else ()))
    pair = Encounter.of((one, other))
    entry = consider(pair, action, rulebook)
    if entry.refusal:
        return entry.refusal
    blow, chances = entry.plans[-1], odds(pair, entry, rulebook)
    assert isinstance(blow, Blow)
    column = rulebook.tables.attack[blow.table].columns[blow.armour - 1]
    if not any(cell.harms or cell.unreadable is not None for cell in column[: blow.cap.value + 1]):
        return "armour"
    return "outclassed" if chances and chances.outcomes["hit"] < HOPELESS else None

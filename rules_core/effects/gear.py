"""Gear that changes hands, falls or breaks."""

from typing import TypeVar

from msgspec.structs import replace

from rules_core.chapters.hands import other_hand_empty
from rules_core.fight import Fight
from rules_core.state.encounter import Dropped
from rules_core.state.fighter import Fighter, Hand
from rules_core.state.geometry import Point

T = TypeVar("T")

SLOTS = {"main": "weapon", "off": "off_hand", "shield": "shield"}


def item_in(fighter: Fighter, hand: Hand) -> str | None:
    kit = fighter.kit
    return {"main": kit.weapon, "off": kit.off_hand, "shield": kit.shield}.get(hand)


def empty_hand(fight: Fight, fighter: Fighter) -> Hand | None:
    """The hand that would take a weapon."""
    main = fight.weapon(fighter)
    if main is None and "weapon_arm" not in fighter.wounds.useless:
        return "main"
    return "off" if other_hand_empty(fight, fighter) and not (main and main.hands == 2) else None


def put_in(fight: Fight, key: str, hand: Hand, item: str | None) -> None:
    """Fills or empties a hand. Once it holds something new, its parry follows suit."""
    kit = replace(fight[key].kit, **{SLOTS[hand]: item})
    fight.change(key, kit=replace(kit, shield_on="arm", guige_broken=False) if hand == "shield" else kit)
    if item and hand == "main":
        fight.change_stance(key, skill=None)


def let_fall(fight: Fight, key: str, hand: Hand, at: Point | None = None) -> str | None:
    """What that hand held, if anything, is now on the ground: at the fighter's feet unless told where."""
    fighter = fight[key]
    if item := item_in(fighter, hand):
        shield, hidden_with = hand == "shield", key if "hidden" in fighter.conditions else None
        guige_broken = shield and fighter.kit.guige_broken
        fight.ground += (Dropped(item, at or fighter.place.point, shield, guige_broken, hidden_with, key),)
        put_in(fight, key, hand, None)
    return item


def shatter(fight: Fight, key: str, hand: Hand, rule: str) -> None:
    if item := item_in(fight[key], hand):
        put_in(fight, key, hand, None)
        fight.tell(rule, "item_breaks", who=key, item=item)


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Less one of them."""
    index = items.index(item) if item in items else len(items)
    return items[:index] + items[index + 1 :]

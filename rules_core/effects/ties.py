"""Grips, close range and mounts: each names two fighters, and is written on both."""

from msgspec.structs import replace

from rules_core.chapters.awareness import perceives
from rules_core.chapters.position import engaged_foes
from rules_core.fight import Fight
from rules_core.state.fighter import Grip


def keep_in_sight(fight: Fight, key: str) -> None:
    """AWR-1: notes whom it perceives within reach. Call it before whatever would make it lose sight of them."""
    fighter = fight[key]
    seen = frozenset([foe.id for foe in engaged_foes(fight, fighter) if perceives(fight, fighter, foe)])
    if seen != fighter.watching:
        fight.change(key, watching=seen)


def close_in(fight: Fight, key: str, foe: str) -> None:
    fight.change(key, close=fight[key].close | {foe})
    fight.change(foe, close=fight[foe].close | {key})


def separate(fight: Fight, key: str, foe: str) -> None:
    """Back to melee range, out of any grip on each other."""
    for one, other in ((key, foe), (foe, key)):
        if fight[one].grips(fight[other]):
            let_go(fight, one)
        fight.change(one, close=fight[one].close - {other})


def take_grip(fight: Fight, key: str, grip: Grip) -> None:
    if (held := fight[key].grip) and held.foe != grip.foe:
        let_go(fight, key)
    close_in(fight, key, grip.foe)
    fight.change(key, grip=grip)
    fight.change(grip.foe, gripped_by=fight[grip.foe].gripped_by | {key: replace(grip, foe=key)})


def let_go(fight: Fight, key: str) -> None:
    if grip := fight[key].grip:
        keep_in_sight(fight, key)
        keep_in_sight(fight, grip.foe)
        others = {holder: held for holder, held in fight[grip.foe].gripped_by.items() if holder != key}
        fight.change(key, grip=None)
        fight.change(grip.foe, gripped_by=others)


def break_away(fight: Fight, key: str) -> None:
    """Out of every grip, and of close range with everybody."""
    for foe in sorted(fight[key].close):
        separate(fight, key, foe)


def seat(fight: Fight, key: str, horse: str) -> None:
    unseat(fight, key)
    if other := fight[horse].rider:
        unseat(fight, other)
    rider, place = fight[key], fight[horse].place
    fight.change(horse, rider=key)
    fight.change(
        key, mount=horse, place=replace(place, size=rider.place.size), conditions=rider.conditions - {"prone", "downed"}
    )


def unseat(fight: Fight, key: str) -> None:
    if horse := fight[key].mount:
        fight.change(horse, rider=None)
        fight.change(key, mount=None)

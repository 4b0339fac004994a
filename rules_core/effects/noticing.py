"""AWR-5 to AWR-7: movers are seen, sneakers are found out, and sleepers wake."""

from collections.abc import Sequence

from rules_core.chapters.awareness import RADIUS, lookout
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.speed import length_of
from rules_core.chapters.watching import crosses_plain_view, first_sighting, in_plain_view
from rules_core.effects.rolling import roll
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import DIGITS, Place


def watch_move(fight: Fight, key: str, places: Sequence[Place]) -> None:
    """The fighter goes this way: it may cross somebody's plain view, or be followed by eye."""
    mover = fight[key]
    for watcher in sorted(mover.hidden_from & fight.fighters.keys()):
        if crosses_plain_view(fight, fight[watcher], mover, places):
            see_plainly(fight, key, watcher)
    if not fight.round:
        return
    mover, legs = fight[key], fight[mover.mount or key]
    seen_by, gone = dict(mover.turn.seen_by), length_of([*legs.turn.path, places[0]])
    for foe in fight.fighters.values():
        if foe.side != mover.side and foe.id not in seen_by and not foe.senseless:
            metres = first_sighting(fight, foe, mover, places)
            if metres is not None:
                seen_by[foe.id] = round(gone + metres, DIGITS)
    fight.change_turn(key, seen_by=seen_by)


def find_out(fight: Fight, key: str, watcher: str) -> None:
    sneaker = fight[key]
    fight.change(key, hidden_from=sneaker.hidden_from - {watcher}, hid_from_afar=sneaker.hid_from_afar - {watcher})


def see_plainly(fight: Fight, key: str, watcher: str) -> None:
    find_out(fight, key, watcher)
    fight.tell("AWR-6", "in_plain_view", secret=True, who=key, foe=watcher)


def try_hiding_places(fight: Fight) -> None:
    """AWR-6, after any action: hiding ends in plain view, and a roll made from afar is made again nearby."""
    for key in exposed_sneakers(fight):
        for other in sorted(fight[key].hidden_from & fight.fighters.keys()):
            sneaker, watcher = fight[key], fight[other]
            if in_plain_view(fight, watcher, sneaker):
                see_plainly(fight, key, other)
            elif other in sneaker.hid_from_afar and not watcher.out and watcher.place.distance(sneaker.place) <= RADIUS:
                if roll(fight, lookout(fight, watcher, sneaker)) >= fight.rulings.awareness.notices:
                    find_out(fight, key, other)
                    fight.tell("AWR-6", "noticed", secret=True, who=key, foe=other)
                else:
                    fight.change(key, hid_from_afar=sneaker.hid_from_afar - {other})
                    fight.tell("AWR-6", "unnoticed", secret=True, who=key, foe=other)


def exposed_sneakers(fight: Fight) -> list[str]:
    """Return those who hide and for whom this action may have changed something."""
    if fight.scene is not fight.before.scene:
        return [key for key, fighter in fight.fighters.items() if fighter.hidden_from]
    if len(fight.touched) == len(fight.fighters) and not any(each.hidden_from for each in fight.fighters.values()):
        return []  # rather than look round each of them
    found = set()
    for key in fight.touched:
        now, was = fight.fighters.get(key), fight.before.fighters.get(key)
        if now and now.hidden_from:
            found.add(key)
        if now and was and (now.place is not was.place or now.conditions is not was.conditions):
            radius = max(RADIUS, *fight.rulings.sight.plain_view.values())
            found.update([other.id for other in fight.near(now.place, radius) if key in other.hidden_from])
    return sorted(found)


def silenced(fighter: Fighter) -> bool:
    return bool(fighter.gripped_by) and any(grip.silencing for grip in fighter.gripped_by.values())


def make_noise(fight: Fight, found: Exchange) -> None:
    """AWR-7: an attack is heard from where its target stands, unless one of the two is kept silent (GRP-9)."""
    attacker, target, place = fight[found.attacker.id], fight[found.target.id], found.target.place
    if silenced(target) and not target.turn.acted and target.attacked_by.keys() <= {attacker.id}:
        fight.change_turn(target.id, noises=())  # the grab and the hold that stifles it are one deed
    elif not (place in target.turn.noises or silenced(attacker) or silenced(target) or silenced(found.target)):
        fight.change_turn(target.id, noises=(*target.turn.noises, place))


def wake_sleepers(fight: Fight) -> None:
    """AWR-7, at the round's end."""
    sleepers = [fighter for fighter in fight.fighters.values() if "asleep" in fighter.conditions]
    noises = [place for fighter in fight.fighters.values() for place in fighter.turn.noises] if sleepers else []
    for sleeper in sleepers:
        if not sleeper.defeated and any(
            sleeper.place.distance(each) <= fight.rulings.awareness.earshot for each in noises
        ):
            fight.change(sleeper.id, conditions=sleeper.conditions - {"asleep"})
            fight.tell("AWR-7", "woken", who=sleeper.id)

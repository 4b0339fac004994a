"""The overlay of a selected fighter: its ground, its foes, and the shield walls around it."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.protocol.shapes import MapLabel, MapLine, MapRing, Shape
from bridge.text import Speaker
from bridge.views.overlay.figures import fan, label_over, reach_of, rim_to_rim, towards
from bridge.views.overlay.shooting import shooting
from bridge.visibility.in_view import FightInView
from rules_core import Fighter
from rules_core.chapters.awareness import RADIUS, held_front
from rules_core.chapters.mounted import carrier, charging_gait
from rules_core.chapters.openings import openings
from rules_core.chapters.position import threatens
from rules_core.chapters.shields import in_wall, wall_mates
from rules_core.chapters.speed import run_up_needed
from rules_core.chapters.stride import metres_left

MOST_FOES = 6  # that are labelled, besides the target and those at close range
WALLS_WITHIN = 60  # metres
RUN_UP_SWEEP = 24  # degrees


def overlay(fight: FightInView, voice: Speaker, target: str | None) -> list[Shape]:
    """Out of a fight, nothing is drawn until a token is targeted."""
    fighter = fight.character
    foe = fight[target] if target and target not in (fighter.id, fighter.mount) and fight.sees(target) else None
    if fighter.out or not (fight.round or foe):
        return []
    aim = fighter.place.bearing(foe.place.point) if foe else fighter.place.facing
    return [
        *arcs(fight, fighter),
        *shield_walls(fight, fighter),
        *(shape for each in nearest_foes(fight, fighter, foe) for shape in standing(fight, voice, fighter, each)),
        *shooting(fight, voice, fighter, foe, aim),
        *run_up(fight, voice, fighter, aim),
        *ground_left(fight, voice, fighter),
    ]


def arcs(fight: FightInView, fighter: Fighter) -> Iterator[Shape]:
    """POS-1: its reach, whole in front, dashed on the flanks and dotted behind.

    POS-7: while a melee holds its front, the arcs stay with that, however the token turns.
    """
    place, ruling, reach = fighter.place, fight.rulings.position, reach_of(fight, fighter)
    if front := held_front(fight, fighter):
        place = place.at(place.point, front.facing)
    flank = (ruling.front + ruling.flank) / 2
    yield replace(fan(place, place.facing, reach, 2 * ruling.front), depth=round(max(0, reach - place.size / 2), 2))
    for side in (flank, -flank):
        yield replace(fan(place, place.facing + side, reach, ruling.flank - ruling.front), stroke="dashed")
    yield replace(fan(place, place.facing + 180, reach, 360 - 2 * ruling.flank), stroke="dotted")
    for angle in (ruling.front, ruling.flank, -ruling.flank, -ruling.front):
        yield MapLine(tuple(towards(place, place.facing + angle, reach * share) for share in (0.8, 1)), tone="quiet")


def ground_left(fight: FightInView, voice: Speaker, fighter: Fighter) -> Iterator[Shape]:
    """MOV-1: how far it can still go over open ground. The words stay by the token: the ring is often out of view."""
    if not fight.round or fighter.helpless or fighter.in_grip or carrier(fight, fighter).helpless:
        return
    if metres := metres_left(fight, fighter):
        yield MapRing(fighter.place.point, metres, tone="quiet", stroke="dotted")
    text = voice.say("overlay.ground_left", metres=round(metres, 1))
    yield MapLabel(towards(fighter.place, 180, reach_of(fight, fighter)), text, "below", tone="quiet")


def run_up(fight: FightInView, voice: Speaker, rider: Fighter, aim: float) -> Iterator[Shape]:
    """MOV-2: how far it must still ride for a charge to count at each gait."""
    weapon = fight.weapon(rider)
    if not rider.mount or not weapon or weapon.launcher:
        return
    charges = fight.rulings.mounted.charge
    if (earned := charging_gait(fight, rider)) in charges:
        yield label_over(fight, rider, voice.say("overlay.charging", gait=earned), "good")
    for gait in charges:
        if metres := run_up_needed(fight, rider, gait):
            yield replace(fan(rider.place, aim, metres, RUN_UP_SWEEP), stroke="dashed")
            text = voice.say("overlay.run_up", gait=gait, metres=round(metres, 1))
            yield MapLabel(towards(rider.place, aim + RUN_UP_SWEEP / 2, metres), text, tone="quiet")


def nearest_foes(fight: FightInView, fighter: Fighter, target: Fighter | None) -> list[Fighter]:
    foes = [each for each in fight.near(fighter.place, RADIUS) if threatens(each, fighter)]
    foes.sort(key=lambda each: (fighter.place.distance(each.place), each.id))
    tied = {*fighter.close, *fighter.gripped_by, *([fighter.grip.foe] if fighter.grip else [])}
    chosen = [*([target.id] if target else []), *sorted(tied), *(each.id for each in foes[:MOST_FOES])]
    return [fight[key] for key in dict.fromkeys(chosen) if fight.sees(key)]


def standing(fight: FightInView, voice: Speaker, fighter: Fighter, foe: Fighter) -> Iterator[Shape]:
    """How it stands with a foe: grips, close range, and the first of the openings that it holds."""
    between = rim_to_rim(fighter.place, foe.place)
    gripped = foe.id in fighter.gripped_by
    if gripped or fighter.grips(foe):
        yield MapLine(between, tone="bad" if gripped else "good", stroke="thick", tokens=(foe.id,))
        yield label_over(fight, foe, voice.say("overlay.grips_you" if gripped else "panel.opening.grip"), "plain")
    elif foe.id in fighter.close:
        yield MapLine(between, tone="warning", tokens=(foe.id,))
        yield label_over(fight, foe, voice.say("panel.range.close"), "warning")
    held = [each for each in openings(fight, fighter, foe) if each != "grip"] if foe.side != fighter.side else []
    if held:
        yield label_over(fight, foe, voice.say("overlay.opening", opening=held[0]), "good")


def shield_walls(fight: FightInView, fighter: Fighter) -> Iterator[Shape]:
    """SHD-5: a line along the shields of each two neighbours in a wall."""
    formed = (each for each in fight.near(fighter.place, WALLS_WITHIN) if each.stance.formation != "none")
    members = {each.id: each for each in formed if in_wall(fight, each)}
    for key, member in sorted(members.items()):
        for mate in wall_mates(fight, member):
            if mate.id in members and key < mate.id:
                shields = tuple(towards(each.place, each.place.facing, each.place.size / 2) for each in (member, mate))
                friendly = member.side == fighter.side
                yield MapLine(shields, tone="plain" if friendly else "warning", stroke="thick", tokens=(key, mate.id))

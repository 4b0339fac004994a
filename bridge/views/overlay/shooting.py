"""The overlay of a shooter: its range bands, an axe's zones, and the line of fire."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.protocol.shapes import MapLabel, MapLine, Shape
from bridge.text import Speaker
from bridge.views.overlay.figures import fan, label_over, mark_on, rim_to_rim, towards
from bridge.visibility.in_view import FightInView
from rules_core import Fighter
from rules_core.book.gear import Weapon
from rules_core.chapters.line_of_fire import obstruction
from rules_core.chapters.missiles import AXE_ZONE, missile_skill, ranges, tumbles
from rules_core.chapters.position import engaged_foes
from rules_core.chapters.walls import blocks_shot

SWEEP = 50  # degrees: whole rings would cover the map


def shooting(fight: FightInView, voice: Speaker, shooter: Fighter, foe: Fighter | None, aim: float) -> Iterator[Shape]:
    """A weapon that can also be thrown is not taken for a missile while its bearer is in a melee."""
    weapon = fight.weapon(shooter)
    if not weapon or not missile_skill(weapon) or (not weapon.launcher and engaged_foes(fight, shooter)):
        return
    if foe:
        yield from line_of_fire(fight, voice, shooter, foe, weapon)
    place = shooter.place
    for band in ranges(fight, weapon):
        yield replace(fan(place, aim, band.upto, SWEEP), tone="quiet")
        text = voice.say("overlay.band", value=band.modifier, metres=round(band.upto, 1))
        yield MapLabel(towards(place, aim - SWEEP / 2, band.upto), text, tone="quiet")
    for centre in fight.rulings.missiles.axe_zones if tumbles(fight, weapon) else ():
        yield replace(fan(place, aim, centre + AXE_ZONE / 2, SWEEP), depth=AXE_ZONE, tone="good", stroke="dashed")
        yield MapLabel(towards(place, aim + SWEEP / 2, centre), voice.say("overlay.axe_zone"), tone="good")


def line_of_fire(fight: FightInView, voice: Speaker, shooter: Fighter, foe: Fighter, weapon: Weapon) -> Iterator[Shape]:
    """MIS-7: whole when it is clear, dashed when others are in the way, and dotted when there is no shot."""
    line = MapLine(rim_to_rim(shooter.place, foe.place), tone="good", tokens=(foe.id,))
    too_far = shooter.place.distance(foe.place) > ranges(fight, weapon)[-1].upto
    if too_far or blocks_shot(fight, shooter.place, foe.place):
        yield replace(line, tone="bad", stroke="dotted")
        yield label_over(fight, foe, voice.say("overlay.out_of_range" if too_far else "overlay.no_line"), "bad")
        return
    cost, at_risk = obstruction(fight, shooter, foe, weapon)
    yield replace(line, tone="warning", stroke="dashed") if cost.value else line
    yield from (mark_on(each, "warning") for each in at_risk)
    if cost.value:
        label = label_over(fight, foe, f"{voice.line(cost)} {voice.signed(cost.value)}", "warning")
        yield replace(label, tokens=(foe.id, *(each.id for each in at_risk)))

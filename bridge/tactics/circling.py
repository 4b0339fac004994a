"""Where a horse archer rides: by a place to shoot from, behind the foe's shield if it can, and on to safety."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple, cast

from bridge.tactics import moving
from bridge.tactics.draft import TurnDraft
from bridge.tactics.foes import is_shooter, reach_of
from bridge.tactics.ways import Way, length
from rules_core import Fighter
from rules_core.book.gear import Weapon
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.horses import top_gait
from rules_core.chapters.missiles import ranges
from rules_core.chapters.openings import has_initiative
from rules_core.chapters.position import arc_of
from rules_core.chapters.rides import put_at
from rules_core.chapters.shields import shield_lines
from rules_core.chapters.speed import faster, gait_covers, speed_over
from rules_core.chapters.stride import metres_left
from rules_core.chapters.walls import blocks_shot
from rules_core.ledger import total_of
from rules_core.state.fighter import Gait
from rules_core.state.geometry import Place, Point, nearest_point

AROUND = (30, 70, 110)  # degrees round its foe, from where it is: always the same way, so that it circles
VEER = 25  # and further, as it rides off
MOST_PURSUERS = 2
WIDE_OF = 6  # metres by which it would pass a foe
LEEWAY = 1.5  # metres, for wherever a grid puts it
STRUCK = 100  # the OB that it would give not to be struck
OTHER_QUARRY = 0.3  # the chance that a foe comes for it, when a friend is nearer
EFFORT = 0.03  # OB a metre: it does not ride for nothing


class Peril(NamedTuple):
    """A foe who may come up with the archer: from within `dash` of it with one move, if it has one left in this round
    or is first in the next, and from twice as far with both. `rival` is how far it is from the nearest other quarry.
    """

    place: Place
    dash: float
    yet_to_move: bool
    rival: float

    def chance(self, way: Way) -> float:
        """Return the chance that it gets a blow at one who rides this way."""
        place, left = self.place, self.place.distance_to(way[-1])
        passes = min(place.distance_to(nearest_point(*leg, place.point)) for leg in pairwise(way))
        if left < WIDE_OF or passes < min(place.distance_to(way[0]) - 0.1, WIDE_OF):
            return 1
        chance = ((left <= self.dash) + (self.yet_to_move and left <= 2 * self.dash)) / 2
        return chance * (OTHER_QUARRY if self.rival < left else 1)


def peril(draft: TurnDraft, foe: Fighter) -> Peril:
    picture, me, ruling = draft.picture, draft.me, draft.picture.rulings.movement
    dash = ruling.step + ruling.move * ruling.sprint
    if foe.mount:
        dash = gait_covers(picture, top_gait(picture, picture[foe.mount]))
    if foe.stunned or dash >= gait_covers(picture, "canter"):  # from a sound horse, no distance is safe
        return Peril(foe.place, 0, False, 0)
    rival = min((each.place.distance(foe.place) for each in draft.friends()), default=math.inf)
    return Peril(foe.place, dash + reach_of(picture, foe, me), has_initiative(me, foe), rival)


def rides(draft: TurnDraft, foe: Fighter, easy: float, dash: float) -> Iterator[Way]:
    """Yield ways of three points: where it is, where it shoots, and where it ends."""
    start, centre = draft.me.place.point, foe.place
    bearing, now = centre.bearing(start), centre.distance_to(start)
    past_trot = gait_covers(draft.picture, "trot") + LEEWAY
    ring = [(turn, centre.towards(bearing + turn, easy - LEEWAY)) for turn in AROUND]
    for turn, spot in ((0, start), *ring):
        vantage = moving.on_grid(draft, spot) if spot != start else start
        yield start, vantage, vantage
        out, onward = centre.distance_to(vantage), bearing + turn + VEER
        to_canter = out + past_trot - math.dist(start, vantage)  # the trot spoils the aim (MIS-4)
        for metres in (to_canter, dash + LEEWAY, 2 * dash + LEEWAY) if dash or now < WIDE_OF else ():
            if metres > out:
                yield start, vantage, moving.on_grid(draft, centre.towards(onward, metres))


def circle(draft: TurnDraft, foe: Fighter, weapon: Weapon, easy: float) -> None:
    """Ride the way that gives the best shot for the least peril, if any is better than standing still."""
    picture, me = draft.picture, draft.me
    horse, bands, left = picture[me.mount or ""], ranges(picture, weapon), metres_left(picture, me)
    perils = [peril(draft, each) for each in draft.foes[:MOST_PURSUERS] if not is_shooter(picture, each)]
    watched = not draft.friends() or abs(foe.place.angle(me.place.point)) < 10  # it turns with the archer (POS-5)

    @cache
    def aim_from(spot: Point) -> float:
        metres = foe.place.distance_to(spot)
        modifier = next((band.modifier for band in bands if metres <= band.upto), -metres)
        arc = "front" if watched or foe.mount else arc_of(picture, foe, spot)
        found = Exchange(put_at(me, me.place.at(spot)), foe, arc, True, False)
        hidden = blocks_shot(picture, found.attacker.place, foe.place)
        return modifier - total_of(shield_lines(picture, found, missile=True)) - STRUCK * hidden

    def merit(way: Way) -> float:
        metres = length(way)
        gait = faster(horse, horse.gait, speed_over(picture, horse, metres))
        jolts = picture.rulings.missiles.jolts.get(cast("Gait", gait), 0)
        return aim_from(way[1]) + jolts - EFFORT * metres - STRUCK * sum(each.chance(way) for each in perils)

    ways = rides(draft, foe, easy, max((each.dash for each in perils), default=0))
    for way in sorted((way for way in ways if length(way) < left), key=merit, reverse=True):
        if len(way := tuple(dict.fromkeys(way))) == 1:
            return
        if moving.is_free(draft, way[-1]) and moving.take(draft, way, foe.place.point):
            draft.because("reason.circles", foe)
            return

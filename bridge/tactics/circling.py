"""Where a horse archer rides: in easy range, beyond a footman's sprint, and away from the side that a shield covers."""

from bridge.tactics import moving
from bridge.tactics.draft import Draft
from bridge.tactics.foes import is_shooter, reach_of
from rules_core import Fighter
from rules_core.book.gear import Weapon
from rules_core.chapters.horses import top_gait
from rules_core.chapters.missiles import ranges
from rules_core.chapters.speed import faster, gait_covers, speed_over
from rules_core.chapters.stride import metres_left
from rules_core.chapters.walls import blocks_move, blocks_shot
from rules_core.state.geometry import Point, nearest_point

DIRECTIONS = range(0, 360, 30)
WIDE_OF = 6  # metres, by which it would pass a foe
STRUCK = 70  # OB: what it would give not to be struck before its next turn
CAUGHT = 30  # and not to be come up with
SPREAD = 50  # and to be on the far side of a shield from its friends
NEXT_SHOT = 0.5
ONWARD = 4  # and to keep going the way that its horse is heading


def runs(draft: Draft, foe: Fighter) -> float:
    """Return how far off a foe can start a round, and end it with the archer in reach."""
    picture = draft.picture
    if foe.mount:
        metres = gait_covers(picture, top_gait(picture, picture[foe.mount]))
    else:
        ruling = picture.rulings.movement
        metres = ruling.step + ruling.move * ruling.sprint
    return metres + reach_of(picture, foe, draft.me)


def circle(draft: Draft, foe: Fighter, weapon: Weapon, easy: float) -> None:
    """Stand, walk or canter, whichever leaves it best placed. The trot spoils the aim (MIS-4)."""
    picture, me = draft.picture, draft.me
    horse, place, bands = picture[me.mount or ""], me.place, ranges(picture, weapon)
    pursuers = [(each.place, runs(draft, each)) for each in draft.foes if not is_shooter(picture, each)]
    others = [foe.place.bearing(each.place.point) for each in draft.friends()] if picture.shield(foe) else []
    last = horse.turn.travel.approach
    heading = last[-1].bearing(place.point) if last else place.facing

    def for_range(point: Point) -> float:
        metres = foe.place.distance_to(point)
        return next((min(0, band.modifier) for band in bands if metres <= band.upto), -100) - abs(metres - easy) / 20

    def merit(end: Point) -> float:
        metres = place.distance_to(end)
        gait = faster(horse, horse.gait, speed_over(picture, horse, metres))
        score = picture.rulings.missiles.jolts.get(gait, 0) - 2 * bool(metres)  # type: ignore[call-overload]
        score += for_range(nearest_point(place.point, end, foe.place.point)) + for_range(end) * NEXT_SHOT
        for each, run in pursuers:
            left = each.distance_to(end)
            score -= (
                CAUGHT * (left <= run) + STRUCK * (left <= run / 2) if run < 2 * easy else STRUCK * (left < WIDE_OF)
            )
            passes = each.distance_to(nearest_point(place.point, end, each.point))
            score -= STRUCK * (passes < min(left, each.distance(place) - 0.1, WIDE_OF))
        apart = [abs((foe.place.bearing(end) - other + 180) % 360 - 180) for other in others]
        score += SPREAD * min(120, *apart) / 120 if apart else 0
        score -= ONWARD * abs((place.bearing(end) - heading + 180) % 360 - 180) / 90 if metres else 0
        return float(score - STRUCK * blocks_shot(picture, place.at(end), foe.place))

    strides = (
        gait_covers(picture, "walk") - 1.5,
        gait_covers(picture, "trot") + 1.5,
        gait_covers(picture, "canter") - 5,
    )
    ends = [
        moving.on_grid(draft, place.towards(place.bearing(foe.place.point) + turn, metres))
        for metres in strides
        if metres <= metres_left(picture, me)
        for turn in DIRECTIONS
    ]
    for end in sorted((place.point, *ends), key=merit, reverse=True):
        if end == place.point:
            return
        if blocks_move(picture.scene, place, end) or not moving.is_free(draft, end):
            continue
        if moving.take(draft, (place.point, end), foe.place.point):
            draft.merely("reason.circles", foe)
            return

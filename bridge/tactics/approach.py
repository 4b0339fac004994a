"""Coming to blows on foot: where to stand, when to sprint, and when to let the foe come."""

import math

from bridge.tactics import moving
from bridge.tactics.draft import TurnDraft
from bridge.tactics.foes import (
    is_occupied,
    is_shooter,
    outruns,
    reach_of,
    striking_distance,
    will_charge,
)
from bridge.tactics.ways import Way, length, way_nearby
from rules_core import Fighter
from rules_core.actions.charge import Charge
from rules_core.actions.stance import TakeStance
from rules_core.chapters.charges import is_braced
from rules_core.chapters.exchange import Exchange, arc_line
from rules_core.chapters.hands import armed
from rules_core.chapters.position import arc_of, engaged, reaches
from rules_core.chapters.rides import put_at
from rules_core.chapters.rounds import MELEE
from rules_core.chapters.shields import covered_flank_line, in_wall, shield_lines
from rules_core.chapters.speed import legs_of
from rules_core.chapters.stride import activity_for, going, metres_left
from rules_core.chapters.walls import blocks_move
from rules_core.ledger import total_of
from rules_core.state.geometry import Point

AROUND = (0, 45, -45, 90, -90, 135, -135, 180)  # degrees from the side that it comes from
SLACK = 0.3  # metres inside its reach
WORTH_A_MOVE = 12  # OB
LIGHT_PARRY = 25  # no more than this is worth giving up for a sprint


def side_bonus(draft: TurnDraft, foe: Fighter, spot: Point) -> int:
    """Return what a blow from this spot gains on a foe who cannot turn: its arc, less any shield on that side."""
    picture = draft.picture
    found = Exchange(put_at(draft.me, draft.me.place.at(spot)), foe, arc_of(picture, foe, spot), True, False)
    gain = arc_line(found).value + covered_flank_line(picture, found).value
    return gain - total_of(shield_lines(picture, found, missile=False))


def cost_of(draft: TurnDraft, metres: float) -> int:
    legs = legs_of(draft.picture, draft.me)
    return activity_for(draft.picture, legs, metres * going(draft.picture, legs))


def stations(draft: TurnDraft, foe: Fighter, way: Way, flanking: bool) -> list[tuple[float, Way]]:
    """Return the ways to the free spots round a foe, each with what it adds to the blow, the best first."""
    gap = reach_of(draft.picture, draft.me, foe) - SLACK
    bearing = foe.place.bearing(way[-2])
    spots = [foe.place.towards(bearing + turn, gap) for turn in AROUND]
    if draft.picture.scene.grid:
        spots += [foe.place.towards(bearing + turn, gap - 0.5) for turn in AROUND]
    found = []
    for spot in moving.free_among(draft, list(dict.fromkeys(moving.on_grid(draft, spot) for spot in spots))):
        metres = length((*way[:-1], spot))
        if (cost := cost_of(draft, metres)) <= draft.me.activity - MELEE.least:
            gain = side_bonus(draft, foe, spot) if flanking else 0
            found.append((gain - cost - metres / 100, (*way[:-1], spot)))
    return sorted(found, key=lambda each: -each[0])


def is_sent_past_others(draft: TurnDraft, foe: Fighter) -> bool:
    """Whether its orders name this foe and it has yet to get there, whatever free attacks that draws."""
    return foe.id == draft.orders.foe and not engaged(draft.picture, draft.me, foe)


def take_station(draft: TurnDraft, foe: Fighter, way: Way, flanking: bool, better_than: float = -math.inf) -> bool:
    """Move to the best free spot from which it can still strike, and draw no free attack."""
    picture, me = draft.picture, draft.me
    for gain, straight in stations(draft, foe, way, flanking):
        if gain <= better_than:
            break
        spot = straight[-1]
        if not reaches(picture, put_at(me, me.place.at(spot)), foe):
            continue
        route = moving.past_foes(draft, straight)
        if cost_of(draft, length(route)) > me.activity - MELEE.least:
            continue
        if moving.take(draft, route, foe.place.point, warily=not is_sent_past_others(draft, foe)):
            if flanking and (arc := arc_of(picture, foe, spot)) != "front":
                return draft.because("reason.takes_rear" if arc == "rear" else "reason.takes_flank", foe)
            return draft.merely("reason.advances", foe)
    return False


def work_round(draft: TurnDraft, foe: Fighter) -> None:
    """Go round a foe that it already reaches, if that foe cannot turn and the new side is worth the steps."""
    me = draft.me
    stays = me.close or me.mount or draft.tactic == "hold" or me.stance.formation != "none"
    if not stays and is_occupied(draft, foe) and moving.may_move(draft):
        here = side_bonus(draft, foe, me.place.point)
        take_station(draft, foe, (me.place.point, foe.place.point), True, here + WORTH_A_MOVE)


def sprint_at(draft: TurnDraft, foe: Fighter) -> bool:
    """Charge on foot, which also costs less than running there."""
    picture, me = draft.picture, draft.me
    if me.place.distance(foe.place) < picture.rulings.movement.run_up.get("sprint", 0):
        return False
    wary = me.stance.parry > LIGHT_PARRY or draft.orders.parry_share or is_braced(picture, foe, me)
    if wary and draft.tactic != "charge":
        return False
    return draft.end_with(Charge(by=me.id, target=foe.id)) and draft.because("reason.sprints_at", foe)


def come_within_reach(draft: TurnDraft, foe: Fighter) -> bool:
    """Move to strike this foe in this very turn."""
    picture, me = draft.picture, draft.me
    if me.activity < MELEE.least or not moving.may_move(draft, again=not me.mount):
        return False
    if me.place.distance(foe.place) > striking_distance(picture, me, foe):
        return False
    if draft.tactic == "hold" and not engaged(picture, me, foe):
        return False
    if in_wall(picture, me) and not engaged(picture, me, foe) and will_charge(draft, foe):
        return False
    if not (way := way_nearby(picture.scene, me.place, foe.place.point)):
        return False
    if not engaged(picture, me, foe):
        moving.step_out(draft)
    return take_station(draft, foe, way, is_occupied(draft, foe))


def advance(draft: TurnDraft, foe: Fighter) -> bool:
    """Go towards a foe that it cannot strike in this turn."""
    picture, me = draft.picture, draft.me
    tied_up = draft.foes_at_hand() and not is_sent_past_others(draft, foe)
    if draft.tactic == "hold" or outruns(picture, foe, me) or tied_up or not moving.may_move(draft):
        return False
    if not (me.mount or me.sheet.beast) and will_charge(draft, foe):
        return False
    distance, beside = me.place.distance(foe.place), reach_of(picture, me, foe) - SLACK
    open_ground = not blocks_move(picture.scene, me.place, foe.place.point)
    if is_shooter(picture, foe):
        if distance - beside > metres_left(picture, me) and not (me.mount or me.sheet.horse):
            draft.begin_with(TakeStance(by=me.id, pace="sprint"))
            draft.merely("reason.faces", foe)
        return moving.go_to(draft, foe.place.point, foe.place.point, beside) and draft.because("reason.rushes", foe)
    # To run up to a foe with no time left for a blow is to give it the first one.
    short = striking_distance(picture, me, foe) - 2 * SLACK - 1
    dangerous = (armed(picture, foe) or foe.sheet.beast) and not (foe.stunned or foe.mount or draft.friends_on(foe))
    wary = open_ground and dangerous and not me.mount and me.activity >= 100 and distance > short + 1
    if wary and distance - short < metres_left(picture, me):
        return moving.go_to(draft, foe.place.point, foe.place.point, short) and draft.because("reason.stops_short", foe)
    if not moving.go_to(draft, foe.place.point, foe.place.point, beside):
        return False
    return draft.because("reason.advances" if open_ground else "reason.goes_round", foe)

"""Whom a fighter goes for, and what it makes of each foe."""

from bridge.tactics.draft import TurnDraft
from bridge.tactics.worth import usual_swing
from rules_core import Fighter
from rules_core.chapters.position import arc_of, engaged, weapon_length, within
from rules_core.chapters.speed import ground_speed
from rules_core.chapters.stride import whole_round
from rules_core.fight import Fight
from rules_core.state.fighter import GAITS
from rules_core.state.geometry import Point

CONSIDERED = 3  # of the nearest foes
LEASH = 6.0  # metres: how far a guard goes from its ward or post
OPEN_SIDE = 35  # OB: what it hopes for from getting round a foe
STEADFAST = 1.3  # how much more another foe must be worth than the one that it has named
CROWD = 3  # friends round one foe, who leave no room for more


def quarries(draft: TurnDraft) -> list[Fighter]:
    """Return the few foes that it would go for, the best first. Those at grips, then those in reach, come first."""
    me, picture = draft.me, draft.picture
    foes = draft.orders.marks_among(me, draft.foes)
    if draft.tactic == "guard":
        spot = guarded_spot(draft)
        foes = [
            foe
            for foe in foes
            if foe.place.distance_to(spot) <= LEASH + reach_of(picture, foe, me)
            or (engaged(picture, me, foe) and me.place.distance_to(spot) <= 2 * LEASH)
        ]
    if len(foes) < 2:
        return foes
    tied = [foe for foe in foes if me.grips(foe)] or [
        foe for foe in foes if foe.id in me.close or foe.id in me.gripped_by
    ]
    foes = (tied or [foe for foe in foes[: 2 * CONSIDERED] if engaged(picture, me, foe)] or foes)[:CONSIDERED]
    return sorted(foes, key=lambda foe: -appeal(draft, foe)) if len(foes) > 1 else foes


def appeal(draft: TurnDraft, foe: Fighter) -> float:
    """Return what its next blow at this foe may be worth, less for each metre between them."""
    me, picture = draft.me, draft.picture
    worth = usual_swing(picture, me, foe).worth(OPEN_SIDE * is_occupied(draft, foe)) + 0.02
    worth *= STEADFAST if foe.id == me.stance.foe else 1
    worth *= 0.3 if len(draft.friends_on(foe)) >= CROWD else 1
    return worth / (1 + max(0, me.place.distance(foe.place) - 3) / (40 if me.mount else 8))


def faces_a_friend(draft: TurnDraft, foe: Fighter) -> bool:
    """Whether a foe is turned to one of its friends, more than to itself."""
    if not draft.friends_on(foe):
        return False
    to_me = abs(foe.place.angle(draft.me.place.point)) if engaged(draft.picture, draft.me, foe) else 180
    return any(
        abs(foe.place.angle(each.place.point)) < to_me and arc_of(draft.picture, foe, each.place.point) == "front"
        for each in draft.friends_on(foe)
    )


def is_occupied(draft: TurnDraft, foe: Fighter) -> bool:
    """Whether a foe cannot turn with one who goes round it (POS-5)."""
    return foe.stunned or not foe.on_feet or bool(foe.gripped_by) or faces_a_friend(draft, foe)


def reach_of(picture: Fight, fighter: Fighter, foe: Fighter) -> float:
    return within(picture, fighter, foe, weapon_length(picture, fighter))


def striking_distance(picture: Fight, fighter: Fighter, foe: Fighter) -> float:
    """Return how far off a fighter can start, and still land a blow in the same round."""
    ruling = picture.rulings.movement
    if fighter.mount or fighter.sheet.horse:
        return ruling.horse_most
    return reach_of(picture, fighter, foe) + ruling.step + 0.4 * whole_round(picture, fighter)


def is_shooter(picture: Fight, fighter: Fighter) -> bool:
    weapon = picture.weapon(fighter)
    return weapon is not None and weapon.launcher


def outruns(picture: Fight, foe: Fighter, me: Fighter) -> bool:
    """Whether the foe rides too fast for one on foot to go after it."""
    afoot = not (me.mount or me.sheet.horse)
    return afoot and foe.mount is not None and GAITS.index(picture[foe.mount].gait) > GAITS.index("walk")


def will_charge(draft: TurnDraft, foe: Fighter) -> bool:
    """Whether the foe is a rider who is free to come to it, and has not yet shown that he will stay where he is."""
    picture = draft.picture
    if not foe.mount or is_shooter(picture, foe) or draft.friends_on(foe):
        return False
    return picture.round <= 1 or ground_speed(picture, foe) != "halt"


def guarded_spot(draft: TurnDraft) -> Point:
    ward = draft.picture.fighters.get(draft.orders.ward or "")
    return ward.place.point if ward else draft.orders.post or draft.me.place.point

"""A rider's charge, and the wheel that gives it room."""

from bridge.tactics import moving
from bridge.tactics.draft import TurnDraft
from bridge.tactics.melee import marks
from bridge.tactics.worth import worth_of
from rules_core import Fighter
from rules_core.actions.charge import Charge
from rules_core.actions.posture import Face
from rules_core.chapters.horses import top_gait
from rules_core.chapters.nerve import daunts
from rules_core.chapters.speed import legs_of
from rules_core.chapters.stride import metres_left
from rules_core.chapters.walls import blocks_move

RUN_UP = 30  # metres from its foe, at which it turns to charge
WHEELS = (35, -35, 0, 70, -70)  # degrees round the foe


def can_charge(draft: TurnDraft) -> bool:
    picture, me = draft.picture, draft.me
    return me.mount is not None and top_gait(picture, picture[me.mount]) in picture.rulings.mounted.charge


def wheel(draft: TurnDraft, foe: Fighter) -> bool:
    """Ride out to where the charge will be at its fastest, if it is too near for that."""
    picture, me = draft.picture, draft.me
    speed_pays = metres_left(picture, me) >= 3 * RUN_UP and not daunts(picture, foe, legs_of(picture, me))
    if me.place.distance(foe.place) > RUN_UP * (0.9 if speed_pays else 0.45) or not moving.may_move(draft):
        return False
    for turn in WHEELS:
        spot = moving.on_grid(draft, foe.place.towards(foe.place.bearing(me.place.point) + turn, RUN_UP))
        clear = not blocks_move(picture.scene, me.place.at(spot), foe.place.point) and moving.is_free(draft, spot)
        if clear and moving.take(draft, (me.place.point, spot), foe.place.point):
            return draft.because("reason.wheels", foe)
    return False


def charge(draft: TurnDraft, foe: Fighter) -> bool:
    return draft.attempt(lambda: wheel(draft, foe) and ride_at(draft, foe)) or ride_at(draft, foe)


def ride_at(draft: TurnDraft, foe: Fighter) -> bool:
    """Charge a foe, or its horse if that is the better mark, and turn to face it again."""
    picture, me = draft.picture, draft.me
    beyond = Charge(by=me.id).destination(picture, me, foe, onward=True)
    room = not blocks_move(picture.scene, me.place, beyond)
    charges = [
        (weight * worth_of(picture, ready.plans), action)
        for mark, weight in marks(draft, foe)
        if (ready := draft.prepared(action := Charge(by=me.id, target=mark.id, ride_on=room)))
    ]
    if not charges:
        return False
    _, best = max(charges, key=lambda each: each[0])
    draft.actions += [best, Face(by=me.id, target=foe.id)]
    return draft.because("reason.charges" if best.target == foe.id else "reason.charges_horse", foe)

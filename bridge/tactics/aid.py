"""First aid for a friend, when the fight leaves time for it."""

from bridge.tactics import moving
from bridge.tactics.draft import TurnDraft
from bridge.tactics.foes import is_shooter, striking_distance
from rules_core import Fighter
from rules_core.actions.first_aid import FirstAid
from rules_core.chapters.position import reaches
from rules_core.chapters.skills import bonus

GOES_WITHIN = 13  # metres: near enough to get there and do it in one round
CLEAR_OF = 4  # metres between the patient and any foe
BLEEDS_OUT_IN = 12  # rounds
HOPELESS = 0  # with a bonus under this, it leaves the work to others


def is_failing(friend: Fighter) -> bool:
    """Whether it is down and losing blood, or will be down soon."""
    wounds = friend.wounds
    if wounds.dead or "fled" in friend.conditions or wounds.rounds_of("mortal_wound"):
        return False
    return bool(wounds.rounds_of("fading")) or (wounds.bleeding > 0 and friend.hits <= BLEEDS_OUT_IN * wounds.bleeding)


def bind_wounds(draft: TurnDraft) -> bool:
    """Tend the nearest friend who needs it, if no foe is free to fall on either of them."""
    picture, me = draft.picture, draft.me
    if me.mount or me.sheet.beast or me.activity < 100 or bonus(me, "first_aid") < HOPELESS:
        return False
    patients = [
        each
        for each in picture.near(me.place, GOES_WITHIN)
        if each.side == me.side and each.wounds.effects and each.id != me.id and not (each.sheet.horse or each.mount)
        if me.place.distance(each.place) <= GOES_WITHIN and is_failing(each)
    ]
    if not patients or draft.foes_at_hand():
        return False
    patient = min(patients, key=lambda each: (me.place.distance(each.place), each.id))
    for foe in draft.foes:
        near = foe.place.distance(patient.place)
        free = not (is_shooter(picture, foe) or draft.friends_on(foe))
        if near < CLEAR_OF or (free and near <= striking_distance(picture, foe, me)):
            return False
    if not reaches(picture, me, patient, 0) and not moving.go_to(draft, patient.place.point, patient.place.point, 1.5):
        return False
    draft.end_with(FirstAid(by=me.id, target=patient.id))
    return bool(draft.actions) and draft.because("reason.aids", patient)

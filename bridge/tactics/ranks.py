"""Shields: locking them into a wall, and sheltering behind one."""

from bridge.tactics import moving
from bridge.tactics.draft import TurnDraft
from bridge.tactics.foes import is_occupied, is_shooter, will_charge
from rules_core import Fighter
from rules_core.actions.posture import Face
from rules_core.actions.shield import FormWall, Shelter
from rules_core.chapters.position import reaches
from rules_core.chapters.shields import at_shoulder, fit_for_wall

RALLIES_WITHIN = 12  # metres


def shield_mates(draft: TurnDraft, within: float) -> list[Fighter]:
    """Return the friends around it whose shields could lock with its own, the nearest first."""
    picture, me = draft.picture, draft.me
    if not me.kit.shield or not fit_for_wall(picture, me):
        return []
    around = [each for each in picture.near(me.place, within) if each.side == me.side and each.id != me.id]
    mates = [each for each in around if me.place.distance(each.place) <= within and fit_for_wall(picture, each)]
    return sorted(mates, key=lambda each: (me.place.distance(each.place), each.id))


def line_facing(draft: TurnDraft, foe: Fighter) -> float | None:
    """Return the facing square to the line that it stands in, if that has the foe in front."""
    picture, place = draft.picture, draft.me.place
    for mate in shield_mates(draft, picture.rulings.shield_use.neighbour_within):
        for turn in (90, -90):
            facing = round(place.bearing(mate.place.point) + turn, 1) % 360
            if abs(place.at(place.point, facing).angle(foe.place.point)) <= picture.rulings.position.front:
                return facing
    return None


def lock_shields(draft: TurnDraft, foe: Fighter) -> None:
    """Join the wall if a friend is at its shoulder and it means to stand there, and leave it once none is."""
    me = draft.me
    if not me.kit.shield:
        return
    if me.stance.formation == "none":
        stands = at_shoulder(draft.picture, me) and means_to_stand(draft, foe)
        if stands and draft.begin_with(FormWall(by=me.id, formation="wall")):
            draft.because("reason.locks_shields")
        return
    alone = not shield_mates(draft, draft.picture.rulings.shield_use.neighbour_within)
    if alone and draft.begin_with(FormWall(by=me.id, formation="none")):
        draft.merely("reason.leaves_wall")


def means_to_stand(draft: TurnDraft, foe: Fighter) -> bool:
    if draft.tactic == "hold" or will_charge(draft, foe):
        return True
    return reaches(draft.picture, draft.me, foe) and not is_occupied(draft, foe)


def close_ranks(draft: TurnDraft, foe: Fighter) -> bool:
    """With a charge to wait for, go and stand at a friend's shoulder."""
    picture, me = draft.picture, draft.me
    mates = shield_mates(draft, RALLIES_WITHIN)
    if draft.tactic == "hold" or not (mates and will_charge(draft, foe) and moving.may_move(draft)):
        return False
    if me.place.distance(mates[0].place) <= picture.rulings.shield_use.neighbour_within or draft.foes_at_hand():
        return False
    for mate in mates[:3]:
        place = mate.place
        spots = [moving.on_grid(draft, place.towards(place.facing + turn, place.size)) for turn in (90, -90)]
        for spot in sorted(spots, key=me.place.distance_to):
            if moving.is_free(draft, spot) and moving.take(draft, (me.place.point, spot), foe.place.point):
                draft.begin_with(Face(by=me.id, facing=place.facing))
                draft.because("reason.closes_ranks", mate)
                lock_shields(draft, foe)
                return True
    return False


def shelter(draft: TurnDraft, foe: Fighter) -> bool:
    """Crouch behind its shield from a shooter that it can do nothing about."""
    if not is_shooter(draft.picture, foe) or draft.foes_at_hand():
        return False
    return draft.end_with(Shelter(by=draft.key)) and draft.because("reason.shelters", foe)

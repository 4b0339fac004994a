"""A fighter's facing and stance as a round opens."""

from bridge.tactics import rallying, ranks
from bridge.tactics.draft import TurnDraft
from bridge.tactics.foes import quarries
from bridge.tactics.parrying import parry_against
from bridge.tactics.shooting import missile_in_mind
from rules_core import Fighter
from rules_core.actions.posture import Face
from rules_core.actions.stance import TakeStance, gaits_open
from rules_core.chapters.parry import usual_guard
from rules_core.chapters.position import engaged
from rules_core.state.fighter import Gait
from rules_core.state.geometry import angle_between

NEAR_ENOUGH = 25  # degrees: it does not turn by less
BETWEEN_TWO = 130  # the widest angle between two foes that it can keep in front


def open_round(draft: TurnDraft) -> None:
    foes = quarries(draft) or draft.orders.marks_among(draft.me, draft.foes)
    if not foes:
        look_round(draft)
        return
    foe = foes[0]
    turn_to(draft, foe)
    ranks.lock_shields(draft, foe)
    if stance := stance_against(draft, foe):
        draft.actions.append(stance)
        if stance.split:
            draft.because("reason.splits_parry", foe, parry=stance.parry or 0)
        elif stance.braced:
            draft.because("reason.braces", foe)
        elif stance.parry:
            draft.merely("reason.parries", foe, parry=stance.parry)
        else:
            draft.merely("reason.faces", foe)


def look_round(draft: TurnDraft) -> None:
    """With no foe in sight it names nobody, and turns to where a friend fights. Or, having lost one, it turns about."""
    me = draft.me
    if lost := bool(me.stance.foe and not draft.foes and draft.begin_with(TakeStance(by=me.id, parry=0))):
        draft.merely("reason.looks_round")
    if friend := rallying.friend_in_a_fight(draft):
        spot = rallying.ahead_of(friend)
        if abs(me.place.angle(spot)) > NEAR_ENOUGH and draft.begin_with(
            Face(by=me.id, facing=round(me.place.bearing(spot), 1) % 360)
        ):
            draft.because("reason.looks_to", friend)
    elif lost:
        draft.begin_with(Face(by=me.id, facing=(me.place.facing + 180) % 360))


def turn_to(draft: TurnDraft, foe: Fighter) -> None:
    """Face its foe, or square to its line, or between two foes."""
    picture, me = draft.picture, draft.me
    if me.stunned or me.gripped_by:
        return
    facing = ranks.line_facing(draft, foe) if me.kit.shield else None
    leeway = NEAR_ENOUGH if facing is None else 10
    if facing is None:
        facing = me.place.bearing(foe.place.point)
        other = next((each for each in draft.foes[:2] if each is not foe and engaged(picture, me, each)), None)
        if other and abs(apart := me.place.at(me.place.point, facing).angle(other.place.point)) <= BETWEEN_TWO:
            facing += apart / 2
    if abs(angle_between(me.place.facing, facing)) > leeway:
        draft.begin_with(Face(by=me.id, facing=round(facing, 1) % 360))
        draft.merely("reason.faces", foe)


def stance_against(draft: TurnDraft, foe: Fighter) -> TakeStance | None:
    """Return the stance that it wants against this foe, unless that is the one that it has."""
    picture, me = draft.picture, draft.me
    shoots = missile_in_mind(draft) is not None
    parry, split = (0, {}) if shoots and not me.stunned else parry_against(draft, foe)
    weapon, stance = picture.weapon(me), me.stance
    braced = bool(weapon and weapon.polearm and not me.mount) and any(
        each.mount or each.sheet.beast for each in draft.foes
    )
    gait = shooting_gait(draft) if shoots and me.mount else None
    guard = usual_guard(picture, me, foe.id, parry) if parry else None
    wanted = foe.id, parry, split, braced, guard and guard.skill
    if (stance.foe, stance.parry, stance.split, stance.braced, stance.skill) == wanted and not gait:
        return None
    return TakeStance(
        by=me.id,
        target=foe.id,
        parry=parry,
        split=split or None,
        braced=None if braced == stance.braced else braced,
        gait=gait,
    )


def shooting_gait(draft: TurnDraft) -> Gait | None:
    """Return the smoothest gait that its horse can drop to, unless it is there already."""
    picture = draft.picture
    horse = picture[draft.me.mount or ""]
    gait = max(gaits_open(picture, horse), key=lambda each: picture.rulings.missiles.jolts.get(each, 0))
    return None if gait == horse.gait or horse.turn.committed else gait

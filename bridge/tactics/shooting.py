"""Shots: at whom, and how a shooter on foot keeps off."""

from bridge.tactics import arms, moving
from bridge.tactics.circling import circle
from bridge.tactics.draft import TurnDraft
from bridge.tactics.foes import is_shooter, striking_distance
from bridge.tactics.worth import worth_of
from rules_core import Fighter
from rules_core.actions.shoot import Reload, Shoot, still_to_load
from rules_core.actions.stance import TakeStance
from rules_core.book.gear import Weapon
from rules_core.chapters.horses import top_gait
from rules_core.chapters.line_of_fire import obstruction
from rules_core.chapters.missiles import ranges
from rules_core.chapters.rounds import SHOT, attack_left
from rules_core.chapters.skills import skill
from rules_core.chapters.walls import blocks_shot

CONSIDERED = 3  # of the nearest foes
FRIEND_AT_RISK = 0.3  # what is left of a shot's worth
SOUND_HORSE, HURT_HORSE = 1.5, 0.5  # what harm to a foe's horse counts for, while it can charge and after
WEAVE = 3.2  # metres: just enough to be a moving target (MIS-5)


def missile_in_mind(draft: TurnDraft) -> str | None:
    """Return the weapon that it means to shoot or throw, if its orders and the foes around it allow."""
    if draft.tactic not in ("keep_off", "hold", "guard") or draft.me.close:
        return None
    item = arms.missile(draft.picture, draft.me)
    if not item or (draft.tactic == "guard" and not draft.picture.rules.weapons[item].launcher):
        return None
    rides_off = (
        item == draft.me.kit.weapon and circles(draft, draft.picture.rules.weapons[item]) and can_ride_off(draft)
    )
    return item if rides_off or not draft.foes_at_hand() else None


def can_ride_off(draft: TurnDraft) -> bool:
    picture = draft.picture
    return top_gait(picture, picture[draft.me.mount or ""]) != "walk" and moving.may_move(draft)


def easy_range(draft: TurnDraft, weapon: Weapon) -> float:
    """Return the longest range that costs a shot nothing."""
    bands = ranges(draft.picture, weapon)
    return max((band.upto for band in bands if band.modifier >= 0), default=bands[0].upto)


def keep_shooting(draft: TurnDraft, item: str, foes: list[Fighter]) -> bool:
    """Take a shooter's turn."""
    picture, foe = draft.picture, foes[0]
    weapon = picture.rules.weapons[item]
    if not attack_left(draft.me):
        return (draft.tactic == "keep_off" and back_off(draft, foe)) or reload(draft)
    arms.arm_to_shoot(draft, item)
    if draft.tactic == "keep_off" and moving.may_move(draft):
        if circles(draft, weapon) and not blocks_shot(picture, draft.me.place, foe.place):
            circle(draft, foe, weapon, easy_range(draft, weapon))
        else:
            find_a_shot(draft, foe, weapon)
    reload(draft)
    return shoot(draft, foes, weapon)


def ride_clear(draft: TurnDraft) -> None:
    """A horse archer who is too stunned to shoot still keeps off."""
    weapon = draft.picture.weapon(draft.me)
    if draft.foes and weapon and circles(draft, weapon) and moving.may_move(draft):
        circle(draft, draft.foes[0], weapon, easy_range(draft, weapon))


def circles(draft: TurnDraft, weapon: Weapon) -> bool:
    me = draft.me
    return draft.tactic == "keep_off" and bool(me.mount and weapon.launcher and skill(me, "mounted_archery").ranks)


def reload(draft: TurnDraft) -> bool:
    me = draft.me
    return bool(still_to_load(me)) and draft.begin_with(Reload(by=me.id)) and draft.merely("reason.reloads")


def find_a_shot(draft: TurnDraft, foe: Fighter, weapon: Weapon) -> None:
    """Come into range and into view. Under fire, it weaves as it goes."""
    picture, me = draft.picture, draft.me
    distance, easy = me.place.distance(foe.place), easy_range(draft, weapon)
    if blocks_shot(picture, me.place, foe.place):
        if moving.go_to(draft, foe.place.point, foe.place.point, easy):
            draft.because("reason.seeks_shot", foe)
    elif distance > ranges(picture, weapon)[-1].upto:
        if moving.go_to(draft, foe.place.point, foe.place.point, easy - 1):
            draft.because("reason.comes_into_range", foe)
    elif not me.mount and me.kit.shield_on != "planted" and any(is_shooter(picture, each) for each in draft.foes):
        weave(draft, foe, 45 if distance > easy else 80)


def weave(draft: TurnDraft, foe: Fighter, aside: float) -> None:
    """Go a few steps in a zigzag, always round the foe the same way."""
    picture, place = draft.picture, draft.me.place
    end = moving.on_grid(draft, place.towards(place.bearing(foe.place.point) + aside, WEAVE))
    if picture.scene.grid and place.distance_to(end) < WEAVE:
        end = moving.on_grid(draft, place.towards(place.bearing(end), WEAVE + picture.scene.grid.size / 2))
    there = place.at(end)
    if blocks_shot(picture, there, foe.place) or blocks_shot(picture, place, there) or not moving.is_free(draft, end):
        return
    if not draft.me.stance.zigzag:
        draft.begin_with(TakeStance(by=draft.key, zigzag=True))
    moving.take(draft, (place.point, end), foe.place.point)
    draft.merely("reason.weaves", foe)


def back_off(draft: TurnDraft, foe: Fighter) -> bool:
    """Having shot, give ground to a foe on foot who could otherwise strike it before its next turn."""
    picture, me = draft.picture, draft.me
    if me.mount or foe.mount or foe.stunned or is_shooter(picture, foe) or me.kit.shield_on == "planted":
        return False
    if not moving.may_move(draft) or me.place.distance(foe.place) > striking_distance(picture, foe, me):
        return False
    return me.activity >= SHOT.least and moving.away_from(draft, foe, 30) and draft.because("reason.backs_off", foe)


def targets(draft: TurnDraft, foes: list[Fighter]) -> list[tuple[Fighter, Fighter, float]]:
    """Return each foe that it might shoot at, with the mark (itself or its horse) and what harm to that counts for."""
    picture, found = draft.picture, []
    for foe in foes[:CONSIDERED]:
        found.append((foe, foe, 1.0))
        if foe.mount and not (horse := picture[foe.mount]).out:
            charges = top_gait(picture, horse) in picture.rulings.mounted.charge and not is_shooter(picture, foe)
            found.append((foe, horse, SOUND_HORSE if charges else HURT_HORSE))
    return found


def shoot(draft: TurnDraft, foes: list[Fighter], weapon: Weapon) -> bool:
    picture, me = draft.picture, draft.me
    if still_to_load(me) or me.activity < SHOT.least:
        return False
    shots = []
    for foe, mark, weight in targets(draft, foes):
        if ready := draft.prepared(shot := Shoot(by=me.id, target=mark.id)):
            at_risk = any(each.side == me.side for each in obstruction(picture, me, mark, weapon)[1])
            shots.append((weight * worth_of(picture, ready.plans) * FRIEND_AT_RISK**at_risk, shot, foe))
    if not shots:
        return False
    _, shot, foe = max(shots, key=lambda each: each[0])
    draft.actions.append(shot)
    return draft.because("reason.shoots" if shot.target == foe.id else "reason.shoots_horse", foe)

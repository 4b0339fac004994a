"""A fighter's turn: what comes before what."""

from functools import partial

from msgspec.structs import replace

from bridge.tactics import aid, approach, arms, flight, melee, moving, rallying, ranks, riding, shooting, wrestling
from bridge.tactics.declaring import stance_against
from bridge.tactics.draft import TurnDraft
from bridge.tactics.foes import guarded_spot, is_occupied, quarries
from rules_core import Fighter
from rules_core.actions.posture import Face, Stand
from rules_core.chapters.hands import armed
from rules_core.chapters.morale import SHAKEN
from rules_core.chapters.position import arc_of, engaged, reaches
from rules_core.chapters.rounds import attack_left

BESIDE = 1.6  # metres from its ward, at which a guard stands
NEAR_ENOUGH = 1.5  # and how far from there it may be without moving


def take_turn(draft: TurnDraft) -> None:
    wrestling.let_go(draft)
    if wrestling.break_free(draft):
        return
    me = draft.me
    marks = draft.orders.marks_among(me, draft.foes)
    if not me.on_feet and (marks or draft.orders.post) and not me.grip and draft.begin_with(Stand(by=me.id)):
        draft.merely("reason.stands")
    if SHAKEN in me.turn.done or me.turn.disengaging is not None:
        return
    if me.stunned:
        shooting.ride_clear(draft)
        return
    if not marks:
        if not rallying.join_a_friend(draft):
            keep_post(draft)
    elif aid.bind_wounds(draft):
        return
    elif (item := shooting.missile_in_mind(draft)) and not (
        draft.tactic == "guard" and strays(draft) and keep_post(draft)
    ):
        shooting.keep_shooting(draft, item, marks)
    elif foes := quarries(draft):
        fight(draft, foes)
    else:
        keep_post(draft)


def fight(draft: TurnDraft, foes: list[Fighter]) -> None:
    """Arm, come to blows with the first of these foes that it can, and strike; or else get nearer."""
    first = foes[0]
    arms.arm_for_melee(draft, first)
    if flight.is_hopeless(draft):
        flight.give_up(draft)
        return
    if draft.me.grip and not draft.me.sheet.natural_attacks and wrestling.wrestle(draft, first):
        return
    if not attack_left(draft.me) and not draft.me.turn.missed_grab:
        return
    if any(draft.attempt(partial(engage, draft, foe)) for foe in foes) or ranks.close_ranks(draft, first):
        return
    if any(draft.attempt(partial(approach.advance, draft, foe)) for foe in foes):
        return
    if not (first.id == draft.orders.foe and fight_whoever_is_at_hand(draft)):
        ranks.shelter(draft, first)


def fight_whoever_is_at_hand(draft: TurnDraft) -> bool:
    """One who cannot get at the foe named in its orders does not stand idle under another's blows."""
    others = replace(draft.orders, foe=None).marks_among(draft.me, draft.foes_at_hand())
    return any(draft.attempt(partial(engage, draft, foe)) for foe in others)


def engage(draft: TurnDraft, foe: Fighter) -> bool:
    """Land a blow on this foe in this turn, from where it stands or after a move."""
    if reaches(draft.picture, draft.me, foe):
        approach.work_round(draft, foe)
    elif charges(draft, foe):
        return True
    elif not (approach.come_within_reach(draft, foe) or can_close(draft, foe)):
        return False
    return trade_blows(draft, draft.picture[foe.id])


def can_close(draft: TurnDraft, foe: Fighter) -> bool:
    """Whether it fights at close range, and may get there from where only the foe's weapon reaches (RNG-2)."""
    return melee.fights_close(draft) and engaged(draft.picture, draft.me, foe)


def charges(draft: TurnDraft, foe: Fighter) -> bool:
    if draft.tactic in ("hold", "guard", "subdue", "grapple") or draft.foes_at_hand():
        return False
    if draft.me.mount:
        return draft.tactic == "charge" and riding.can_charge(draft) and riding.charge(draft, foe)
    fresh = moving.may_move(draft) and not (draft.me.stance.formation != "none" and foe.mount)
    return fresh and not is_occupied(draft, foe) and approach.sprint_at(draft, foe)


def trade_blows(draft: TurnDraft, foe: Fighter) -> bool:
    """Turn to a foe in reach, name it if it still may, and do its worst."""
    picture, me = draft.picture, draft.me
    if arc_of(picture, me, foe.place.point) != "front" and me.stance.foe != foe.id and not me.turn.front:
        draft.begin_with(Face(by=me.id, target=foe.id))
        draft.merely("reason.faces", foe)
    if me.stance.foe != foe.id and not me.turn.committed and (stance := stance_against(draft, foe)):
        draft.begin_with(stance)
        draft.merely("reason.faces", foe)
    if not me.sheet.natural_attacks:
        melee.choose_range(draft, foe)
    wrestles = draft.tactic == "grapple" or (draft.tactic == "subdue" and not armed(picture, me))
    foe = picture[foe.id]
    return (wrestles and not me.sheet.beast and wrestling.wrestle(draft, foe)) or melee.strike(draft, foe)


def strays(draft: TurnDraft) -> bool:
    return draft.me.place.distance_to(guarded_spot(draft)) > BESIDE + NEAR_ENOUGH


def keep_post(draft: TurnDraft) -> bool:
    """With nobody to fight, go to its post, or to its ward's side: between it and the nearest foe."""
    me, orders = draft.me, draft.orders
    ward = draft.picture.fighters.get(orders.ward or "") if draft.tactic == "guard" else None
    foe = draft.foes[0].place.point if draft.foes else None
    if draft.foes_at_hand() and not ward:
        return False
    if ward and ward.id != me.id:
        spot = ward.place.towards(ward.place.bearing(foe or me.place.point), BESIDE)
        far = me.place.distance_to(spot) > NEAR_ENOUGH and (foe is not None or strays(draft))
        return (
            far
            and moving.may_move(draft)
            and moving.go_to_post(draft, spot, foe)
            and draft.because("reason.guards", ward)
        )
    if orders.post and me.place.distance_to(orders.post) > NEAR_ENOUGH:
        return moving.go_to_post(draft, orders.post, foe) and draft.because("reason.goes_to_post")
    return False

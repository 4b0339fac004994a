"""Grips: taking one, working it to its end, and getting out of one."""

from bridge.tactics.draft import TurnDraft
from rules_core import Fighter
from rules_core.actions.escape import Escape
from rules_core.actions.grab import Grab
from rules_core.actions.holds import BreakJoint, Choke, Hold
from rules_core.actions.prisoners import Bind, Release
from rules_core.chapters.hands import arm_gripped, armed


def let_go(draft: TurnDraft) -> None:
    """Let go of a foe who is out of the fight, so that a choke does not kill."""
    me = draft.me
    held = draft.picture[me.grip.foe] if me.grip else None
    if held and held.out and held.side != me.side and draft.begin_with(Release(by=me.id)):
        draft.merely("reason.lets_go", held)


def break_free(draft: TurnDraft) -> bool:
    """Try to escape a grip that hampers it. With only a leg or its body gripped, it would rather strike."""
    me = draft.me
    can_strike = armed(draft.picture, me) or me.sheet.natural_attacks
    if not me.gripped_by or (can_strike and not (me.held or arm_gripped(me) or me.stunned)):
        return False
    holder = draft.picture[Escape.implied_target(me) or ""]
    return draft.end_with(Escape(by=me.id)) and draft.because("reason.escapes", holder)


def wrestle(draft: TurnDraft, foe: Fighter) -> bool:
    """Grab, hold until the foe is immobilised, then finish it. False leaves it free to strike."""
    me, gentle = draft.me, draft.tactic == "subdue"
    if not (grip := me.grip):
        grab = Grab(by=me.id, target=foe.id, part="arm" if armed(draft.picture, foe) else "neck")
        return draft.end_with(grab) and draft.because("reason.grabs", foe)
    if grip.foe != foe.id:
        return False
    if not gentle and draft.end_with(BreakJoint(by=me.id)):
        return draft.because("reason.breaks_joint", foe)
    if draft.end_with(Choke(by=me.id)):
        return draft.because("reason.chokes", foe)
    if not grip.at_least("immobilised"):
        return draft.end_with(Hold(by=me.id)) and draft.because("reason.holds", foe)
    if gentle and grip.choked is None and draft.end_with(Bind(by=me.id, target=foe.id)):
        draft.because("reason.binds", foe)
    return gentle

"""Leaving a fight that it can no longer fight. Fear itself is the rules' to roll (MOR-1)."""

from bridge.tactics.draft import TurnDraft
from rules_core.actions.disengage import Disengage
from rules_core.actions.give_way import possible
from rules_core.actions.giving_up import Flee, Surrender
from rules_core.chapters.hands import armed


def is_hopeless(draft: TurnDraft) -> bool:
    """Whether it has lost the use of both arms or, being of the rank and file, has lost its weapons to armed foes."""
    picture, me = draft.picture, draft.me
    if me.sheet.natural_attacks or not picture.rulings.optional.morale:
        return False
    if {"weapon_arm", "shield_arm"} <= me.wounds.useless:
        return True
    disarmed = me.sheet.weapon and not (me.kit.weapon or me.kit.off_hand or me.kit.carried or me.grip)
    brawls = draft.orders.tactic in ("grapple", "subdue")
    return bool(disarmed) and not (me.sheet.notable or brawls) and all(armed(picture, foe) for foe in draft.foes)


def give_up(draft: TurnDraft) -> bool:
    """Break off and run, or surrender if it cannot run."""
    me = draft.me
    if possible(draft.picture, me, "flee") == "surrender":
        return draft.end_with(Surrender(by=me.id)) and draft.because("reason.surrenders")
    if draft.foes_at_hand() and not me.turn.disengaged:
        return draft.end_with(Disengage(by=me.id)) and draft.because("reason.disengages")
    return draft.end_with(Flee(by=me.id)) and draft.because("reason.flees")

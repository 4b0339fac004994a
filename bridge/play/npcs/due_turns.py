"""Whose turns the GM's button plays, from the tracker's turn on, and where it stops."""

from dataclasses import dataclass, field
from typing import Literal

from bridge.play.clock import tracker_is_astray
from bridge.play.context import RequestContext
from bridge.tactics.standing_orders import StandingOrders
from bridge.views.paging import PAGE

Role = Literal[
    "npc",  # the button plays it
    "person",  # a player plays it, or the GM by hand
    "none",  # it has no turn: a horse, or one who is out of the fight
    "skipped", "no_sheet", "neutral", "hidden",  # it is passed over, and the GM is told why
]  # fmt: skip


@dataclass
class DueTurns:
    """The turns that are due, in order, up to that of `stop`. With no stop, they are the round's last."""

    roles: dict[str, Role] = field(default_factory=dict)
    stop: str | None = None
    finished: list[str] = field(default_factory=list)  # the persons before them, whose turns are taken to be over
    cut_short: bool = False  # the stop is only the first NPC that a page has no room for


def obstacle(context: RequestContext) -> str | None:
    """Return the message that says why the tracker cannot be followed, if it cannot."""
    if not (context.request.facts.combat and context.encounter.round and context.scene.board.turns):
        return "npcs.no_combat"
    return "npcs.astray" if tracker_is_astray(context) else None


def role_of(context: RequestContext, orders: StandingOrders, key: str) -> Role:
    fighter, excuse = context.encounter.fighters.get(key), context.log.excused.get(key)
    if fighter and (fighter.defeated or fighter.sheet.mere_mount or fighter.rider):
        return "none"
    if key in context.scene.board.players:
        return "none" if fighter and fighter.out else "person"
    if fighter is None:
        return "no_sheet"
    if excuse == "skip":
        return "skipped"
    if excuse == "by_hand" or key in orders.by_hand:
        return "person"
    return orders.holds_back(fighter, context.encounter) or "npc"


def due_turns(context: RequestContext, orders: StandingOrders) -> DueTurns:
    """Read the tracker. Persons at the head of it who have had their turns are passed.

    A batch is one page of turns at most, so that the GM sees all that is played.
    """
    turns, turn, due = context.scene.board.turns, context.request.facts.turn, DueTurns()
    if round_is_played(context):
        return due
    for key in turns[turns.index(turn) if turn in turns else 0 :]:
        role = role_of(context, orders, key)
        if role == "person":
            if due.roles or not has_finished(context, key):
                due.stop = key
                break
            due.finished.append(key)
        elif role == "npc" and len(due.roles) >= PAGE:
            due.stop, due.cut_short = key, True
            break
        elif role != "none":
            due.roles[key] = role
    return due


def has_finished(context: RequestContext, key: str) -> bool:
    """Whether it has spent activity, unless nothing has happened since a batch gave it the turn: a double click."""
    fighter, latest = context.encounter.fighters.get(key), next(context.scene.past(), None)
    just_given = latest is not None and latest.turns is not None and latest.turns[1].token == key
    return fighter is not None and fighter.turn.spent > 0 and not just_given


def played_in_this_round(context: RequestContext) -> bool:
    left = context.log.turn_left
    return left.round is not None and left.round == context.scene.round_id()


def round_is_played(context: RequestContext) -> bool:
    """Whether a batch has come to the end of the order, and the tracker is still there."""
    left = context.log.turn_left
    return left.over and left.token == context.request.facts.turn and played_in_this_round(context)

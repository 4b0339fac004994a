"""Who may send an intent, and who may ask for an action."""

from bridge.play import pending
from bridge.play.context import Declined, RequestContext
from rules_core import Action


def anyone(context: RequestContext) -> bool:
    return True


def gm(context: RequestContext) -> bool:
    return context.sender.gm


def sheet_editors(context: RequestContext) -> bool:
    return context.sender.gm or context.settings.player_sheets


def require_gm(context: RequestContext) -> None:
    if not context.sender.gm:
        raise Declined("daemon.gm_only")


def authorise(context: RequestContext, action: Action) -> None:
    """Raise `Declined` unless the sender may ask for this action, and knows of the fighters that it names."""
    viewer = context.viewer
    if action.from_scene:
        raise Declined("daemon.from_the_scene")
    if action.needs_gm or action.answers or action.gives(action.map_fields):
        require_gm(context)
    if not viewer.commands(action.by):
        raise Declined("daemon.not_yours")
    for _, key in action.fighters_named():
        if viewer.token(key) is None:
            raise Declined("daemon.no_token")
        if key not in context.encounter.fighters:
            raise Declined("daemon.no_sheet", who=key)
    if action.takes_the_reins and context.scene.board.owners(action.target) and not viewer.commands(action.target):
        raise Declined("daemon.anothers_horse", who=action.target)


def require_free_hand(context: RequestContext, key: str) -> None:
    """Raise `Declined` if the sender may not change this fighter just now, though it plays it."""
    if reason := hindrance(context, key, context.sender.id) if not context.sender.gm else None:
        raise Declined(reason, open=pending.next_question(context), who=key)


def hindrance(context: RequestContext, key: str, player: str) -> str | None:
    """Return the message that says why a player may not act with, move or turn its fighter now, if it may not.

    RND-8: an action is resolved afresh at each answer, so any change to its parties would be made knowing a die.
    """
    encounter = context.encounter
    if (fighter := encounter.fighters.get(key)) is None:
        return None
    if fighter.rider and player not in context.scene.board.owners(fighter.rider):
        return "daemon.ridden"
    team = {key, fighter.mount, fighter.rider} - {None}
    for run in context.log.waiting.values():
        # A blow from a foe that players do not know of must not show itself by a refusal.
        unseen = context.public.overlooks(run.action.by) and team.isdisjoint((run.action.by, *run.typed))
        if run.question and not unseen and not team.isdisjoint(run.action.parties(encounter)):
            return "daemon.still_waiting" if run.action.by == key else "daemon.dice_are_out"
        if run.dice and run.initiator.id == player:  # or its other fighter could spoil a blow that has gone badly
            return "daemon.dice_are_out"
    return None

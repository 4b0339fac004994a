"""Who may send an intent, and who may ask for an action."""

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

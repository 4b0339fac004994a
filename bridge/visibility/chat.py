"""Whether an action gets a card in the chat, who signs it, and whom it gives away."""

from bridge.visibility.report import Report
from bridge.visibility.viewer import Viewer
from rules_core.actions.action import Action


def is_posted(viewer: Viewer, report: Report) -> bool:
    """Whether the players have anything to read or to press. Of an unknown fighter they learn only what it causes."""
    told = any(event.key != "forced" for event in report.events)  # that the GM forced an untold deed would tell of it
    if viewer.overlooks(report.action.by):
        return told
    offered = any(offer.by in viewer.players for offer in report.offers)
    return bool(told or report.rolls or report.action.starts_round or offered)


def signatory(viewer: Viewer, action: Action) -> str | None:
    """Return the token that signs the action's card, if any may: Foundry prints its name."""
    return action.by if viewer.token(action.by) and viewer.knows_name(action.by) else None


def shows_itself(viewer: Viewer, action: Action) -> bool:
    """Whether the action gives away an actor who was hidden in the tracker alone: it attacks in the players' sight."""
    token = viewer.token(action.by)
    return bool(token and token.hidden_in_tracker and action.offensive)

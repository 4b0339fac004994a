"""The names under which players have met those who wounded somebody. An injury outlasts its dealer's token."""

from bridge.play.context import RequestContext
from bridge.visibility import Viewer
from rules_core import Action, Done


def note_dealer(context: RequestContext, players: Viewer, action: Action, done: Done) -> None:
    """Remember the name of an action's actor, if it dealt a critical and players could read who did."""
    key = action.by
    if any(event.entry for event in done.events) and players.knows_of(key) and players.knows_name(key):
        context.scene.store.put(f"dealer/{key}", context.encounter.fighters[key].name)


def public_name(context: RequestContext, key: str) -> str | None:
    """Return the name that players read on a dealer's token, in whichever scene it was."""
    return context.scene.store.get(f"dealer/{key}", str)

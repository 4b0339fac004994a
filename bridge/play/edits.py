"""Taking into the fight what was edited in Foundry: a token's side, and its actor's sheet and hits."""

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.placing import follow
from bridge.play.recruiting import side_of
from bridge.play.running import run_action
from bridge.play.state.pending import Initiator, PendingAction
from bridge.protocol.facts import Token
from rules_core import BadData
from rules_core.actions.adjust import Adjust
from rules_core.state.sheet import Sheet


def read_edits(context: RequestContext, changes: Changes, token: Token, last: Token | None) -> None:
    """Take in a change of a fighter's side or sheet. `last` is its token as it was."""
    fighter = context.encounter.fighters[token.id]
    if last and fighter.side == side_of(last) != side_of(token):
        follow(context, changes, Adjust(by=token.id, side=side_of(token)))
    sheet = actor_sheet(context, changes, token, fighter.sheet)
    if sheet and sheet != fighter.sheet:
        follow(context, changes, Adjust(by=token.id, sheet=sheet))


def actor_sheet(context: RequestContext, changes: Changes, token: Token, known: Sheet | None) -> Sheet | None:
    """Return the sheet that a token's actor holds. One that cannot be read is reported, and does not stop the fight."""
    try:
        sheet = context.adapter.sheet(token, known, context.rulebook)
    except BadData as error:
        changes.notify(gms=True, text=context.speaker().say("daemon.bad_actor", name=token.name, problem=str(error)))
        return None
    return sheet.for_player() if sheet and token.owners else sheet


def read_hits(context: RequestContext, changes: Changes, token: Token) -> None:
    """Take hits that were edited on the actor into the fight."""
    if not context.adapter.agrees(token, context.encounter.fighters[token.id]):
        edit = Adjust(by=token.id, hits=context.adapter.hits(token))
        run_action(context, changes, PendingAction(edit, Initiator.of(context.sender, "document")))

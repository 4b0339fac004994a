"""Taking into the fight what was edited in Foundry: a token's side, and its actor's sheet and hits.

The GM's edits count at once. A player's is put back, or waits for the GM's approval.
"""

from msgspec.structs import replace

from bridge.play import pending
from bridge.play.authors import author_of, refuse
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.placing import follow
from bridge.play.recruiting import side_of
from bridge.play.running import run_action
from bridge.play.state.pending import Initiator, PendingAction
from bridge.protocol.facts import Token
from bridge.text.translated import Translated
from rules_core import BadData
from rules_core.actions.adjust import Adjust
from rules_core.state.sheet import Sheet

LONGEST_USER_NAME = 60  # on a card


def read_edits(context: RequestContext, changes: Changes, token: Token, last: Token | None) -> None:
    """Take in a change of a fighter's side or sheet. `last` is its token as it was."""
    read_side(context, changes, token, last)
    read_sheet(context, changes, token, last)


def read_side(context: RequestContext, changes: Changes, token: Token, last: Token | None) -> None:
    """Follow a disposition that the GM changed, unless the fighter has a side of its own. Put a player's back."""
    side = context.encounter.fighters[token.id].side
    if author_of(context, token, "disposition", "scene").gm:
        if last and side == side_of(last) != side_of(token):
            follow(context, changes, Adjust(by=token.id, side=side_of(token)))
        return
    was: str = last.disposition if last else token.disposition
    if not last and "disposition" in (token.authors or {}) and side in ("friendly", "neutral", "hostile"):
        was = side  # the daemon never saw it as it was
    if token.disposition != was:
        context.scene.board.put_back(token.id, disposition=was)
        refuse(changes, token, "disposition", Translated.say(context.speaker(), "edits.disposition", who=token.id))


def read_sheet(context: RequestContext, changes: Changes, token: Token, last: Token | None) -> None:
    """Take the actor's sheet. One that a player may have edited in a fight waits for the GM, or for the fight's end."""
    board, known = context.scene.board, context.encounter.fighters[token.id].sheet
    sheet, untaken = actor_sheet(context, changes, token, known), board.untaken_sheets.pop(token.id, None)
    if untaken and sheet != untaken:
        drop_held(context, changes, token, "sheet")
    if sheet is None or sheet == known:
        return
    author, fights_here = author_of(context, token, "sheet", "document"), context.request.facts.combat is not None
    # An actor that is as it was is only being read under new corrections or rules.
    by_gm = last and not untaken and (author.gm or (last.values, last.items) == (token.values, token.items))
    if by_gm or not token.owners or not (fights_here or token.actor_in_combat):
        drop_held(context, changes, token, "sheet")
        follow(context, changes, Adjust(by=token.id, sheet=sheet))
        return
    board.untaken_sheets[token.id] = sheet
    if fights_here and sheet != untaken:
        hold_edit(context, changes, token, "sheet", Adjust(by=token.id, sheet=sheet), author)


def actor_sheet(context: RequestContext, changes: Changes, token: Token, known: Sheet | None) -> Sheet | None:
    """Return the sheet that a token's actor holds. One that cannot be read is reported, and does not stop the fight."""
    try:
        sheet = context.adapter.sheet(token, known, context.rulebook)
    except BadData as error:
        changes.notify(
            gms=True, text=Translated.say(context.speaker(), "daemon.bad_actor", name=token.name, problem=str(error))
        )
        return None
    return sheet.for_player() if sheet and token.owners else sheet


def read_hits(context: RequestContext, changes: Changes, token: Token) -> None:
    """Take hits that were edited on the actor into the fight. A player's are put back until the GM approves."""
    if context.adapter.agrees(token, context.encounter.fighters[token.id]):
        return
    edit, author = Adjust(by=token.id, hits=context.adapter.hits(token)), author_of(context, token, "hits", "document")
    if author.gm:
        run_action(context, changes, PendingAction(edit, author))
    else:
        hold_edit(context, changes, token, "hits", edit, author)


def hold_edit(
    context: RequestContext, changes: Changes, token: Token, field: str, edit: Adjust, author: Initiator
) -> None:
    """Put an edit to the GM, in place of the fighter's last one of this field. Its card will name its author."""
    drop_held(context, changes, token, field)
    label = context.speaker().say("edits.approved", user=author.name[:LONGEST_USER_NAME])
    pending.hold(context, changes, PendingAction(replace(edit, label=label), author))
    changes.touch(token.id)
    changes.notify(token.owners, text=Translated.say(context.speaker(), f"edits.{field}", who=token.id))


def drop_held(context: RequestContext, changes: Changes, token: Token, field: str) -> None:
    """Drop the fighter's edit of this field that waits for the GM, if there is one."""
    for key, run in list(context.log.waiting.items()):
        edit = run.action
        if run.initiator.means == "document" and edit.by == token.id and getattr(edit, field, None) is not None:
            del context.log.waiting[key]
            changes.refresh_windows = True

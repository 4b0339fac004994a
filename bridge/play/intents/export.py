"""The intent `export`: a fight's chronicle, for the sender's browser to keep."""

from bridge.play.changes import Changes
from bridge.play.chronicling import story
from bridge.play.context import Declined, RequestContext
from bridge.protocol.intents import Export
from bridge.protocol.outbound import Keepsake, Reply
from bridge.views.chronicle.formats import to_html, to_markdown


def export(context: RequestContext, changes: Changes, intent: Export) -> Reply:
    if not context.sender.gm and (intent.whole or intent.to == "journal"):
        raise Declined("daemon.gm_only")
    if intent.whole and intent.to == "journal":  # a player's browser is sent every document of the world
        raise Declined("chronicle.keep_hint")
    told = story(context, intent.subject, whole=intent.whole)
    text = to_html(told) if intent.to == "journal" else to_markdown(told)
    return Reply(context.request.id, context.sender.id, "done", keepsake=Keepsake(intent.to, told.title, text))

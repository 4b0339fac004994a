"""The intents `reread` and `forget`: the GM's correction of an imported table's entry, from its card."""

from msgspec.structs import replace

from bridge.play.amending import amend, resolve_again
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.table_corrections import entry_of_button, forget_at, remember, with_new_corrections
from bridge.protocol.intents import Forget, Reread
from bridge.protocol.outbound import Reply
from bridge.tables.corrections import Correction, written_in
from bridge.views.readings import read_changes


def reread(context: RequestContext, changes: Changes, intent: Reread) -> Reply:
    """Remember the correction, and amend the card's result if nothing has been built on it."""
    if not (found := entry_of_button(context, intent.button)):
        raise Declined("daemon.stale")
    step, spot, entry = found
    if not (effects := read_changes(context.request.values, entry)):
        return context.reply(text=context.voice.say("reading.unchanged"))
    done = resolve_again(context, step)
    remember(context, changes, Correction(spot, written_in(entry), effects=effects))
    if done is None:
        return context.reply(text=context.voice.say("reading.kept_for_later"))
    # Or expertise would weigh the corrected entry afresh, and might move the blow to another.
    chosen = {choice.name: choice.chosen for choice in done.choices if choice.key == "critical"}
    reply = amend(with_new_corrections(context, changes), changes, step, chosen)
    return replace(reply, text=reply.text or context.voice.say("reading.kept"))


def forget(context: RequestContext, changes: Changes, intent: Forget) -> Reply:
    forget_at(context, changes, intent.spot)
    return context.reply(text=context.voice.say("reading.forgotten"))

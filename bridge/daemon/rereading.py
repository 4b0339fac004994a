"""The GM's word on how an imported table reads: a correction from a card, or the answer about a doubtful result."""

from msgspec.structs import replace

from bridge import views
from bridge.daemon import acting, pressing
from bridge.daemon.exchange import Exchange
from bridge.daemon.fight import Attempt
from bridge.daemon.remembering import entry_at, forget_at, remember, take_up_corrections
from bridge.daemon.steps import Step
from bridge.errors import UserError
from bridge.protocol.intents import Forget, Look, Reread
from bridge.protocol.outbound import Reply
from bridge.tables import corrections_file
from bridge.tables.corrections import Correction, written_in
from bridge.views.description import Button, Node, Text, View
from bridge.views.intents import look
from bridge.views.readings import corrections_list, read_changes, reading_form
from rules_core.book.tables import Critical, Spot


def pressed(exchange: Exchange, key: str) -> tuple[Step, Spot, Critical] | None:
    """The step of a live button, and the entry that it corrects, as that now reads."""
    exchange.require_gm()
    found = pressing.live_button(exchange, key)
    if found and (spot := found[1].spot) and (entry := entry_at(exchange, spot)):
        return found[0], spot, entry
    return None


def form(exchange: Exchange, sight: views.Sight, intent: Look) -> View | None:
    if not intent.subject or not (found := pressed(exchange, intent.subject)):
        return None
    step, spot, entry = found
    return reading_form(sight.voice, intent.subject, spot, entry, pressing.again(exchange, step) is not None)


def reread(exchange: Exchange, intent: Reread) -> Reply:
    """Remember the correction, and amend the card's result if nothing has been built on it."""
    if not (found := pressed(exchange, intent.button)):
        raise exchange.decline("daemon.stale")
    step, spot, entry = found
    if not (effects := read_changes(exchange.request.values, entry)):
        return exchange.reply(text=exchange.voice.say("reading.unchanged"))
    done = pressing.again(exchange, step)
    remember(exchange, Correction(spot, written_in(entry), effects=effects))
    if done is None or step.action is None:
        return exchange.reply(text=exchange.voice.say("reading.kept_for_later"))
    take_up_corrections(exchange)
    # Or expertise would weigh the corrected entry afresh, and might move the blow to another.
    chosen = {choice.name: choice.chosen for choice in done.choices if choice.key == "critical"}
    action = replace(step.action, answers=step.action.answers | chosen)
    reply = acting.pursue(exchange, Attempt(action, exchange.request.sender, step.dice, amends=step.id))
    return replace(reply, text=reply.text or exchange.voice.say("reading.kept"))


def forget(exchange: Exchange, intent: Forget) -> Reply:
    exchange.require_gm()
    forget_at(exchange, intent.spot)
    return exchange.reply(text=exchange.voice.say("reading.forgotten"))


def listed(exchange: Exchange, sight: views.Sight, intent: Look) -> View:
    exchange.require_gm()
    try:
        return corrections_list(sight.voice, corrections_file.load(exchange.data_dir))
    except UserError as error:
        return View(sight.voice.say("reading.list"), (Text(str(error), "bad"),))


def way_in(exchange: Exchange, sight: views.Sight) -> tuple[Node, ...]:
    """A button to the list, once the GM has corrected something."""
    shown = corrections_file.file_of(exchange.data_dir).exists()
    return (Button("corrections", sight.voice.say("reading.list"), look("corrections")),) if shown else ()

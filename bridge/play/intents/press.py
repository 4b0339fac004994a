"""The intent `press`: a card's button, for a follow-up, an amendment, a table's reading or the fight's report."""

from bridge.play.amending import amend, choice_of
from bridge.play.buttons import live_button, may_press
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.permission import require_free_hand
from bridge.play.requesting import request_action
from bridge.protocol.intents import Look, Press
from bridge.protocol.outbound import Reply


def press(context: RequestContext, changes: Changes, intent: Press) -> Reply:
    found = live_button(context, intent.button)
    if found is None:
        raise Declined("daemon.stale")
    step, button = found
    if not may_press(context, button):
        raise Declined("daemon.not_yours")
    if button.offer:
        return request_action(context, changes, button.offer, button.id)
    if button.spot:
        return context.reply(open=Look("reading", subject=button.id))
    if not button.choice:
        return context.reply(open=Look("report"))

    choice = choice_of(context, step, button)
    if choice is None:
        raise Declined("daemon.stale")
    if intent.option is None:
        return context.reply(open=Look("options", subject=button.id))
    if not 0 <= intent.option < len(choice.options):
        raise Declined("daemon.bad_option")
    require_free_hand(context, choice.by or "")
    answer = choice.options[intent.option].answer
    return context.reply() if answer == choice.chosen else amend(context, changes, step, {choice.name: answer})

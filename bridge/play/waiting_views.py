"""What each user is shown of the actions that wait: the question window, and the panel's banners."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge import views
from bridge.play import pending
from bridge.play.context import RequestContext
from bridge.play.permission import hindrance
from bridge.protocol.description import Box, Node, Text, View
from bridge.protocol.intents import Look
from bridge.views import WindowContext, prompts
from bridge.views.waiting import Awaited, banner, queue


def awaited(context: RequestContext, key: str) -> Awaited:
    run = context.log.waiting[key]
    return Awaited(
        key,
        run.initiator.name,
        run.action,
        run.question,
        for_player=bool(pending.answerers(context, run)),
        may_answer=pending.may_answer(context, run),
        may_withdraw=pending.may_withdraw(context, run),
    )


def banners(context: RequestContext, window: WindowContext, fighter: str) -> Iterator[Node]:
    """Yield what waits on or for this fighter. A player is shown only what it asked for, or is asked."""
    sender, shown = context.sender, False
    for key, run in context.log.waiting.items():
        action, question = run.action, run.question
        concerned = action.by, action.entrant and action.entrant.id, question and question.by
        if fighter in concerned and (run.initiator.id == sender.id or pending.may_answer(context, run)):
            shown = True
            yield banner(window, awaited(context, key))
    if not (shown or sender.gm) and hindrance(context, fighter, sender.id) == "daemon.dice_are_out":
        yield Box((Text(window.voice.say("daemon.dice_are_out", who=fighter), "warning"),), "card")


def question(context: RequestContext, window: WindowContext, look: Look) -> View | None:
    """Show the question named, or else the oldest that is put to this user, over the queue of the others."""
    waiting = context.log.waiting
    keys = [key for key, run in waiting.items() if pending.is_asked(context, run)]
    if look.subject in waiting and pending.may_answer(context, waiting[look.subject]):
        first = look.subject
    elif not keys:
        return None
    elif look.subject and waiting[keys[0]].question is None:
        first = None  # withdrawn as the GM read it: another's Approve must not slide under the pointer
    else:
        first = keys[0]
    view = in_full(context, window, first) if first else prompts.settled(window.voice)
    others = [awaited(context, key) for key in keys if key != first]
    return replace(view, children=(*view.children, *queue(window, others)))


def in_full(context: RequestContext, window: WindowContext, key: str) -> View:
    run = context.log.waiting[key]
    if run.question is None:
        return prompts.approval(window, views.AwaitingApproval(key, run.initiator.name, run.action))
    thrown = run.dice.get(run.question.name, [])[int(run.question.args.get("earlier_dice", 0)) :]
    may_withdraw, may_type = pending.may_withdraw(context, run), pending.may_type_dice(context)
    return views.question(window, key, run.question, run.action, thrown, may_withdraw=may_withdraw, may_type=may_type)

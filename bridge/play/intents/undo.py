"""The intents `undo` and `redo`. Steps that were joined go together."""

from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.history import put_back, take_back
from bridge.play.state.steps import Step
from bridge.protocol.intents import Redo, Undo
from bridge.protocol.outbound import Reply
from bridge.text import Speaker


def undo(context: RequestContext, changes: Changes, intent: Undo) -> Reply:
    if context.log.top is None:
        raise Declined("daemon.nothing_to_undo")
    while (step := take_back(context, changes)).joined:
        pass
    return context.reply(text=context.voice.say("daemon.undone", what=title(context.voice, step)))


def redo(context: RequestContext, changes: Changes, intent: Redo) -> Reply:
    undone = context.log.undone
    if not undone:
        raise Declined("daemon.nothing_to_redo")
    step = put_back(context, changes)
    while undone and context.scene.step(undone[-1]).joined:
        put_back(context, changes)
    return context.reply(text=context.voice.say("daemon.redone", what=title(context.voice, step)))


def title(voice: Speaker, step: Step) -> str:
    if step.action is None:
        return voice.verb("round")
    return voice.offer(step.action) if step.action.by else voice.verb(step.action.verb)

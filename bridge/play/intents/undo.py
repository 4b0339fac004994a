"""The intents `undo` and `redo`. Steps that were joined go together."""

from itertools import takewhile

from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.history import put_back_all, take_back_all
from bridge.play.state.steps import Step
from bridge.protocol.intents import Redo, Undo
from bridge.protocol.outbound import Reply
from bridge.text import Speaker


def undo(context: RequestContext, changes: Changes, intent: Undo) -> Reply:
    if context.log.top is None:
        raise Declined("daemon.nothing_to_undo")
    steps = []
    for step in context.scene.past():
        steps.append(step)
        if not step.joined:
            break
    take_back_all(context, changes, steps)
    return context.reply(text=context.voice.say("daemon.undone", what=title(context.voice, steps[::-1])))


def redo(context: RequestContext, changes: Changes, intent: Redo) -> Reply:
    undone = context.log.undone
    if not undone:
        raise Declined("daemon.nothing_to_redo")
    step = context.scene.step(undone[-1])
    steps = [step, *takewhile(lambda each: each.joined, map(context.scene.step, reversed(undone[:-1])))]
    put_back_all(context, changes, steps)
    return context.reply(text=context.voice.say("daemon.redone", what=title(context.voice, steps)))


def title(voice: Speaker, steps: list[Step]) -> str:
    """Name the steps that go together, given in the order of play."""
    step = steps[0]
    if any(each.turns for each in steps) and not step.changes_round:
        return voice.say("npcs.title")
    if step.action is None:
        return voice.verb("round")
    return voice.offer(step.action) if step.action.by else voice.verb(step.action.verb)

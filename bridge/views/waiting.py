"""Actions that wait, a line each: the panel's banner, and the queue under a question."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bridge.protocol.description import Box, Button, Node, Text
from bridge.protocol.intents import Cancel, Look
from bridge.views.context import WindowContext
from bridge.views.intents import carry
from bridge.views.sheet_changes import asked_for
from rules_core import Action, Question


class Awaited(Struct, frozen=True):
    """A waiting action, and what the viewer may do about it. With no `question`, it waits for approval."""

    id: str
    user: str
    action: Action
    question: Question | None
    for_player: bool  # it is a player who is waited for, not the GM
    may_answer: bool
    may_withdraw: bool


def banner(window: WindowContext, awaited: Awaited) -> Node:
    """Say what waits and for whom, with the buttons that reopen its question or withdraw it."""
    voice, key = window.voice, awaited.id
    what, _ = asked_for(window, awaited.action)
    buttons = []
    if awaited.may_answer:
        buttons.append(Button(f"question-{key}", voice.say("daemon.answer"), carry(Look("question", subject=key))))
    if awaited.may_withdraw:
        buttons.append(withdraw_button(window, key, f"withdraw-{key}"))
    if not awaited.may_answer:
        state = voice.say("daemon.waiting_for_die" if awaited.for_player else "daemon.waiting_for_gm")
    elif awaited.question:
        state = voice.question(awaited.question)
    else:
        state = voice.say("asking.to_approve", user=awaited.user)
    return Box((Box((Box((Text(what, "strong"), Text(state, "warning")), "tight"), *buttons), "row"),), "card")


def withdraw_button(window: WindowContext, key: str, id: str) -> Button:
    return Button(id, window.voice.say("asking.cancel" if window.viewer.gm else "asking.withdraw"), carry(Cancel(key)))


def queue(window: WindowContext, waiting: Sequence[Awaited], title: str = "asking.queue") -> tuple[Node, ...]:
    """List what waits, the oldest first. A line may slide under the pointer, so its one button only opens it."""
    lines = tuple(banner(window, replace(each, may_withdraw=False)) for each in waiting)
    return (Box(lines, title=window.voice.say(title, count=len(lines))),) if lines else ()

"""The small windows in which the daemon itself asks something."""

from bridge.protocol.description import Box, Button, Tag, Text, View
from bridge.protocol.intents import Answer, Press, Tracker, TrackerChoice
from bridge.text import Speaker
from bridge.views import AwaitingApproval, WindowContext
from bridge.views.intents import carry
from bridge.views.sheet_changes import asked_for
from rules_core.outcome import Choice


def approval(window: WindowContext, waiting: AwaitingApproval) -> View:
    voice = window.voice
    buttons = (
        Button(f"approve-{waiting.id}", voice.say("gm.approve"), carry(Answer(waiting.id, True)), primary=True),
        Button(f"reject-{waiting.id}", voice.say("gm.reject"), carry(Answer(waiting.id, False))),
    )
    what, given = asked_for(window, waiting.action)
    asked = Text(voice.say("gm.asks", user=waiting.user, what=what), "strong")
    tags = tuple(Tag(text) for text in given)
    card = Box((Box((asked, *tags), "row"), Box(buttons, "row")), "card")
    return View(voice.say("daemon.approval"), (card,), width=360)


def settled(voice: Speaker) -> View:
    return View(voice.say("daemon.approval"), (Box((Text(voice.say("asking.gone")),), "card"),), width=360)


def options(voice: Speaker, button: str, choice: Choice) -> View:
    buttons = (
        Button(
            f"option-{index}",
            voice.option(option),
            None if option.answer == choice.chosen else carry(Press(button, index)),
            note=voice.words(option.entry.text) if option.entry else "",
            hint=voice.say("daemon.chosen") if option.answer == choice.chosen else "",
            closes=True,
        )
        for index, option in enumerate(choice.options)
    )
    return View(voice.choice(choice), (Box(tuple(buttons), "gallery"),), width=380)


def tracker(voice: Speaker, shown: int, played: int, choices: list[TrackerChoice]) -> View:
    buttons = (
        Button(choice, voice.say(f"tracker.{choice}", shown=shown, played=played), carry(Tracker(choice)), closes=True)
        for choice in choices
    )
    text = Text(voice.say("daemon.tracker_astray", shown=shown, played=played))
    return View(voice.say("daemon.tracker"), (text, Box(tuple(buttons))))

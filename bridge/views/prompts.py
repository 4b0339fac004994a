"""The small windows in which the daemon itself asks something."""

from bridge.protocol.description import Box, Button, Text, View
from bridge.protocol.intents import Press, Tracker, TrackerChoice
from bridge.text import Speaker
from bridge.views import AwaitingApproval, WindowContext, gm
from bridge.views.intents import carry
from rules_core.outcome import Choice


def approval(window: WindowContext, waiting: AwaitingApproval) -> View:
    return View(window.voice.say("daemon.approval"), (gm.approval(window, waiting),), width=360)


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

"""The Setup window and its tabs. It is about no scene, so it opens in a world that has none."""

from collections.abc import Callable, Iterable

from bridge.play.context import RequestContext
from bridge.play.setup import backups, characters, doctor, house_rules, tables
from bridge.play.setup.imports import SETUP
from bridge.protocol.description import Fold, Node, Tabs, View
from bridge.protocol.intents import Look
from bridge.views import WindowContext

# In order. A tab's title is the message `setup.tab.NAME`.
TABS: dict[str, Callable[[RequestContext, WindowContext], Iterable[Node]]] = {
    "tables": tables.tab,
    "characters": characters.tab,
    "house_rules": house_rules.tab,
    "backups": backups.tab,
    "doctor": doctor.tab,
}


def setup(context: RequestContext, window: WindowContext, look: Look) -> View:
    """Build the window. Only the tab in view is filled."""
    chosen = window.draft("tabs").get(SETUP)
    shown = chosen if chosen in TABS else next(iter(TABS))
    tabs = (
        Fold(name, window.voice.term("setup.tab", name), tuple(build(context, window)) if name == shown else ())
        for name, build in TABS.items()
    )
    return View(window.voice.say("setup.title"), (Tabs(SETUP, tuple(tabs)),), width=720)

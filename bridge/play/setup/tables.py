"""The Setup window's tab for the GM's tables."""

from collections.abc import Iterator

from bridge.play.context import RequestContext
from bridge.protocol.description import Node, Text
from bridge.views import WindowContext


def tab(context: RequestContext, window: WindowContext) -> Iterator[Node]:
    yield Text(window.voice.say("setup.tables.about"), "quiet")

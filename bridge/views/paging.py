"""Long lists, a page at a time. A list that fits on one page has no controls."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from bridge.protocol.description import Box, Form, Node, Select, Text, TextField
from bridge.views.context import WindowContext
from rules_core import Fighter

T = TypeVar("T")

PAGE = 50  # rows


class ListPage(NamedTuple, Generic[T]):
    """The items in view, and the `controls` that find the others."""

    items: Sequence[T]
    controls: tuple[Node, ...] = ()


def page_of(
    window: WindowContext, id: str, items: Sequence[T], name: Callable[[T], str], size: int = PAGE
) -> ListPage[T]:
    """Return the page that the user has turned to, of the items whose names hold what the user has typed."""
    if len(items) <= size:
        return ListPage(items)
    voice, form = window.voice, f"page-{id}"
    draft = window.draft(form)
    sought = str(draft.get("find") or "").strip().casefold()
    found = [each for each in items if sought in name(each).casefold()] if sought else items
    starts = range(0, len(found), size)
    start = next((start for start in starts if start == draft.get("from")), 0)

    def label(at: int) -> str:
        end = min(at + size, len(found))
        return voice.say("window.page", first=at + 1, last=end, count=len(found), name=name(found[at])[:30])

    pages = tuple((at, label(at), "") for at in starts)
    turn = (
        Select("from", voice.say("window.showing"), 0, pages)
        if pages
        else Text(voice.say("window.no_match"), "warning")
    )
    fields = Box((TextField("find", voice.say("window.find")), turn), "columns")
    return ListPage(found[start : start + size], (Form(form, (fields,), live=True),))


def reach_of_buttons(window: WindowContext, page: ListPage[T]) -> tuple[Node, ...]:
    """Return the note for buttons that act on all of a page, if the list has others."""
    return (Text(window.voice.say("window.this_page"), "quiet"),) if page.controls else ()


def page_of_fighters(
    window: WindowContext, id: str, fighters: Sequence[Fighter], size: int = PAGE
) -> ListPage[Fighter]:
    return page_of(window, id, fighters, lambda each: window.voice.name(each.id), size)

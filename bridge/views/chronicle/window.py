"""The chronicle's window."""

from collections.abc import Iterator
from itertools import groupby

from bridge.protocol.description import Box, Button, Check, Form, Node, Text, View
from bridge.protocol.intents import Export
from bridge.views.chronicle.story import Paragraph, Story
from bridge.views.context import WindowContext
from bridge.views.intents import carry
from bridge.views.paging import page_of

FORM = "chronicle"
PARAGRAPHS = 100  # on a page


def shows_secrets(window: WindowContext) -> bool:
    """Whether a GM has asked for the whole version."""
    return window.viewer.gm and bool(window.draft(FORM).get("whole"))


def chronicle(window: WindowContext, story: Story, subject: str | None) -> View:
    say, whole = window.voice.say, shows_secrets(window)
    label = say("chronicle.download_whole" if whole else "chronicle.download")
    download = Button("file", label, carry(Export("file", whole, subject)))
    head: tuple[Node, ...] = (Box((download,), "chips"),)
    if window.viewer.gm:
        keep = Button(
            "journal", say("chronicle.keep"), carry(Export("journal", False, subject)), hint=say("chronicle.keep_hint")
        )
        version = Form(FORM, (Check("whole", say("chronicle.whole")),), live=True)
        head = (Box((download,) if whole else (keep, download), "chips"), version)
    told = [(number, each) for number, chapter in enumerate(story.chapters) for each in chapter.paragraphs]
    page = page_of(
        window, "chronicle", told, lambda each: f"{story.chapters[each[0]].heading} · {each[1].text}", PARAGRAPHS
    )
    chapters = (
        Box(tuple(texts(tuple(each for _, each in part))), title=story.chapters[number].heading)
        for number, part in groupby(page.items, lambda each: each[0])
    )
    return View(story.title, (*head, *texts(story.opening), *page.controls, *chapters), width=620)


def texts(paragraphs: tuple[Paragraph, ...]) -> Iterator[Node]:
    for each in paragraphs:
        yield Box((Text(each.lead, "strong"), Text(each.text)), "card") if each.lead else Text(each.text)

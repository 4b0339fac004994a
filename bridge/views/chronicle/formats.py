"""A story as the page of a journal entry, or as a Markdown file. In both, every word of it stays text."""

import re
from collections.abc import Callable, Iterator

from bridge.cards.html import safe
from bridge.text.controls import printable
from bridge.views.chronicle.story import Paragraph, Story

# What Markdown or its common dialects read as markup: anywhere, in an address, or at the start of a paragraph.
MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@=^{}%]|:(?=\S)|(?<=www)\.|^[-+]", re.IGNORECASE)


def to_html(story: Story) -> str:
    """The entry's name is the title."""

    def paragraph(each: Paragraph) -> str:
        return (
            f"<p><strong>{safe(each.lead)}</strong> {safe(each.text)}</p>" if each.lead else f"<p>{safe(each.text)}</p>"
        )

    return "".join(blocks(story, lambda heading: f"<h2>{safe(heading)}</h2>", paragraph))


def to_markdown(story: Story) -> str:
    def paragraph(each: Paragraph) -> str:
        return f"**{literal(each.lead)}** {literal(each.text)}" if each.lead else literal(each.text)

    body = blocks(story, lambda heading: f"## {literal(heading)}", paragraph)
    return "\n\n".join([f"# {literal(story.title)}", *body]) + "\n"


def blocks(story: Story, heading: Callable[[str], str], paragraph: Callable[[Paragraph], str]) -> Iterator[str]:
    yield from map(paragraph, story.opening)
    for chapter in story.chapters:
        yield heading(chapter.heading)
        yield from map(paragraph, chapter.paragraphs)


def literal(text: str) -> str:
    """Return Markdown that shows this text as it is, on one line."""
    line = MARKUP.sub(r"\\\g<0>", printable(re.sub(r"[\r\n\t]+", " ", text)).strip())
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)

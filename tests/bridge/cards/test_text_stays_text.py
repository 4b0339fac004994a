"""Users' text stays text in every field of a card, in both outputs."""

import io
import re
from html.parser import HTMLParser

import pytest
from rich.console import Console

from bridge.cards import Card, to_html
from bridge.cards.card import Ledger, LedgerRow, Passage
from bridge.cards.terminal import to_terminal
from testkit.standin.sanitise import sanitise

ODD = [
    "<img src=x onerror=f()>",
    '"><b title="',
    "{{x}}",
    "[[1d6]]",
    "[[[/r 1d6]]]",
    "@UUID[Actor.a]{b}",
    "https://example.org",
    "[bold red]x[/]",
    ":skull:",
    "&lt;",
]


def card_with(text):
    row = LedgerRow(text, text, text)
    return Card(
        text,
        text,
        text,
        rulings=(text,),
        passages=(Passage(text, text, text, (text,)),),
        order=(row,),
        summary=text,
        ledgers=(Ledger(text, (row,), row, (row,), row, (text,)),),
    )


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.shape, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.shape.append((tag, [name for name, _ in attrs]))

    def handle_data(self, data):
        self.texts.append(data)


def printed(card):
    console = Console(file=io.StringIO(), width=100)
    console.print(to_terminal(card))
    return console.file.getvalue()


@pytest.mark.parametrize("text", ODD)
def test_html_has_the_same_elements_and_shows_the_text(text):
    odd, plain = Page(to_html(card_with(text))), Page(to_html(card_with("§")))
    assert odd.shape == plain.shape
    shown = [each.replace("\N{WORD JOINER}", "") for each in odd.texts]
    assert shown == [each.replace("§", text) for each in plain.texts]


@pytest.mark.parametrize("text", ODD)
def test_foundry_finds_no_roll_link_or_template(text):
    assert not re.search(r"\[\[|\{\{|@\w+\[|://", "".join(Page(to_html(card_with(text))).texts))


def test_the_sanitiser_removes_nothing():
    html = to_html(card_with("Odo"))
    assert sanitise(html) == html


@pytest.mark.parametrize("text", ODD)
def test_the_terminal_prints_it_as_it_is(text):
    card = Card("Attack", text, rulings=(text,), passages=(Passage("", text, text, (text,)),))
    assert printed(card).count(text) == 5


@pytest.mark.parametrize("control", ["\x1b", "\x07", "\x9b", "\r", "\u202e", "\ud800"])
def test_control_characters_reach_neither_output(control):
    card = card_with(f"a{control}[2Jb")
    assert control not in printed(card) + to_html(card)

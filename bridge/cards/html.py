"""A card as a Foundry chat message. Jinja loads on first use, to keep start-up quick."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.cards.card import Card
from bridge.text.controls import printable

if TYPE_CHECKING:
    from jinja2 import Template

# Foundry seeks rolls, document links and addresses in the text once it is parsed, so escaping does not stop it.
# An invisible word joiner at these places does.
SYNTAX = re.compile(r"(?=\[)|(?<=[\[{@])|(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)
SUSPECT = re.compile(r"[\[{@/]|www", re.IGNORECASE)


def disarm(text: str) -> str:
    """Text that looks the same, and in which Foundry finds none of its syntax. It still needs HTML escaping."""
    text = printable(text)
    return SYNTAX.sub("\N{WORD JOINER}", text) if SUSPECT.search(text) else text


def to_html(card: Card) -> str:
    """The module adds the buttons, and strikes the card through by giving it the class `estoc-undone`."""
    return template().render(card=card)


@cache
def template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    def finalise(value: object) -> object:
        return disarm(value) if type(value) is str else value  # a macro's markup is disarmed already

    source = Path(__file__).with_name("card.html.jinja").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, finalize=finalise, undefined=StrictUndefined)
    return environment.from_string(re.sub(r"\n *", "", source))

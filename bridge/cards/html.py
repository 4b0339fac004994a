"""A card as a Foundry chat message. Every string of a card enters the markup through `safe`."""

import re
from functools import lru_cache
from html import escape

from bridge.cards.card import Card, Ledger, LedgerRow, Passage
from bridge.text.controls import printable

# Foundry seeks rolls, document links and addresses in the text once it is parsed, so escaping does not stop it.
# An invisible word joiner at these places does.
SYNTAX = re.compile(r"(?<=[\[{@])|(?<=:)(?=//)|(?<=www)(?=\.)", re.IGNORECASE)

# A fight says the same few things again and again, and a card is drawn while its players wait.
remembered = lru_cache(maxsize=2048)


@remembered
def safe(text: str) -> str:
    """Markup that shows this text, and in which neither the browser nor Foundry finds a command."""
    return escape(SYNTAX.sub("\N{WORD JOINER}", printable(text)))


def to_html(card: Card) -> str:
    """The module adds the buttons, and strikes the card through by giving it the class `estoc-undone`."""
    parts = [f'<article class="estoc-card estoc-tone-{card.tone}"><header>']
    if card.who:
        parts.append(f'<span class="estoc-who">{safe(card.fighters)}</span>')
    parts.append(f'<span class="estoc-what">{safe(card.what)}</span></header>')
    parts += [f'<p class="estoc-ruling">{safe(ruling)}</p>' for ruling in card.rulings]
    parts += map(passage, card.passages)
    if card.order:
        turns = (f"<li>{safe(turn.label)} <b>{safe(turn.value)}</b></li>" for turn in card.order)
        parts += ['<ul class="estoc-order">', *turns, "</ul>"]
    if card.ledgers:
        parts.append(f'<details class="estoc-ledgers"><summary>{safe(card.summary)}</summary>')
        parts += [*map(table, card.ledgers), "</details>"]
    parts.append("</article>")
    return "".join(parts)


@remembered
def passage(told: Passage) -> str:
    kind = "estoc-result" if told.strong else "estoc-passage"
    said_by_heading = told.effects and not (told.strong or told.quote)  # as in "Wulf takes a stance."
    markup = "" if said_by_heading else f'<p class="{kind}" title="{safe(told.rule)}">{safe(told.text)}</p>'
    if told.quote:
        markup += f'<p class="estoc-quote">{safe(told.quote)}</p>'
    if told.effects:
        effects = "".join([f"<li>{safe(effect)}</li>" for effect in told.effects])
        markup += f'<ul class="estoc-effects">{effects}</ul>'
    if told.reading:
        markup += f'<p class="estoc-note">{safe(told.reading)}</p>'
    return markup


def table(ledger: Ledger) -> str:
    parts = [f"<table><caption>{safe(ledger.title)}</caption><tbody>"]
    for rows, last in ((ledger.rows, ledger.total), (ledger.against, ledger.needed)):
        parts += map(row, rows)
        if last:
            parts.append(row(last, "estoc-total"))
    parts.append("</tbody></table>")
    parts += [f'<p class="estoc-note">{safe(note)}</p>' for note in ledger.notes]
    return "".join(parts)


@remembered
def row(line: LedgerRow, kind: str = "estoc-line") -> str:
    return (
        f'<tr class="{kind}"><th scope="row">{safe(line.label)}</th>'
        f'<td class="estoc-rule">{safe(line.rule)}</td><td class="estoc-value">{safe(line.value)}</td></tr>'
    )

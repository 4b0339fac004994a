"""What an action did, as a card: for the GM or for everyone, in Foundry's chat or in a terminal."""

from bridge.cards.card import Button, Card
from bridge.cards.compose import card_of, public_card, refusal_card
from bridge.cards.html import to_html
from bridge.cards.public import Account, Report, Secrets, public, public_lines

__all__ = [
    "Account", "Button", "Card", "Report", "Secrets", "card_of", "public", "public_card", "public_lines",
    "refusal_card", "to_html",
]  # fmt: skip

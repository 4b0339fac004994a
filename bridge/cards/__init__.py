"""What an action did, as a card: for the GM or for everyone, in Foundry's chat or in a terminal."""

from bridge.cards.card import Card, LiveButton
from bridge.cards.compose import card_of, chat_card, refusal_card
from bridge.cards.html import to_html

__all__ = ["Card", "LiveButton", "card_of", "chat_card", "refusal_card", "to_html"]

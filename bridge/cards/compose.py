"""From an action and what it did to a card."""

from typing import TYPE_CHECKING

from bridge.cards.card import Card, Ledger, Passage, Row
from bridge.cards.public import Account, Report, Secrets, public
from bridge.text import Speaker
from rules_core.ledger import Lines
from rules_core.outcome import Done, Event, Refused

if TYPE_CHECKING:
    from rules_core.actions.action import Action


def card_of(action: "Action", done: Done, speaker: Speaker) -> Card:
    """The whole of it, for the GM's eyes only."""
    return compose(action, Report.of(done), speaker)


def public_card(action: "Action", done: Done, speaker: Speaker, secrets: Secrets) -> Card | None:
    """The card for the chat log, or None if the players saw nothing happen."""
    return compose(action, public(action, done, secrets, speaker.fighters), speaker.for_players())


def refusal_card(action: "Action", refused: Refused, speaker: Speaker) -> Card:
    passages = Passage(refused.rule, speaker.refusal(refused), strong=True), Passage("", speaker.remedy(refused))
    return Card(speaker.verb(action.verb), tone="refused", passages=passages)


def compose(action: "Action", report: Report, speaker: Speaker) -> Card:
    return Card(
        what=speaker.verb(action.verb),
        who=speaker.name(action.by) if action.by else "",
        whom=speaker.name(action.target) if action.target else "",
        passages=tuple(passage(event, speaker) for event in report.events),
        ledgers=tuple(ledger(roll, speaker) for roll in report.rolls),
    )


def passage(event: Event, speaker: Speaker) -> Passage:
    return Passage(event.rule, speaker.event(event))


def ledger(roll: Account, speaker: Speaker) -> Ledger:
    return Ledger(speaker.roll(roll.name), rows(roll.lines, speaker))


def rows(lines: Lines, speaker: Speaker) -> tuple[Row, ...]:
    return tuple(Row(speaker.line(line), speaker.signed(line.value), line.rule) for line in lines)

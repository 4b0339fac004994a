"""Whole ledgers, secret lines and rolls included. For the GM's window alone."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bridge.cards.card import Ledger, Row
from bridge.cards.compose import card_of
from bridge.cards.ledgers import ledger
from bridge.cards.public import Account
from bridge.protocol.intents import Press
from bridge.views.description import Box, Button, Fold, Node, Table, Text, Tone
from bridge.views.intents import carry
from bridge.views.sight import Past, Sight
from bridge.views.words import headline
from rules_core.outcome import Done

MOST_ENTRIES = 20


def ledgers(sight: Sight, history: Sequence[Past]) -> Iterator[Node]:
    """The latest first."""
    rolled = [past for past in history if past.rolls][-MOST_ENTRIES:]
    if not rolled:
        yield Text(sight.voice.say("gm.no_rolls"), "quiet")
    for number, entries in groupby(reversed(rolled), key=lambda past: past.round):
        title = sight.voice.say("window.round", round=number) if number else sight.voice.say("window.before_fight")
        yield Box(tuple(entry(sight, past) for past in entries), title=title)


def entry(sight: Sight, past: Past) -> Node:
    voice = sight.voice
    card = card_of(past.action, Done(sight.encounter, (), past.rolls, past.events, (), ()), voice)
    told = [" ".join(filter(None, (each.text, each.quote, ", ".join(each.effects)))) for each in card.passages]
    head: list[Node] = [Text(headline(voice, past.action), "strong"), *(Text(text, "quiet") for text in told[:4])]
    for group, buttons in groupby(past.buttons, key=lambda button: button.group):
        presses = (Button(f"press-{each.id}", each.label, carry(Press(each.id)), hint=each.hint) for each in buttons)
        head.append(Box((*((Text(group, "quiet"),) if group else ()), *presses), "row"))
    body: tuple[Node, ...] = (
        *(Text(text, "quiet") for text in told[4:]),
        Box(tuple(map(account, card.ledgers)), "columns"),
    )
    return Fold(f"ledger-{identity(past)}", voice.say("gm.ledger"), body, tuple(head))


def identity(past: Past) -> str:
    """Stays with an entry as newer ones push it down the list, so that it stays unfolded."""
    return f"{past.round}-{past.action.verb}-{past.action.by}-{past.rolls[0].dice}"


def account(ledger: Ledger) -> Node:
    sections: tuple[tuple[Sequence[Row | None], Tone], ...] = (
        (ledger.rows, "plain"), ((ledger.total,), "strong"), (ledger.against, "plain"), ((ledger.needed,), "strong"),
    )  # fmt: skip
    rows = tuple(
        (Text(row.label, tone), Text(row.rule, "quiet"), Text(row.value, tone))
        for lines, tone in sections
        for row in lines
        if row
    )
    return Box((Table((), rows), *(Text(note, "quiet") for note in ledger.notes)), title=ledger.title)


def secret_rolls(sight: Sight, history: Sequence[Past]) -> Iterator[Node]:
    """This round's, each in a line that unfolds into its ledger."""
    voice = sight.voice
    rolls = [roll for past in history if past.round == sight.encounter.round for roll in past.rolls if roll.secret]
    folds = tuple(
        Fold(
            f"secret-{index}",
            voice.say("gm.secret_roll", who=roll.by, roll=roll.name, total=roll.total),
            (account(ledger(Account.of(roll), voice)),),
        )
        for index, roll in enumerate(rolls)
    )
    if folds:
        yield Box(folds, "columns", voice.say("gm.secret_rolls"))

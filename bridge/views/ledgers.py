"""Whole ledgers, secret lines and rolls included. For the GM's window alone."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from bridge.cards.card import Ledger, LedgerRow, Passage
from bridge.cards.compose import card_of
from bridge.cards.ledgers import ledger
from bridge.protocol.description import Box, Button, Fold, Node, Table, Text, Tone
from bridge.protocol.intents import Press
from bridge.views.context import PastAction, WindowContext
from bridge.views.intents import carry
from bridge.views.words import round_name
from bridge.visibility.report import Account
from rules_core.outcome import Done

MOST_ENTRIES = 20
MOST_TOLD = 4  # sentences of a folded entry


def ledgers(window: WindowContext, history: Sequence[PastAction]) -> Iterator[Node]:
    """The latest first."""
    entries = worth_reading(history)[-MOST_ENTRIES:]
    if not entries:
        yield Text(window.voice.say("gm.no_rolls"), "quiet")
    for number, of_round in groupby(reversed(entries), key=lambda past: past.round):
        yield Box(tuple(entry(window, past) for past in of_round), title=round_name(window.voice, number))


def latest(window: WindowContext, history: Sequence[PastAction]) -> Iterator[Node]:
    """The last thing that a fighter did, with the buttons that no card can show, after those that the round offers."""
    for past in history:
        if past.action.starts_round and past.buttons:
            yield Box((buttons(past),), "card", round_name(window.voice, past.round))
    for past in worth_reading(history)[-1:]:
        if not past.action.starts_round:
            yield Box((entry(window, past),), "card")


def worth_reading(history: Sequence[PastAction]) -> list[PastAction]:
    return [past for past in history if past.rolls or past.buttons]


def entry(window: WindowContext, past: PastAction) -> Node:
    voice = window.voice
    # It stays with an entry as newer ones push it down the list, so that the entry stays unfolded.
    key = f"ledger-{past.round}-{past.action.verb}-{past.action.by}-{past.rolls[0].dice if past.rolls else ''}"
    rolls = past.rolls if window.unfolded(key) else ()
    card = card_of(past.action, Done(window.encounter, (), rolls, past.events, (), ()), window.viewer, voice)
    told = [Text(retold(passage), "quiet") for passage in card.passages]
    what = card.what if card.who else voice.verb(past.action.verb)
    title = voice.say("card.setting", field=card.fighters, value=what) if card.who else what
    head: list[Node] = [Text(title, "strong"), *told[:MOST_TOLD]]
    if past.buttons:
        head.append(buttons(past))
    if not past.rolls:
        return Box(tuple(head), "tight")
    body: tuple[Node, ...] = (*told[MOST_TOLD:], Box(tuple(map(account, card.ledgers)), "columns"))
    return Fold(key, voice.say("gm.ledger"), body, tuple(head))


def buttons(past: PastAction) -> Node:
    return Box(tuple(Button(f"press-{each.id}", each.label, carry(Press(each.id))) for each in past.buttons), "row")


def retold(passage: Passage) -> str:
    effects = f"({', '.join(passage.effects)})" if passage.effects else ""
    return " ".join(filter(None, (passage.text, passage.quote, effects)))


def account(ledger: Ledger) -> Node:
    sections: tuple[tuple[Sequence[LedgerRow | None], Tone], ...] = (
        (ledger.rows, "plain"), ((ledger.total,), "strong"), (ledger.against, "plain"), ((ledger.needed,), "strong"),
    )  # fmt: skip
    rows = tuple(
        (Text(row.label, tone), Text(row.rule, "quiet"), Text(row.value, tone))
        for lines, tone in sections
        for row in lines
        if row
    )
    return Box((Table((), rows), *(Text(note, "quiet") for note in ledger.notes)), title=ledger.title)


def secret_rolls(window: WindowContext, history: Sequence[PastAction], fighters: Container[str]) -> Iterator[Node]:
    """List this round's secret rolls, each in a line that unfolds into its ledger."""
    voice = window.voice
    rolls = [roll for past in history if past.round == window.encounter.round for roll in past.rolls if roll.secret]
    folds = tuple(
        Fold(
            f"secret-{index}",
            voice.say("gm.secret_roll", who=roll.by, roll=roll.name, total=roll.total),
            (account(ledger(Account.of(roll), voice)),) if window.unfolded(f"secret-{index}") else (),
        )
        for index, roll in enumerate(rolls)
        if roll.by in fighters
    )
    if folds:
        yield Box(folds, "columns", voice.say("gm.secret_rolls"))

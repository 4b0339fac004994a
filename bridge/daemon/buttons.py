"""A step's buttons: who is offered them, and when they go stale."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.cards import public
from bridge.daemon.exchange import Exchange
from bridge.daemon.steps import Button, StepId
from bridge.text import Speaker
from rules_core import Action, Done, consider


def buttons_of(exchange: Exchange, action: Action, done: Done, speaker: Speaker, on_card: bool) -> Iterator[Button]:
    board = exchange.fight.board

    def button(
        label: str, by: str | None, seen: bool, offer: Action | None = None, choice: str | None = None
    ) -> Button:
        shown = on_card and seen
        id = exchange.new_id("public" if shown else "secret")
        return Button(id, label, by, board.owners(by) if shown else (), shown, offer, choice)

    if action.verb == "end_fight":
        users = tuple(sorted({user for key in board.players for user in board.owners(key)}))
        yield Button(exchange.new_id("public"), speaker.say("daemon.report"), users=users, public=on_card)
    spots = {event.entry.spot: event for event in done.events if event.entry and event.entry.spot}
    if done.offers or done.choices or spots:
        report = public(action, done, exchange.secrets, speaker.fighters)
        for offer in done.offers:
            yield button(speaker.offer(offer), None if offer.needs_gm else offer.by, offer in report.offers, offer)
        for choice in done.choices:
            yield button(speaker.choice(choice), choice.by, choice in report.choices, choice=choice.name)
        for number, (spot, event) in enumerate(spots.items(), 1):
            label = speaker.say("reading.correct_one" if len(spots) > 1 else "reading.correct", number=number)
            yield replace(button(label, None, event in report.events), spot=spot)


def close(exchange: Exchange, buttons: dict[str, StepId]) -> None:
    fight = exchange.fight
    for key, step in buttons.items():
        if fight.books.live.pop(key, None) and fight.step(step).button(key).public:
            exchange.revised.setdefault(step, False)


def overtaken(exchange: Exchange, changed: tuple[str, ...], *, amendments: bool = False) -> dict[str, StepId]:
    """The live buttons whose moment has passed: offers that the rules would now refuse, and perhaps all amendments."""
    fight, stale = exchange.fight, {}
    for key, step in fight.books.live.items():
        button = fight.step(step).button(key)
        if offer := button.offer:
            concerned = offer.by in changed or offer.target in changed
            if concerned and consider(fight.encounter, offer, exchange.rulebook).refusal:
                stale[key] = step
        elif amendments and button.choice:
            stale[key] = step
    return stale

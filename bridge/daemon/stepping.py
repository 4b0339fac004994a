"""Resolving an action, and entering it in the fight with its card and buttons."""

from msgspec.structs import replace

from bridge.cards import Secrets, public_card, to_html
from bridge.daemon.buttons import buttons_of, close, overtaken
from bridge.daemon.exchange import Exchange
from bridge.daemon.fight import Attempt
from bridge.daemon.steps import Dice, Moment, Step
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Card, Die
from rules_core import resolve
from rules_core.actions.action import Action
from rules_core.dice import GivenDice, RealDice
from rules_core.outcome import Done, Outcome
from rules_core.state.encounter import Encounter


def throw(
    exchange: Exchange,
    action: Action,
    given: Dice | None = None,
    typed: frozenset[str] = frozenset(),
    encounter: Encounter | None = None,
) -> tuple[Outcome, Dice]:
    """How the action ends, and its dice so far: those given, and then the dealer's. Nothing is applied."""
    books, given = exchange.fight.books, given or {}
    fresh = exchange.dealer.dice(books.throws)
    dice = GivenDice(given, RealDice(typed, fresh) if typed else fresh)
    outcome = resolve(encounter or exchange.encounter, action, dice, exchange.rulebook)
    new = {name: values for name, values in dice.used.items() if len(values) > len(given.get(name, ()))}
    books.throws += bool(new)
    return outcome, given | new


def apply(exchange: Exchange, action: Action, done: Done) -> None:
    """Take in something that no undo takes back, because it only follows the scene."""
    exchange.dealer.witness(action, done)
    exchange.become(done.encounter, done.changed)
    if done.changed:
        close(exchange, overtaken(exchange, done.changed))


def enter(
    exchange: Exchange,
    action: Action,
    done: Done,
    dice: Dice,
    *,
    joined: bool = False,
    pressed: str | None = None,
    announce: bool = True,
    animate: bool = True,
) -> None:
    """Make it the fight's latest step. A `joined` step is undone with the one before."""
    before = exchange.encounter
    exchange.dealer.witness(action, done)
    speaker = exchange.speaker(done.encounter)
    card = public_card(action, done, speaker, secrets_of(exchange, action)) if announce else None
    step = replace(
        bare_step(exchange, done.encounter, done.changed, pressed),
        action=action,
        dice=dice,
        rolls=done.rolls,
        events=done.events,
        card=exchange.new_id("card") if card else None,
        buttons=tuple(buttons_of(exchange, action, done, speaker, on_card=card is not None)),
        joined=joined,
    )
    exchange.fight.add_step(step)
    push(exchange, step)
    if card and step.card:
        token = exchange.fight.board.tokens.get(action.by or "")
        thrown = tuple([Die(*die) for die in card.dice]) if animate else ()
        author = token.id if token and not token.hidden and not was_hidden(done, token.id) else None
        exchange.cards.append(Card(step.card, to_html(card), author, exchange.buttons(step), thrown))
    if before.round != done.encounter.round:
        turn_the_page(exchange)


def play(exchange: Exchange, action: Action) -> None:
    """Resolve and enter something that no user asked for, and so has nobody to refuse."""
    outcome, dice = throw(exchange, action)
    if isinstance(outcome, Done):
        enter(exchange, action, outcome, dice)


def secrets_of(exchange: Exchange, action: Action) -> Secrets:
    secrets, tokens = exchange.secrets, exchange.fight.board.tokens.values()
    if action.verb != "round":
        return secrets
    return Secrets(secrets.players, secrets.reveal, {each.id for each in tokens if not (each.combatant or each.owners)})


def was_hidden(done: Done, key: str) -> bool:
    fighter = done.encounter.fighters.get(key)
    return fighter is not None and "hidden" in fighter.conditions


def bare_step(exchange: Exchange, after: Encounter, changed: tuple[str, ...], pressed: str | None = None) -> Step:
    """Move the fight on, and give the step that would take it back. It is still to be added and pushed."""
    fight, before = exchange.fight, exchange.encounter
    books = fight.books
    exchange.become(after, changed)
    closed = dict(books.live) if before.round != after.round else overtaken(exchange, changed, amendments=True)
    if pressed in books.live:
        closed[pressed] = books.live[pressed]
    books.undone = []
    moments = Moment.of(before, after, changed), Moment.of(after, before, changed)
    return Step(fight.store.next_step_id(), books.top, None, *moments, closed=closed, opening=books.opening)


def push(exchange: Exchange, step: Step) -> None:
    books = exchange.fight.books
    close(exchange, step.closed)
    books.live |= {button.id: step.id for button in step.buttons}
    books.top = step.id
    if step.before.round != step.after.round:
        books.opening = step.id
    exchange.eventful = True


def turn_the_page(exchange: Exchange) -> None:
    """A round has begun, or the fight is over. Nothing asked for before may fire by surprise now."""
    fight = exchange.fight
    drop_waiting(exchange)
    players = sorted(
        {user for key in fight.board.players & fight.encounter.fighters.keys() for user in fight.board.owners(key)}
    )
    if fight.encounter.round == 0:
        exchange.show(players, gms=True, open=Look("report"))
    elif players:
        exchange.show(players, open=Look("reminder"))


def drop_waiting(exchange: Exchange) -> None:
    books = exchange.fight.books
    for attempt in books.waiting.values():
        tell_sender(exchange, attempt, "daemon.lapsed")
    books.waiting = {}


def tell_sender(exchange: Exchange, attempt: Attempt, message: str) -> None:
    speaker = exchange.speaker()
    exchange.show([attempt.sender.id], text=speaker.say(message, what=speaker.verb(attempt.action.verb)))

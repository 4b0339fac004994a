"""Which window a `view` intent names, and what its user may see of the fight."""

from collections.abc import Callable, Iterable
from itertools import islice

from msgspec.structs import replace

from bridge import views
from bridge.cards.card import Button
from bridge.daemon import acting, correcting, pressing, prompts, rereading, simulating, tracker
from bridge.daemon.enlisting import as_seen
from bridge.daemon.exchange import Exchange
from bridge.daemon.steps import Step
from bridge.protocol.intents import Look
from bridge.views.description import Text, View
from bridge.views.words import notice
from rules_core.book.reading import unknown

RECENT = 30  # steps in the GM's window


def window(exchange: Exchange, look: Look) -> View | None:
    """None closes it: there is nothing to show any more."""
    if look.name not in WINDOWS:
        raise unknown("window", look.name, WINDOWS, "name")
    request, board = exchange.request, exchange.fight.board
    sight = views.Sight(
        exchange.encounter,
        exchange.rulebook,
        exchange.voice,
        request.sender.gm,
        owned=board.owned_by(request.sender.id),
        reveal=request.settings.reveal,
        drafts=look.state,
        players=frozenset(board.players),
        may_edit=request.settings.player_sheets,
        player_odds=request.settings.player_odds,
    )
    return WINDOWS[look.name](exchange, sight, look)


def own_tokens(exchange: Exchange, keys: Iterable[str | None]) -> list[views.Token]:
    tokens = (exchange.sees(key) for key in keys if exchange.commands(key))
    return [as_seen(token) for token in tokens if token]


def panel(exchange: Exchange, sight: views.Sight, look: Look) -> View:
    target = exchange.sees(look.target)
    for token in own_tokens(exchange, [look.token]):
        return views.panel(sight, token, as_seen(target) if target else None, own_tokens(exchange, look.tokens))
    return notice(sight.voice, "window.select_token")


def presets(exchange: Exchange, sight: views.Sight, look: Look) -> View:
    return views.presets(sight, own_tokens(exchange, look.tokens or [look.token]))


def sheet(exchange: Exchange, sight: views.Sight, look: Look) -> View:
    tokens = own_tokens(exchange, look.tokens or [look.token])
    view = views.sheet(sight, tokens)
    on_board = (exchange.fight.board.tokens[token.id] for token in tokens)
    if read := next((token for token in on_board if exchange.adapter.matches(token, exchange.rulebook)), None):
        caution = Text(sight.voice.say("mapping.from_actor"), "warning")
        return replace(view, children=(caution, *correcting.way_in(exchange, sight, read.id), *view.children))
    return view


def state(exchange: Exchange, sight: views.Sight, look: Look) -> View | None:
    exchange.require_gm()
    return views.state(sight, look.token) if look.token and look.token in sight.encounter.fighters else None


def gm(exchange: Exchange, sight: views.Sight, look: Look) -> View:
    exchange.require_gm()
    fight, books = exchange.fight, exchange.fight.books
    steps = list(islice(fight.past(), RECENT))
    if books.opening and all(step.id != books.opening for step in steps):
        steps.append(fight.step(books.opening))
    held = [
        views.Waiting(key, attempt.sender.name, attempt.action)
        for key, attempt in books.waiting.items()
        if attempt.question is None
    ]
    view = views.gm_window(sight, history(exchange, steps), held, bool(books.top), bool(books.undone))
    asked = [prompts.reopen(sight.voice, key, each.question) for key, each in books.waiting.items() if each.question]
    ways_in = *correcting.way_in(exchange, sight), *rereading.way_in(exchange, sight)
    return replace(view, children=(*view.children[:1], *asked, *view.children[1:], *ways_in))


def report(exchange: Exchange, sight: views.Sight, look: Look) -> View:
    """Of the fight in progress, or else of the last, from the ambush that may have opened it."""
    steps: list[Step] = []
    fought = sight.encounter.round > 0
    for step in exchange.fight.past():
        if step.action and step.action.verb == "end_fight":
            if fought:
                break
            fought = True
        steps.append(step)
    return views.report(sight, history(exchange, steps))


def history(exchange: Exchange, latest_first: list[Step]) -> list[views.Past]:
    live = exchange.fight.books.live
    return [
        views.Past(
            step.after.round,
            step.action,
            step.rolls,
            step.events,
            [Button(each.id, each.label, each.by) for each in step.buttons if each.id in live],
        )
        for step in reversed(latest_first)
        if step.action
    ]


def reminder(exchange: Exchange, sight: views.Sight, look: Look) -> View | None:
    return views.reminder(sight)


def question(exchange: Exchange, sight: views.Sight, look: Look) -> View | None:
    """The one named, or once that is settled the next one put to this user."""
    sender = exchange.request.sender
    waiting = exchange.fight.books.waiting
    for key, attempt in sorted(waiting.items(), key=lambda item: item[0] != look.subject):
        users = acting.answerers(exchange, attempt)
        if sender.id in users or (sender.gm and (key == look.subject or not users)):
            if attempt.question:
                thrown = attempt.dice.get(attempt.question.name, ())
                return views.question(sight, key, attempt.question, attempt.action, thrown)
            return prompts.approval(sight, views.Waiting(key, attempt.sender.name, attempt.action))
    return None


def options(exchange: Exchange, sight: views.Sight, look: Look) -> View | None:
    found = pressing.live_button(exchange, look.subject or "")
    if found and pressing.may_press(exchange, found[1]) and (choice := pressing.choice_of(exchange, *found)):
        return prompts.options(sight.voice, found[1].id, choice)
    return None


def tracker_astray(exchange: Exchange, sight: views.Sight, look: Look) -> View | None:
    exchange.require_gm()
    if not tracker.astray(exchange):
        return None
    return prompts.tracker(sight.voice, exchange.request.facts.round, sight.encounter.round, tracker.choices(exchange))


WINDOWS: dict[str, Callable[[Exchange, views.Sight, Look], View | None]] = {
    "panel": panel,
    "presets": presets,
    "sheet": sheet,
    "state": state,
    "gm": gm,
    "report": report,
    "reminder": reminder,
    "question": question,
    "options": options,
    "tracker": tracker_astray,
    "mapping": correcting.mapping,
    "reading": rereading.form,
    "corrections": rereading.listed,
    "simulation": simulating.simulation,
}

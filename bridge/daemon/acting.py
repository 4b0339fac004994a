"""Actions that users ask for: who may, the GM's approval, and the questions that the rules stop to ask."""

from msgspec.structs import replace

from bridge import views
from bridge.daemon import history
from bridge.daemon.exchange import Declined, Exchange
from bridge.daemon.fight import Attempt
from bridge.daemon.remembering import doubtful_at, remember_answer, take_up_corrections
from bridge.daemon.stepping import enter, tell_sender, throw
from bridge.protocol.intents import Act, Answer, Cancel, Group, Look
from bridge.protocol.outbound import Reply
from rules_core import consider, read_action
from rules_core.actions.action import Action
from rules_core.book.tables import read_cell
from rules_core.outcome import Done, Question, Refused

# Declarations hold nobody up, so they need no approval.
DECLARATIONS = frozenset({"stance", "face"})
# These follow the scene, and come from its facts alone.
SCENE_VERBS = frozenset({"join", "leave", "survey"})


def act(exchange: Exchange, intent: Act | Group) -> Reply:
    if isinstance(intent, Group):
        exchange.require_gm()
        actions = [read_action(action) for action in intent.actions]
    else:
        actions = views.read_actions(intent.action, exchange.request.values, exchange.encounter, exchange.rulebook)
    if len(actions) != 1:
        exchange.require_gm()
    for action in actions:
        authorise(exchange, action)
    return begin(exchange, actions[0]) if len(actions) == 1 else act_together(exchange, actions)


def authorise(exchange: Exchange, action: Action) -> None:
    if action.verb in SCENE_VERBS:
        raise exchange.decline("daemon.from_the_scene")
    if action.needs_gm or action.answers or getattr(action, "to", None) or getattr(action, "path", None):
        exchange.require_gm()
    if not exchange.commands(action.by):
        raise exchange.decline("daemon.not_yours")
    for key in filter(None, (action.by, action.target)):
        token = exchange.sees(key)
        if token is None:
            raise exchange.decline("daemon.no_token")
        if key not in exchange.encounter.fighters:
            raise exchange.decline("daemon.no_sheet", name=token.name)


def begin(exchange: Exchange, action: Action, pressed: str | None = None) -> Reply:
    request = exchange.request
    attempt = Attempt(action, request.sender, typed=typed_fighters(exchange, action), pressed=pressed)
    if request.sender.gm or action.verb in DECLARATIONS:
        return pursue(exchange, attempt)
    for key, other in exchange.fight.books.waiting.items():
        if other.action.by == action.by:  # or a bad first die could be walked away from
            window = Look("question", subject=key) if may_answer(exchange, other) else None
            raise Declined(exchange.voice.say("daemon.still_waiting", who=action.by), open=window)
    if not request.settings.approval:
        return pursue(exchange, attempt)
    if refused := consider(exchange.encounter, action, exchange.rulebook).refusal:
        return refuse(exchange, refused)
    return hold(exchange, attempt)


def act_together(exchange: Exchange, actions: list[Action]) -> Reply:
    """The daemon rolls all their dice: that is the point of a group."""
    books, sender, voice = exchange.fight.books, exchange.request.sender, exchange.voice
    if not actions:
        raise exchange.decline("daemon.nobody")
    start = books.top
    replies = [pursue(exchange, Attempt(action, sender), joined=books.top != start) for action in actions]
    skipped = " ".join(dict.fromkeys(
        voice.say("daemon.skipped", who=action.by, reason=reply.text)
        for action, reply in zip(actions, replies, strict=True)
        if reply.status == "refused"
    ))  # fmt: skip
    if window := next((reply.open for reply in replies if reply.open), None):
        return exchange.reply("waiting", skipped, open=window)
    return exchange.reply("refused" if books.top == start else "done", skipped)


def typed_fighters(exchange: Exchange, action: Action) -> frozenset[str]:
    """Those of the two whose players throw real dice. A round's dice are always the daemon's: it waits for nobody."""
    request, board = exchange.request, exchange.fight.board
    typed: set[str | None] = set()
    if request.real_dice and (request.sender.gm or request.settings.real_dice):
        typed.add(action.by)
    if request.settings.real_dice and not exchange.typists.isdisjoint(board.owners(action.target)):
        typed.add(action.target)
    return frozenset(key for key in typed if key)


def pursue(exchange: Exchange, attempt: Attempt, *, joined: bool = False) -> Reply:
    """Resolve it as far as it goes, from the start, on the fight as it now stands."""
    fight, encounter = exchange.fight, None
    if attempt.amends:
        if attempt.amends != fight.books.top:
            return exchange.reply("refused", exchange.voice.say("daemon.stale"))
        encounter, _ = history.before(exchange, fight.step(attempt.amends))
    outcome, dice = throw(exchange, attempt.action, attempt.dice, attempt.typed, encounter)
    match outcome:
        case Refused():
            return refuse(exchange, outcome)
        case Question():
            return hold(exchange, replace(attempt, dice=dice, question=outcome))
        case Done():
            pressed = attempt.pressed
            if attempt.amends:
                amended = history.take_back(exchange)
                joined, pressed = amended.joined, None
            animate = not attempt.amends and not attempt.typed
            enter(exchange, attempt.action, outcome, dice, joined=joined, pressed=pressed, animate=animate)
            return exchange.reply()


def refuse(exchange: Exchange, refused: Refused) -> Reply:
    return exchange.reply("refused", exchange.voice.refusal(refused), refused.rule)


def hold(exchange: Exchange, attempt: Attempt) -> Reply:
    key = exchange.new_id("question")
    exchange.fight.books.waiting[key] = attempt
    exchange.eventful = True
    users, sender = answerers(exchange, attempt), exchange.request.sender
    if sender.id in users or (sender.gm and not users):
        return exchange.reply("waiting", open=Look("question", subject=key))
    ask(exchange, key)
    return exchange.reply("waiting", exchange.voice.say("daemon.waiting_for_die" if users else "daemon.waiting_for_gm"))


def ask(exchange: Exchange, key: str) -> None:
    users = answerers(exchange, exchange.fight.books.waiting[key])
    exchange.show(users, gms=not users, open=Look("question", subject=key))


def answerers(exchange: Exchange, attempt: Attempt) -> tuple[str, ...]:
    """The users who are asked for a die. With none, the question is the GM's."""
    question = attempt.question
    if question is None or question.kind != "die":
        return ()
    return (attempt.sender.id,) if question.by == attempt.action.by else exchange.fight.board.owners(question.by)


def may_answer(exchange: Exchange, attempt: Attempt) -> bool:
    sender = exchange.request.sender
    return sender.gm or sender.id in answerers(exchange, attempt)


def answer(exchange: Exchange, intent: Answer) -> Reply:
    attempt = waiting(exchange, intent.question)
    if not may_answer(exchange, attempt):
        raise exchange.decline("daemon.not_your_question")
    given = views.read_answer(exchange.request.values) if intent.answer is None else intent.answer
    question = attempt.question
    if question is None:
        if not isinstance(given, bool):
            raise exchange.decline("daemon.bad_option")
        if not given:
            return withdraw(exchange, intent.question, "daemon.rejected")
    elif question.kind == "die":
        attempt = with_die(exchange, attempt, question, given)
    else:
        if question.kind == "cell" and (given is None or read_cell(str(given)) is None):
            raise exchange.decline("daemon.bad_cell")
        if given is None or (question.kind == "choice" and given not in [each.answer for each in question.options]):
            raise exchange.decline("daemon.bad_option")
        remember_answer(exchange, question, given)
        attempt = replace(
            attempt, action=replace(attempt.action, answers={**attempt.action.answers, question.name: given})
        )

    del exchange.fight.books.waiting[intent.question]
    exchange.eventful = True
    reply = pursue(exchange, attempt)
    if reply.status == "refused" and attempt.sender.id != exchange.request.sender.id:
        tell_sender(exchange, attempt, "daemon.lapsed")
    if exchange.corrections:
        resume_settled(exchange)
    return reply


def resume_settled(exchange: Exchange) -> None:
    """Other actions may wait on the doubt that was just settled, as in a group's attack."""
    take_up_corrections(exchange)
    waiting = exchange.fight.books.waiting
    for key, other in list(waiting.items()):
        if key in waiting and other.question and (spot := other.question.spot) and not doubtful_at(exchange, spot):
            del waiting[key]
            if pursue(exchange, other).status == "refused":
                tell_sender(exchange, other, "daemon.lapsed")


def with_die(exchange: Exchange, attempt: Attempt, question: Question, given: object) -> Attempt:
    if given is None:
        return replace(attempt, typed=attempt.typed - {question.by})
    if not (exchange.request.sender.gm or exchange.request.settings.real_dice):
        raise exchange.decline("daemon.no_real_dice")
    if type(given) is not int or not 1 <= given <= question.sides:
        raise exchange.decline("daemon.bad_die", sides=question.sides)
    return replace(attempt, dice=attempt.dice | {question.name: [*attempt.dice.get(question.name, ()), given]})


def cancel(exchange: Exchange, intent: Cancel) -> Reply:
    attempt = waiting(exchange, intent.question)
    if attempt.dice or attempt.sender.id != exchange.request.sender.id:
        exchange.require_gm()
    return withdraw(exchange, intent.question, "daemon.cancelled")


def waiting(exchange: Exchange, key: str) -> Attempt:
    if attempt := exchange.fight.books.waiting.get(key):
        return attempt
    raise exchange.decline("daemon.settled")


def withdraw(exchange: Exchange, key: str, message: str) -> Reply:
    tell_sender(exchange, exchange.fight.books.waiting.pop(key), message)
    exchange.eventful = True
    return exchange.reply()

"""A card's buttons: a follow-up, an amendment, or the fight's report."""

from msgspec.structs import replace

from bridge.daemon import acting, history
from bridge.daemon.exchange import Exchange
from bridge.daemon.fight import Attempt
from bridge.daemon.steps import Button, Step
from bridge.protocol.intents import Look, Press
from bridge.protocol.outbound import Reply
from rules_core import resolve
from rules_core.dice import GivenDice, SeededDice
from rules_core.outcome import Choice, Done


def press(exchange: Exchange, intent: Press) -> Reply:
    found = live_button(exchange, intent.button)
    if found is None:
        raise exchange.decline("daemon.stale")
    step, button = found
    if not may_press(exchange, button):
        raise exchange.decline("daemon.not_yours")
    if button.offer:
        return acting.begin(exchange, button.offer, button.id)
    if button.spot:
        return exchange.reply(open=Look("reading", subject=button.id))
    if not button.choice:
        return exchange.reply(open=Look("report"))

    choice = choice_of(exchange, step, button)
    if choice is None or step.action is None:
        raise exchange.decline("daemon.stale")
    if intent.option is None:
        return exchange.reply(open=Look("options", subject=button.id))
    if not 0 <= intent.option < len(choice.options):
        raise exchange.decline("daemon.bad_option")
    answer = choice.options[intent.option].answer
    if answer == choice.chosen:
        return exchange.reply()
    action = replace(step.action, answers={**step.action.answers, choice.name: answer})
    return acting.pursue(exchange, Attempt(action, exchange.request.sender, step.dice, amends=step.id))


def live_button(exchange: Exchange, key: str) -> tuple[Step, Button] | None:
    fight = exchange.fight
    if key not in fight.books.live:
        return None
    step = fight.step(fight.books.live[key])
    return step, step.button(key)


def may_press(exchange: Exchange, button: Button) -> bool:
    if exchange.request.sender.gm or not (button.offer or button.choice or button.spot):
        return True
    return button.public and exchange.commands(button.by)


def choice_of(exchange: Exchange, step: Step, button: Button) -> Choice | None:
    done = again(exchange, step)
    return next((choice for choice in done.choices if choice.name == button.choice), None) if done else None


def again(exchange: Exchange, step: Step) -> Done | None:
    """The latest step, resolved again. None if it would now roll otherwise, as when one of the two has moved."""
    if step.action is None or step.id != exchange.fight.books.top:
        return None
    encounter, _ = history.before(exchange, step)
    outcome = resolve(encounter, step.action, GivenDice(step.dice, SeededDice(0)), exchange.rulebook)
    return outcome if isinstance(outcome, Done) and outcome.rolls == step.rolls else None

"""Plays a scenario's steps in order."""

from collections.abc import Iterator
from dataclasses import dataclass

from bridge.scenario.reader import Scenario, Step, fault, in_step
from bridge.text import Speaker
from rules_core import Rulebook, resolve
from rules_core.actions.action import Action
from rules_core.book.reading import BadData
from rules_core.dice import BadDie, GivenDice, SeededDice
from rules_core.outcome import Done, Question, Refused
from rules_core.state.encounter import Encounter


@dataclass(frozen=True, slots=True)
class Played:
    step: Step
    before: Encounter
    outcome: Done | Refused

    @property
    def after(self) -> Encounter:
        return self.outcome.encounter if isinstance(self.outcome, Done) else self.before


def play(scenario: Scenario, seed: int = 0) -> Iterator[Played]:
    """Dice that a step does not give come from the seed. Raises `UserError` at a step whose dice do not fit."""
    encounter = scenario.encounter
    past: list[Encounter] = []
    future: list[Encounter] = []
    for step in scenario.steps:
        if step.action == "undo":
            outcome = travel(encounter, past, future) or Refused("GM", "nothing_to_undo")
        elif step.action == "redo":
            outcome = travel(encounter, future, past) or Refused("GM", "nothing_to_redo")
        else:
            try:
                dice = GivenDice(step.dice, SeededDice(seed, step.number))
                outcome = settle(encounter, step.action, dice, scenario.rulebook)
            except BadData as error:
                raise fault(scenario.source, in_step(step.number, error)) from None
            if isinstance(outcome, Done):
                past.append(encounter)
                future.clear()
        played = Played(step, encounter, outcome)
        encounter = played.after
        yield played


def travel(now: Encounter, source: list[Encounter], sink: list[Encounter]) -> Done | None:
    """One step back or forward in time, if there is one."""
    if not source:
        return None
    then = source.pop()
    sink.append(now)
    changed = (key for key in now.fighters | then.fighters if now.fighters.get(key) != then.fighters.get(key))
    return Done(then, tuple(changed), (), (), (), ())


def settle(encounter: Encounter, action: Action, dice: GivenDice, rulebook: Rulebook) -> Done | Refused:
    try:
        outcome = resolve(encounter, action, dice, rulebook)
    except BadDie as error:
        problem = f"{error.value} is not on a d{error.sides}; give a face from 1 to {error.sides}"
        raise BadData(f"dice.{error.name}", problem) from None
    if isinstance(outcome, Question):
        asked = Speaker("en", rulebook).about(encounter).question(outcome)
        raise BadData("", f'the rules ask "{asked}"; add answers = {{ "{outcome.name}" = … }}')
    if isinstance(outcome, Done):
        check_spent(dice)
    return outcome


def check_spent(dice: GivenDice) -> None:
    for name, rest in dice.leftovers().items():
        problem = f"left over: {', '.join(map(str, rest))}"
        if name in dice.used:
            raise BadData(f"dice.{name}", f"{problem}; the step rolled only {len(dice.used[name])}, so remove the rest")
        made = ", ".join(list(dice.used)[:8]) or "none"
        raise BadData(f"dice.{name}", f"{problem}; the step made no such roll (it made: {made}), so remove or rename it")

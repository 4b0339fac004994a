"""Plays a scenario's steps in order."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bridge.scenario.reader import Scenario, ScenarioStep, fault, in_step
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Rulebook, experience_earned, resolve
from rules_core.actions.action import Action
from rules_core.book.reading import BadData
from rules_core.dice import BadDie, GivenDice, SeededDice
from rules_core.effects.clock import present
from rules_core.outcome import Done, Question, Refused
from rules_core.state.encounter import Encounter

History = list[tuple[int, Encounter]]  # a step's number, and the encounter on its far side


@dataclass(frozen=True, slots=True)
class Played:
    """A step that has been played, and how it ended.

    `moved` is the number of the step that an undo took back, or that a redo restored. `unneeded` are the dice
    given for a critical that its attack did not make.
    """

    step: ScenarioStep
    before: Encounter
    outcome: Done | Refused
    moved: int = 0
    unneeded: tuple[int, ...] = ()

    @property
    def after(self) -> Encounter:
        return self.outcome.encounter if isinstance(self.outcome, Done) else self.before


def play(scenario: Scenario, seed: int = 0) -> Iterator[Played]:
    """Dice that a step does not give come from the seed. Raises `UserError` if dice or answers do not fit."""
    encounter = scenario.encounter
    past: History = []
    future: History = []
    finished: dict[int, tuple[Encounter, Action, Done]] = {}  # by step

    def earned() -> dict[str, int]:
        return experience_earned([finished[number] for number, _ in past], scenario.rulebook)

    for step in scenario.steps:
        if step.action == "undo":
            played = undo_or_redo(step, encounter, past, future) or Played(
                step, encounter, Refused("GM-1", "nothing_to_undo")
            )
        elif step.action == "redo":
            played = undo_or_redo(step, encounter, future, past) or Played(
                step, encounter, Refused("GM-1", "nothing_to_redo")
            )
        else:
            try:
                given = pooled(step.dice, encounter) if step.action.starts_round else step.dice
                dice = GivenDice(given, SeededDice(seed, step.number))
                action = step.action.with_earnings(earned)
                outcome = settle(encounter, action, dice, scenario.rulebook)
                played = Played(step, encounter, outcome, unneeded=unneeded_critical(dice))
            except BadData as error:
                raise fault(scenario.source, in_step(step.number, error)) from None
            if isinstance(played.outcome, Done):
                past.append((step.number, encounter))
                finished[step.number] = encounter, action, played.outcome
                future.clear()
        encounter = played.after
        yield played


def pooled(dice: Mapping[str, Sequence[int]], encounter: Encounter) -> Mapping[str, Sequence[int]]:
    """Ordinary NPCs share one awareness roll (AWR-1), so its dice may be given under any of their names."""
    sharers = [
        f"{key}.awareness" for key, each in encounter.fighters.items() if present(each) and not each.sheet.notable
    ]
    if not (named := [name for name in sharers if name in dice]):
        return dice
    for name in named:
        if dice[name] != dice[named[0]]:
            raise BadData(f"dice.{name}", f"this roll is shared with {named[0]}; give it once, or set notable = true")
    return {name: values for name, values in dice.items() if name not in named} | {sharers[0]: dice[named[0]]}


def undo_or_redo(step: ScenarioStep, now: Encounter, source: History, sink: History) -> Played | None:
    """Go one step back or forward in time, if there is one."""
    if not source:
        return None
    number, then = source.pop()
    sink.append((number, now))
    changed = (key for key in now.fighters | then.fighters if now.fighters.get(key) != then.fighters.get(key))
    return Played(step, now, Done(then, tuple(changed), (), (), (), ()), number)


def settle(encounter: Encounter, action: Action, dice: GivenDice, rulebook: Rulebook) -> Done | Refused:
    try:
        outcome = resolve(encounter, action, dice, rulebook)
    except BadDie as error:
        problem = f"{error.value} is not on a d{error.sides}; give a face from 1 to {error.sides}"
        raise BadData(f"dice.{error.name}", problem) from None
    if isinstance(outcome, Question):
        raise BadData("", how_to_answer(outcome, Speaker("en", rulebook).to(Viewer.as_gm(encounter))))
    if isinstance(outcome, Done):
        check_spent(dice)
        check_answers(encounter, action, dice, rulebook, outcome)
    return outcome


def how_to_answer(question: Question, speaker: Speaker) -> str:
    """The question, a line to paste into the step, and the other answers."""
    usual = question.options[0].answer if question.suggestion is None else question.suggestion
    line = f'answers = {{ "{question.name}" = {json.dumps(usual)} }}'
    others = ", ".join(f"{json.dumps(each.answer)} ({speaker.option(each)})" for each in question.options)
    return f'the rules ask "{speaker.question(question)}"; add {line}' + (
        f", choosing among {others}" if others else ""
    )


def check_answers(encounter: Encounter, action: Action, dice: GivenDice, rulebook: Rulebook, done: Done) -> None:
    """Raise `BadData` for answers that nothing asked for, or that are not among their choice's options."""
    choices = {choice.name: choice for choice in done.choices}

    def is_asked(name: str) -> bool:
        without = replace(action, answers={key: each for key, each in action.answers.items() if key != name})
        return isinstance(resolve(encounter, without, GivenDice(dice.used, SeededDice(0)), rulebook), Question)

    if unasked := [name for name in action.answers if name not in choices and not is_asked(name)]:
        offered = f", or rename it: the step’s choices are {', '.join(choices)}" if choices else ""
        names = ", ".join(map(json.dumps, unasked))
        raise BadData("answers", f"with these dice nothing asked for {names}; remove each such answer{offered}")
    for name, given in action.answers.items():
        if name in choices and choices[name].chosen != given:
            options = ", ".join(json.dumps(option.answer) for option in choices[name].options)
            raise BadData(f"answers.{name}", f"{json.dumps(given)} is not offered; choose among {options}")


def unneeded_critical(dice: GivenDice) -> tuple[int, ...]:
    """A critical's die may be given in case: whether an attack makes one is a result, and no mistake in the file."""
    return tuple(dice.leftovers().get("critical", ())) if "attack" in dice.used and "critical" not in dice.used else ()


def check_spent(dice: GivenDice) -> None:
    for name, rest in dice.leftovers().items():
        if name == "critical" and unneeded_critical(dice):
            continue
        problem = f"left over: {', '.join(map(str, rest))}"
        if name in dice.used:
            raise BadData(f"dice.{name}", f"{problem}; the step rolled only {len(dice.used[name])}, so remove the rest")
        made = ", ".join(list(dice.used)[:8]) or "nothing"
        raise BadData(f"dice.{name}", f"{problem}; the step rolled {made}, so remove or rename this roll")

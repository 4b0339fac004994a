"""One simulated fight in progress."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Protocol

from msgspec.structs import replace

from bridge.tactics import Orders
from rules_core import Action, Done, Encounter, Fighter, GivenDice, Question, RandomDice, Rulebook, resolve
from rules_core.menu import at_rest
from rules_core.outcome import Answer


class Mind(Protocol):
    """Whatever plays one fighter through one bout."""

    def declare(self) -> None: ...

    def act(self) -> None: ...

    def answer(self, offer: Action) -> Action | None:
        """Return the action with which it takes an offer made to it or its horse, if it does."""


Tactics = Callable[["Bout", str, Orders], Mind]


class Bout:
    """A fight played with no GM.

    `view` answers the chapters' queries. `ruled` is set once a result has come up that only a GM could read.
    """

    def __init__(self, encounter: Encounter, rulebook: Rulebook, luck: Random) -> None:
        self.encounter, self.rulebook, self.luck = encounter, rulebook, luck
        self.view = at_rest(encounter, rulebook)
        self.minds: dict[str, Mind] = {}
        self.ruled = False
        self._dice = RandomDice(luck)

    def __getitem__(self, key: str) -> Fighter:
        return self.encounter.fighters[key]

    def do(self, action: Action, given: Mapping[str, Sequence[int]] | None = None) -> bool:
        """Whether the rules allowed it. Whoever it offers a blow, free or in passing, may strike it."""
        done = self.settle(action, given or {})
        for offer in done.offers if done else ():
            mind = offer.is_attack and (self.minds.get(offer.by) or self.minds.get(self[offer.by].rider or ""))
            if mind and (blow := mind.answer(offer)):
                self.do(blow)
        return done is not None

    def settle(self, action: Action, given: Mapping[str, Sequence[int]]) -> Done | None:
        dice = GivenDice(given, self._dice)
        outcome = resolve(self.encounter, action, dice, self.rulebook)
        if isinstance(outcome, Question):
            self.ruled = True
            answers = action.answers | {outcome.name: plain_answer(outcome)}
            return self.settle(replace(action, answers=answers), {**given, **dice.used})
        if not isinstance(outcome, Done):
            return None
        for event in outcome.events:
            if (event.entry and event.entry.needs_gm) or event.key == "no_critical_table":
                self.ruled = True
        self.encounter, self.view = outcome.encounter, at_rest(outcome.encounter, self.rulebook)
        return outcome

    def sides_standing(self) -> set[str]:
        return {each.side for each in self.encounter.fighters.values() if not (each.sheet.mere_mount or each.out)}


def plain_answer(question: Question) -> Answer:
    """A doubtful result is read as suggested, and a piece of armour that no sheet knows is not worn."""
    return question.options[-1].answer if question.suggestion is None else question.suggestion

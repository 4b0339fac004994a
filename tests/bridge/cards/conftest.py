import pytest

from bridge.scenario import parse_scenario, play
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Rulebook


@pytest.fixture
def played():
    """Each step of a scenario as the arguments of `card_of`: action, outcome, the GM and a speaker."""

    def run(text, language="en", rulebook=None, seed=0):
        book = rulebook or Rulebook.standard()
        return [
            (each.step.action, each.outcome, Viewer.as_gm(each.after, each.before), Speaker(language, book))
            for each in play(parse_scenario(text, book), seed)
        ]

    return run

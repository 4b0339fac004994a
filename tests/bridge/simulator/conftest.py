import textwrap

import pytest

from bridge.scenario import parse_scenario
from bridge.simulator import bout, scenarios
from rules_core import Done, Rulebook, resolve


@pytest.fixture
def forecast():
    """Of a scenario's text, in this process."""

    def forecast(text, fights=100, rulebook=None):
        scenario = parse_scenario(textwrap.dedent(text), rulebook or Rulebook.standard())
        *_, last = scenarios.foretell(scenarios.rehearse(scenario), fights, workers=1)
        return last

    return forecast


@pytest.fixture
def done(monkeypatch):
    """Each action that the simulator has carried out, with its outcome."""
    seen = []

    def watched(encounter, action, dice, rulebook):
        outcome = resolve(encounter, action, dice, rulebook)
        if isinstance(outcome, Done):
            seen.append((action, outcome))
        return outcome

    monkeypatch.setattr(bout, "resolve", watched)
    return seen

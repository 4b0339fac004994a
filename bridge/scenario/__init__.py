"""Scenario files: a fight written in TOML, read and played without Foundry."""

from bridge.scenario.reader import Scenario, Step, parse_scenario, read_scenario
from bridge.scenario.runner import Played, play

__all__ = ["Played", "Scenario", "Step", "parse_scenario", "play", "read_scenario"]

"""Scenario files: a fight written in TOML, read and played without Foundry."""

from pathlib import Path

from bridge.scenario.reader import Scenario, ScenarioStep, parse_scenario, read_scenario
from bridge.scenario.runner import Played, play

BATTLE = Path(__file__).with_name("battle.toml")

__all__ = ["BATTLE", "Played", "Scenario", "ScenarioStep", "parse_scenario", "play", "read_scenario"]

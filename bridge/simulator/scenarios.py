"""A scenario file, as the simulator takes it."""

from collections.abc import Callable
from dataclasses import replace

from bridge.errors import UserError
from bridge.scenario import Scenario, play
from bridge.simulator.fighting import Opening
from bridge.simulator.forecast import Forecast
from bridge.simulator.orders import Orders, Tactic, usual_tactic
from bridge.simulator.running import sides_of, simulate
from rules_core import Action, Encounter
from rules_core.actions.join import Join


def forecast(
    scenario: Scenario,
    fights: int,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Forecast:
    """Raises `UserError` for a scenario that cannot be played, or has no two sides."""
    if len(sides := sides_of(cast_of(scenario))) < 2:
        raise UserError(
            f'{scenario.source}: there is nobody to fight; give a fighter on foot or a rider another "side".'
        )
    orders = {key: Orders(entry.tactic, entry.parry_share) for key, entry in scenario.entries.items()}
    found = simulate(
        scenario.rulebook,
        scenario.encounter,
        orders,
        opening=opening_of(scenario, seed),
        fights=fights,
        seed=seed,
        workers=workers,
        progress=progress,
    )
    return replace(found, wins=dict.fromkeys(sides, 0) | found.wins)


def cast_of(scenario: Scenario) -> Encounter:
    """Its fighters, with those who join in a step."""
    joining = [step.action.fighter for step in scenario.steps if isinstance(step.action, Join)]
    return scenario.encounter.with_fighters({each.id: each for each in joining if each})


def opening_of(scenario: Scenario, seed: int) -> Opening:
    """Its steps, less those that it undoes. Playing them once finds these, and any dice that do not fit."""
    undone: set[int] = set()
    for played in play(scenario, seed):
        undone ^= {played.moved}
    kept = (step for step in scenario.steps if step.number not in undone)
    return [(step.action, step.dice) for step in kept if isinstance(step.action, Action)]


def tactics_of(scenario: Scenario) -> dict[str, Tactic | None]:
    """A horse has none."""
    given = {key: entry.tactic for key, entry in scenario.entries.items()}
    return {
        key: None if each.sheet.horse else given.get(key) or usual_tactic(each, scenario.rulebook)
        for key, each in cast_of(scenario).fighters.items()
    }

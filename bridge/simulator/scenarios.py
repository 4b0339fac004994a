"""A scenario file, as the simulator takes it."""

from collections.abc import Callable

from bridge.errors import UserError
from bridge.scenario import Scenario, play
from bridge.simulator.fighting import Opening
from bridge.simulator.forecast import Forecast
from bridge.simulator.orders import Orders, Tactic, usual_tactic
from bridge.simulator.running import sides_of, simulate
from rules_core import Action


def forecast(
    scenario: Scenario,
    fights: int,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> Forecast:
    """Raises `UserError` for a scenario that cannot be played, or has no two sides."""
    if len(sides_of(scenario.encounter)) < 2:
        raise UserError(
            f'{scenario.source}: there is nobody to fight; give a fighter on foot or a rider another "side".'
        )
    orders = {key: Orders(entry.tactic, entry.parry_share) for key, entry in scenario.entries.items()}
    return simulate(
        scenario.rulebook,
        scenario.encounter,
        orders,
        opening=opening_of(scenario, seed),
        fights=fights,
        seed=seed,
        workers=workers,
        progress=progress,
    )


def opening_of(scenario: Scenario, seed: int) -> Opening:
    """Its steps, less those that it undoes. Playing them once finds these, and any dice that do not fit."""
    undone: set[int] = set()
    for played in play(scenario, seed):
        undone ^= {played.moved}
    kept = (step for step in scenario.steps if step.number not in undone)
    return [(step.action, step.dice) for step in kept if isinstance(step.action, Action)]


def tactics_of(scenario: Scenario) -> dict[str, Tactic | None]:
    """A horse has none."""
    return {
        key: None if each.sheet.horse else scenario.entries[key].tactic or usual_tactic(each, scenario.rulebook)
        for key, each in scenario.encounter.fighters.items()
    }

"""A scenario file, as the simulator takes it."""

from collections.abc import Generator
from dataclasses import dataclass

from bridge.errors import UserError
from bridge.scenario import Played, Scenario, play
from bridge.scenario.runner import pooled
from bridge.simulator.fighting import Opening, Setup
from bridge.simulator.forecast import Forecast
from bridge.simulator.hindered import Hindered, find_hindered
from bridge.simulator.running import forecasts, sides_of
from bridge.tactics.orders import Tactic, usual_tactic
from rules_core import Action, Done, Encounter


@dataclass(frozen=True, slots=True)
class Rehearsal:
    """What playing the steps once shows. The `cast` are as the steps leave them; the `opening` has no undone step."""

    scenario: Scenario
    seed: int
    cast: Encounter
    opening: Opening
    refused: tuple[Played, ...]

    @property
    def setup(self) -> Setup:
        orders = {key: entry.orders for key, entry in self.scenario.entries.items()}
        return Setup(self.scenario.rulebook, self.scenario.encounter, orders, self.opening, self.seed)


def rehearse(scenario: Scenario, seed: int = 0) -> Rehearsal:
    """Play a scenario once, to find what every simulated fight opens with.

    Raises `UserError` for a scenario that cannot be played, or has no two sides.
    """
    fighters, opening, refused = scenario.encounter.fighters, {}, []
    undone: set[int] = set()
    for played in play(scenario, seed):
        step, fighters = played.step, played.after.fighters
        undone ^= {played.moved}
        if isinstance(step.action, Action):
            opening[step.number] = (
                step.action,
                pooled(step.dice, played.before) if step.action.starts_round else step.dice,
            )
        if not isinstance(played.outcome, Done):
            refused.append(played)
    cast = scenario.encounter.with_fighters(dict(fighters))
    if len(sides_of(cast)) < 2:
        raise UserError(
            f'{scenario.source}: there is nobody to fight; give a fighter on foot or a rider another "side".'
        )
    return Rehearsal(scenario, seed, cast, [step for at, step in opening.items() if at not in undone], tuple(refused))


def foretell(rehearsal: Rehearsal, fights: int, workers: int | None = None) -> Generator[Forecast, None, None]:
    """Yield the scenario's forecast as it grows."""
    return forecasts(rehearsal.setup, sides_of(rehearsal.cast), fights, workers)


def hindered_in(rehearsal: Rehearsal) -> list[Hindered]:
    return find_hindered(rehearsal.cast, rehearsal.setup.orders, rehearsal.scenario.rulebook)


def tactics_of(rehearsal: Rehearsal) -> dict[str, Tactic | None]:
    """A horse has none."""
    given = {key: entry.orders.tactic for key, entry in rehearsal.scenario.entries.items()}
    return {
        key: None if each.sheet.mere_mount else given.get(key) or usual_tactic(each, rehearsal.scenario.rulebook)
        for key, each in rehearsal.cast.fighters.items()
    }

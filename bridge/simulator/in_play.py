"""A simulation of the encounter in play, as the daemon runs it: in one other process, and not for long."""

import time
from collections.abc import Mapping

from msgspec import Struct

from bridge.simulator.fighting import Setup, fight_out
from bridge.simulator.forecast import Forecast
from bridge.tactics.orders import Orders
from rules_core import Encounter, Rulebook
from rules_core.actions.leave import Leave

FIGHTS = 1000
MOST_SECONDS = 20


class SimulationRun(Struct, frozen=True):
    """A simulation's result, with the encounter that it started from, and the orders of those who took part."""

    encounter: Encounter
    orders: Mapping[str, Orders]
    forecast: Forecast


def foresee(rulebook: Rulebook, encounter: Encounter, orders: Mapping[str, Orders]) -> SimulationRun:
    """A fighter with no orders leaves before the fight, and so does a horse that none of the others rides."""
    absent = [key for key, each in encounter.fighters.items() if (each.rider or key) not in orders]
    setup = Setup(rulebook, encounter, orders, [(Leave(by=key), {}) for key in absent], seed=0)
    forecast = Forecast(dict.fromkeys(sorted(encounter.fighters[key].side for key in orders), 0))
    deadline = time.monotonic() + MOST_SECONDS
    for number in range(FIGHTS):
        forecast.add(fight_out(setup, number))
        if time.monotonic() > deadline:
            break
    return SimulationRun(encounter, orders, forecast)

"""A simulation of the encounter in play, as the daemon runs it: the work of its background jobs."""

import time
from collections.abc import Iterator, Mapping

from msgspec import Struct

from bridge.simulator.dial import Findings, findings
from bridge.simulator.fighting import Setup
from bridge.simulator.forecast import Forecast
from bridge.simulator.hindered import Hindered, find_hindered
from bridge.simulator.muster import Muster, without
from bridge.simulator.running import cores, forecasts, sides_of
from bridge.tactics.orders import Orders
from bridge.tactics.standing_orders import StandingOrders
from rules_core import Encounter, Rulebook

FIGHTS = 1000
FIRST_FIGURES = 3  # fights
MOST_SECONDS = 60
DIAL_WORKERS = 4  # at most, since each has its own copy of the rules in memory


class Lineup(Struct, frozen=True):
    """The encounter in play, and the orders of those who take part: the `standing` ones, as the GM changed them."""

    encounter: Encounter
    orders: Mapping[str, Orders]
    standing: StandingOrders = StandingOrders()

    def setup(self, rulebook: Rulebook) -> Setup:
        """A fighter with no orders leaves before the fight, and so does a horse that none of the others rides."""
        absent = [key for key, each in self.encounter.fighters.items() if (each.rider or key) not in self.orders]
        return Setup(rulebook, without(self.encounter, absent, rulebook), self.orders, (), seed=0)


class Foresight(Struct, frozen=True):
    """A forecast so far, and those who cannot do the harm that they should."""

    forecast: Forecast
    hindered: list[Hindered]


def foresee(rulebook: Rulebook, lineup: Lineup) -> Iterator[Foresight]:
    """Yield the forecast as it grows."""
    setup, deadline = lineup.setup(rulebook), time.monotonic() + MOST_SECONDS
    hindered = find_hindered(setup.encounter, setup.orders, rulebook)
    for forecast in forecasts(setup, sorted(sides_of(setup.encounter)), FIGHTS, workers=1):
        out_of_time = time.monotonic() > deadline
        if forecast.fights >= FIRST_FIGURES or out_of_time:
            yield Foresight(forecast, hindered)
        if out_of_time:
            return


def turn_dial(rulebook: Rulebook, lineup: Lineup, party: str, risk: float) -> Iterator[Findings]:
    """Yield what the dial has found so far. It leaves a core to the daemon and to Foundry."""
    setup = lineup.setup(rulebook)
    yield from findings(Muster(setup, setup.encounter, party), risk, workers=min(DIAL_WORKERS, cores() - 1))

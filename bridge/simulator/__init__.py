"""Fights an encounter out many times, through the same `resolve` as play."""

from bridge.simulator.forecast import Forecast
from bridge.simulator.orders import Orders
from bridge.simulator.running import simulate

__all__ = ["Forecast", "Orders", "simulate"]

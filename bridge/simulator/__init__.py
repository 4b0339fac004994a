"""Fights an encounter out many times, through the same `resolve` as play."""

from bridge.simulator.forecast import Forecast
from bridge.simulator.running import simulate
from bridge.tactics.orders import Orders

__all__ = ["Forecast", "Orders", "simulate"]

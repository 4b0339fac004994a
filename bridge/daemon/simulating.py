"""The GM's simulation of the encounter in play. It is an errand, so nothing waits for it and nothing is journalled."""

from bridge import views
from bridge.daemon.errands import Errand
from bridge.daemon.exchange import Exchange
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Reply
from bridge.simulator import window
from bridge.simulator.errand import foresee
from bridge.views.description import View


def start(exchange: Exchange) -> Reply:
    exchange.require_gm()
    encounter = exchange.encounter
    orders = window.read_orders(exchange.request.values, encounter)
    if len({encounter.fighters[key].side for key in orders}) < 2:
        raise exchange.decline("simulator.one_side")
    exchange.errands.start(exchange.key, foresee, encounter, orders)
    exchange.eventful = True
    return exchange.reply()


def simulation(exchange: Exchange, sight: views.Sight, look: Look) -> View:
    exchange.require_gm()
    errand = exchange.errands.of(exchange.key) or Errand(running=False)
    return window.simulation(sight, errand.result, errand.running, errand.failed)

"""The intent `simulate`: fighting out the encounter in play, as a job that nothing waits for or journals."""

from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.protocol.intents import Simulate
from bridge.protocol.outbound import Reply
from bridge.simulator.in_play import foresee
from bridge.views.simulation import read_orders


def simulate(context: RequestContext, changes: Changes, intent: Simulate) -> Reply:
    encounter = context.encounter
    orders = read_orders(context.request.values, encounter)
    if len({encounter.fighters[key].side for key in orders}) < 2:
        raise Declined("simulator.one_side")
    context.jobs.start(context.scene.key, foresee, encounter, orders)
    changes.refresh_windows = True
    return context.reply()

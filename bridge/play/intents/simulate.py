"""The intents `simulate` and `turn_dial`: fighting out the encounter in play, as jobs that nothing waits for."""

from bridge.errors import UserError
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.protocol.intents import Simulate, TurnDial
from bridge.protocol.outbound import Reply
from bridge.simulator import in_play
from bridge.simulator.dial_settings import read_party, read_risk
from bridge.views.dial import DIAL
from bridge.views.simulation import SIMULATION, read_orders


def simulate(context: RequestContext, changes: Changes, intent: Simulate) -> Reply:
    context.jobs.start(context.job_key(SIMULATION), in_play.foresee, lineup_of(context))
    return context.reply()


def turn_dial(context: RequestContext, changes: Changes, intent: TurnDial) -> Reply:
    lineup, values, voice = lineup_of(context), context.request.values, context.voice
    present, side = lineup.setup(context.rulebook).encounter, str(values.get("party") or "")
    if all(each.side != side for each in present.fighters.values()):
        raise Declined("dial.party_is_out", side=voice.term("side", side))
    try:
        party, risk = read_party(side, present, present, voice), read_risk(str(values.get("risk") or ""), voice)
    except UserError as error:
        return context.reply("refused", str(error))
    context.jobs.start(context.job_key(DIAL), in_play.turn_dial, lineup, party, risk)
    return context.reply()


def lineup_of(context: RequestContext) -> in_play.Lineup:
    encounter = context.encounter
    orders = read_orders(context.request.values, encounter, context.scene.orders)
    if len({encounter.fighters[key].side for key in orders}) < 2:
        raise Declined("simulator.one_side")
    return in_play.Lineup(encounter, orders, context.scene.orders)

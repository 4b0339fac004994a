"""The intent `tracker`: the GM's choice when the tracker's round is neither the fight's nor the next."""

from itertools import takewhile

from bridge.play.changes import Changes
from bridge.play.clock import tick, tracker_choices, tracker_is_astray
from bridge.play.context import Declined, RequestContext
from bridge.play.history import take_back_all
from bridge.play.steps import advance, make_latest
from bridge.protocol.intents import Tracker
from bridge.protocol.outbound import Reply
from rules_core.actions.round import Round


def settle(context: RequestContext, changes: Changes, intent: Tracker) -> Reply:
    if not tracker_is_astray(context) or intent.choice not in tracker_choices(context):
        raise Declined("daemon.settled")
    wanted = context.request.facts.round
    if intent.choice == "rewind":
        later = takewhile(lambda step: step.after.round > wanted, context.scene.past())
        take_back_all(context, changes, list(later))
    elif intent.choice == "advance":
        for _ in range(wanted - context.encounter.round):
            tick(context, changes, Round())
    elif intent.choice == "renumber":
        renumber(context, changes, wanted)
    changes.set_tracker = changes.refresh_windows = True
    return context.reply()


def renumber(context: RequestContext, changes: Changes, round: int) -> None:
    """Give the round in progress another number, as a step that can be undone."""
    step = advance(context, changes, *context.encounter.renumbered(round))
    context.scene.add_step(step)
    make_latest(context, changes, step)

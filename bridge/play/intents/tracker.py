"""The intent `tracker`: the GM's choice when the tracker's round is neither the fight's nor the next."""

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.clock import tick, tracker_choices, tracker_is_astray
from bridge.play.context import Declined, RequestContext
from bridge.play.history import take_back
from bridge.play.steps import advance, make_latest
from bridge.protocol.intents import Tracker
from bridge.protocol.outbound import Reply
from rules_core import Fighter
from rules_core.actions.round import Round


def settle(context: RequestContext, changes: Changes, intent: Tracker) -> Reply:
    if not tracker_is_astray(context) or intent.choice not in tracker_choices(context):
        raise Declined("daemon.settled")
    wanted = context.request.facts.round
    if intent.choice == "rewind":
        while context.encounter.round > wanted and context.log.top:
            take_back(context, changes)
    elif intent.choice == "advance":
        for _ in range(wanted - context.encounter.round):
            tick(context, changes, Round())
    elif intent.choice == "renumber":
        renumber(context, changes, wanted)
    changes.set_tracker = changes.refresh_windows = True
    return context.reply()


def renumber(context: RequestContext, changes: Changes, round: int) -> None:
    """Give the same moment another number. What fighters remember by round moves with it."""
    encounter = context.encounter
    shift = round - encounter.round

    def shifted(fighter: Fighter) -> Fighter:
        return replace(
            fighter,
            clean_parries={foe: last + shift for foe, last in fighter.clean_parries.items()},
            attacked_by={foe: last + shift for foe, last in fighter.attacked_by.items()},
        )

    moved = {key: shifted(each) for key, each in encounter.fighters.items() if each.clean_parries or each.attacked_by}
    step = advance(context, changes, replace(encounter.with_fighters(moved), round=round), tuple(moved))
    context.scene.add_step(step)
    make_latest(context, changes, step)

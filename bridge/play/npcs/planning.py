"""What the NPCs would do if the GM pressed the button now. Nothing is changed, and no die is rolled."""

from bridge.play.context import RequestContext
from bridge.play.npcs.dry_run import DryRun
from bridge.play.npcs.due_turns import due_turns, played_in_this_round
from bridge.play.npcs.minds import NpcMinds
from bridge.views.npcs.plan import BatchPlan, PlannedTurn, Remark
from rules_core import Action


def plan_batch(context: RequestContext) -> BatchPlan:
    minds = NpcMinds(context)
    due, dry_run = due_turns(context, minds.orders), DryRun(minds)
    offers = {
        key: taken for key, offer in live_offers(context).items() if (taken := minds.take(context.encounter, offer))
    }
    # RND-2: the round's first batch takes every NPC's stance, so that none meets a faster player's blow unready.
    stances = dry_run.declarations(due.roles if played_in_this_round(context) else context.scene.board.turns)
    turns = [
        dry_run.turn(key) if role == "npc" else PlannedTurn(key, idle=Remark(key, f"npcs.idle.{role}"))
        for key, role in due.roles.items()
    ]
    return BatchPlan(
        offers, stances, tuple(turns), due.stop, tuple(due.finished), context.request.facts.turn, due.cut_short
    )


def live_offers(context: RequestContext) -> dict[str, Action]:
    """Return the actions that are on offer, by button, the oldest first."""
    offers = {key: context.scene.step(step).button(key).offer for key, step in context.log.live.items()}
    return {key: offer for key, offer in offers.items() if offer}

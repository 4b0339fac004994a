"""What the NPCs would do if the GM pressed the button now. Nothing is changed, and no die is rolled."""

from collections.abc import Iterator

from bridge.play.context import RequestContext
from bridge.play.npcs.dry_run import DryRun
from bridge.play.npcs.due_turns import DueTurns, due_turns, played_in_this_round, role_of
from bridge.play.state.steps import StepButton
from bridge.tactics import Intention, declare, take_offer
from bridge.tactics.standing_orders import StandingOrders
from bridge.views.npcs.plan import BatchPlan, PlannedTurn, Remark
from rules_core import Action
from rules_core.menu import at_rest


def plan_batch(context: RequestContext) -> BatchPlan:
    orders, encounter = context.scene.orders, context.encounter
    due, dry_run = due_turns(context, orders), DryRun(encounter, context.rulebook)
    offers = {each.id: taken for each in live_offers(context) if (taken := offer_taken(context, orders, each))}
    stances = declarations(context, dry_run, yet_to_declare(context, due))
    turns = [
        dry_run.turn(key, orders.of(encounter.fighters[key], encounter))
        if role == "npc"
        else PlannedTurn(key, idle=Remark(key, f"npcs.idle.{role}"))
        for key, role in due.roles.items()
    ]
    return BatchPlan(offers, stances, tuple(turns), due.stop, tuple(due.finished), context.request.facts.turn)


def yet_to_declare(context: RequestContext, due: DueTurns) -> list[str]:
    """RND-2: the round's first batch takes all the NPCs' stances, so that none meets a faster player's blow unready."""
    return list(due.roles if played_in_this_round(context) else context.scene.board.turns)


def declarations(context: RequestContext, dry_run: DryRun, keys: list[str]) -> tuple[Intention, ...]:
    """Return the stances that the NPCs among these take."""
    orders, encounter = context.scene.orders, context.encounter
    npcs = (encounter.fighters[key] for key in keys if role_of(context, orders, key) == "npc")
    wanted = (declare(dry_run.view, each.id, orders.of(each, encounter)) for each in npcs)
    possible = (dry_run.attempt(each) for each in wanted if each)
    return tuple(each for each in possible if each.actions)


def live_offers(context: RequestContext) -> Iterator[StepButton]:
    """Yield the buttons that offer an action, the oldest first."""
    buttons = (context.scene.step(step).button(key) for key, step in list(context.log.live.items()))
    return (button for button in buttons if button.offer)


def offer_taken(context: RequestContext, orders: StandingOrders, button: StepButton) -> Action | None:
    """Return the action with which an NPC takes a button's offer. What is the GM's to rule on is never taken."""
    offer, encounter = button.offer, context.encounter
    if offer is None or offer.needs_gm or role_of(context, orders, offer.by) != "npc":
        return None
    return take_offer(at_rest(encounter, context.rulebook), offer, orders.of(encounter.fighters[offer.by], encounter))

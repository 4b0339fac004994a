"""The intents `act` and `group`: one action or several, from a window or a macro."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge import views
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.permission import authorise, require_gm
from bridge.play.requesting import request_action
from bridge.play.running import reply_to, run_together
from bridge.play.state.pending import Initiator
from bridge.protocol.intents import Act, Group
from bridge.protocol.outbound import Reply
from bridge.views.sheets import HANDS, one_too_many
from rules_core import Action, Encounter, read_action


def act(context: RequestContext, changes: Changes, intent: Act) -> Reply:
    if intent.action.get("do") == "group":
        require_gm(context)
    # Only the GM's forms are read against the fight: how a player's failed would tell it who is there.
    encounter = context.encounter if context.sender.gm else Encounter()
    actions = views.read_actions(intent.action, context.request.values, encounter, context.rulebook)
    if context.request.values.keys() & HANDS:
        require_room_in_hands(context, actions[0])
    return request_all(context, changes, actions)


def require_room_in_hands(context: RequestContext, action: Action) -> None:
    """Raise `Declined` if the GM's form gives a fighter more than two hands can hold."""
    if not (context.sender.gm and action.sets_state and (fighter := context.encounter.fighters.get(action.by))):
        return
    kit = fighter.kit
    held = {"weapon": kit.weapon, "off_hand": kit.off_hand, "shield": kit.shield if kit.shield_on == "arm" else None}
    given = {hand: item or None for hand in HANDS if (item := getattr(action, hand)) is not None}
    if clash := one_too_many(replace(fighter.sheet, **held | given), context.rulebook):
        raise Declined("state.no_room", item=clash[0], other=context.voice.gear(clash[1]))


def act_as_group(context: RequestContext, changes: Changes, intent: Group) -> Reply:
    return request_all(context, changes, [read_action(action) for action in intent.actions])


def request_all(context: RequestContext, changes: Changes, actions: list[Action]) -> Reply:
    """Run one action for anyone, or several as one undo step for the GM."""
    if len(actions) != 1:
        require_gm(context)
    for action in actions:
        authorise(context, action)
    if not actions:
        raise Declined("daemon.nobody")
    if len(actions) == 1:
        return request_action(context, changes, actions[0])

    start, before, say = context.log.top, context.encounter, context.voice.say
    tried: list[Action] = []
    reasons: list[tuple[str, str]] = []

    def still_wanted() -> Iterator[Action]:
        """Yield each action as its turn comes, unless it attacks somebody whom an earlier one has felled."""
        for action in actions:
            was, now = (each.fighters.get(action.target or "") for each in (before, context.encounter))
            if action.is_attack and was and now and now.defeated and not was.defeated:
                reasons.append((action.by, say("daemon.already_down", foe=now.id)))
            else:
                tried.append(action)
                yield action

    results = run_together(context, changes, still_wanted(), Initiator.of(context.sender))
    replies = [reply_to(context, result) for result in results]
    reasons += [(each.by, reply.text) for each, reply in zip(tried, replies, strict=True) if reply.status == "refused"]
    skipped = " ".join(dict.fromkeys(say("daemon.skipped", who=who, reason=reason) for who, reason in reasons))
    if window := next((reply.open for reply in replies if reply.open), None):
        return context.reply("waiting", skipped, open=window)
    return context.reply("refused" if skipped and context.log.top == start else "done", skipped)

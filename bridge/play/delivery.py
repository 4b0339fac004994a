"""From a request's changes to the documents that Foundry must write."""

from msgspec.structs import replace

from bridge.pausing import give_way
from bridge.play.badges import token_state, withheld_state
from bridge.play.buttons import chat_buttons
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.crediting import experience_writes
from bridge.play.state.board import same_place, same_size
from bridge.play.unnamed import given_number
from bridge.protocol.facts import Token
from bridge.protocol.outbound import Delivery, Revision, TokenState
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Fighter


def delivery_of(context: RequestContext, changes: Changes, seq: int, mark: str) -> Delivery | None:
    """Return what Foundry must now write, or None if there is nothing."""
    scene, round, viewer = context.scene, context.encounter.round, context.public
    speaker = context.speaker(viewer)
    touch_newly_seen(context, changes, viewer)
    tokens = tuple([state for key in changes.tokens if (state := new_state(context, changes, key, viewer, speaker))])
    tracker = round if changes.set_tracker and round != context.request.facts.round else None
    if not (tokens or changes.cards or changes.revised or changes.refresh_windows or tracker is not None):
        return None
    steps = ((scene.step(id), struck) for id, struck in changes.revised.items())
    revisions = [Revision(step.card, struck, chat_buttons(context, step)) for step, struck in steps if step.card]
    return Delivery(seq, mark, scene.id, tokens, tracker, tuple(changes.cards), tuple(revisions), round, changes.turn)


def touch_newly_seen(context: RequestContext, changes: Changes, viewer: Viewer) -> None:
    """Have looked at again the tokens whose marks may change with what players know, though their fighters have not."""
    board, fighters = context.scene.board, context.encounter.fighters
    if board.outlook != (outlook := (board.map, viewer.witnesses())):
        board.outlook = outlook
        changes.touch(*sorted(board.withheld))
    changes.touch(*[key for key in board.newly_numbered if key in fighters])
    board.newly_numbered.clear()
    for fighter in [fighters[key] for key in changes.tokens if key in fighters]:
        changes.touch(fighter.mount, fighter.rider, *sorted(fighter.close))


def new_state(
    context: RequestContext, changes: Changes, key: str, viewer: Viewer, speaker: Speaker
) -> TokenState | None:
    """Return a token's state, unless Foundry already has it."""
    give_way()
    board = context.scene.board
    token, fighter = board.tokens.get(key), context.encounter.fighters.get(key)
    board.withheld.discard(key)
    if token is None or fighter is None:
        board.written.pop(key, None)
        return TokenState(key, None) if token else None
    number = None if viewer.knows_name(key) else given_number(context.scene, key)
    state, written = token_state(fighter, viewer, speaker, number), board.written.get(key)
    if not token.owners and viewer.overlooks(key):
        due, state = state, withheld_state(state, written, fighter, token, speaker)
        if (due.badge, due.statuses) != (state.badge, state.statuses):
            board.withheld.add(key)
    board.written[key] = state
    corrections = corrections_of(context, token, fighter)
    if board.should_correct(token, corrections):
        return replace(state, **corrections)
    return None if state == written else state


def corrections_of(context: RequestContext, token: Token, fighter: Fighter) -> dict[str, object]:
    """Return the fields of a `TokenState` that would bring the token and its actor into line with the fighter."""
    corrections = context.scene.board.to_put_back.pop(token.id, {})
    if not (same_size(token.place, fighter.place) or fighter.mount):  # the fight does not follow a rider's size
        corrections["size"] = fighter.place.size
    if "size" in corrections or not same_place(token.place, fighter.place):
        corrections["place"] = fighter.place
    if token.hidden != ("hidden" in fighter.conditions):
        corrections["hidden"] = not token.hidden
    if writes := context.adapter.writes(token, fighter) + experience_writes(context, token):
        corrections["writes"] = writes
    return corrections

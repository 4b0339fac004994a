"""The intent `equip`: giving tokens their sheets."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge import views
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.recruiting import label_of, recruit
from bridge.play.running import run_together
from bridge.play.state.characters import Character
from bridge.play.state.pending import Initiator
from bridge.protocol.facts import Token
from bridge.protocol.intents import MOST_FIGHTERS, Equip
from bridge.protocol.outbound import Reply
from rules_core import Action, Refused
from rules_core.actions.adjust import Adjust
from rules_core.actions.join import Join


def equip(context: RequestContext, changes: Changes, intent: Equip) -> Reply:
    tokens, rulebook = tokens_to_equip(context, intent), context.rulebook
    values = intent.sheet | context.request.values | ({"side": intent.side} if intent.side else {})
    if not context.sender.gm:
        values = {name: value for name, value in values.items() if name not in ("side", "new_side", "mount")}
    labels = [label_of(token) for token in tokens.values()]
    wanted, refusals = [], []
    for each in views.read_sheets(values, labels, context.encounter, rulebook, intent.preset):
        held = context.adapter.sheet(tokens[each.id], each.sheet, rulebook)
        if held and held != each.sheet:
            refusals.append(context.voice.say("mapping.from_actor"))
        wanted.append(replace(each, sheet=held or each.sheet))

    start = context.log.top
    actions = (action for each in wanted for action in actions_to_equip(context, tokens[each.id], each))
    results = run_together(context, changes, actions, Initiator.of(context.sender, "sheet"))
    refusals += [context.voice.refusal(result) for result in results if isinstance(result, Refused)]
    refused = refusals and context.log.top == start
    return context.reply("refused" if refused else "done", " ".join(dict.fromkeys(refusals)))


def tokens_to_equip(context: RequestContext, intent: Equip) -> dict[str, Token]:
    """Return the tokens named, by id. Raises `Declined` if the sender may not give them this sheet."""
    viewer, on_board = context.viewer, context.scene.board.tokens
    if not all(map(viewer.commands, intent.tokens)):
        raise Declined("daemon.not_yours")
    if intent.preset and not viewer.gm and intent.preset not in viewer.presets(context.rulebook):
        raise Declined("daemon.gm_only")
    tokens = {key: on_board[key] for key in intent.tokens if key in on_board}
    if not tokens:
        raise Declined("daemon.no_token")
    if len(tokens.keys() | context.encounter.fighters.keys()) > MOST_FIGHTERS:
        raise Declined("daemon.too_many_fighters", most=MOST_FIGHTERS)
    return tokens


def actions_to_equip(context: RequestContext, token: Token, wanted: views.Enlistment) -> Iterator[Action]:
    """Yield the actions that give a token this sheet, side and mount."""
    fighter, new = context.encounter.fighters.get(token.id), recruit(token, Character(wanted.side, wanted.sheet))
    if fighter is None:
        yield Join(fighter=new)
    elif (fighter.sheet, fighter.side) != (new.sheet, new.side):
        sheet, lost = replace(new.sheet, hits_lost=0), new.sheet.hits_lost
        hits = sheet.hits - lost if lost else None
        yield Adjust(by=token.id, sheet=None if sheet == fighter.sheet else sheet, side=new.side, hits=hits)
    if wanted.mount != (fighter or new).mount:
        yield Adjust(by=token.id, mount=wanted.mount or "")

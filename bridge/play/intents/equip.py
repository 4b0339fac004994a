"""The intent `equip`: giving tokens their sheets."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from bridge import views
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.permission import require_free_hand
from bridge.play.recruiting import label_of, recruit
from bridge.play.requesting import hold_for_approval, require_nothing_waiting
from bridge.play.running import Waiting, run_together
from bridge.play.state.characters import Character
from bridge.play.state.pending import Initiator, PendingAction
from bridge.protocol.facts import Token
from bridge.protocol.intents import MOST_FIGHTERS, Equip
from bridge.protocol.outbound import Reply
from bridge.views.sheets import HANDS, gm_part, one_too_many, suits
from rules_core import Action, Refused
from rules_core.actions.adjust import Adjust
from rules_core.actions.join import Join
from rules_core.chapters.rounds import is_fighting
from rules_core.state.sheet import Sheet


def equip(context: RequestContext, changes: Changes, intent: Equip) -> Reply:
    tokens, rulebook = tokens_to_equip(context, intent), context.rulebook
    values = intent.sheet | context.request.values | ({"side": intent.side} if intent.side else {})
    if not (gm := context.sender.gm):
        values = {name: value for name, value in values.items() if name not in ("side", "new_side", "mount")}
    labels = [label_of(token) for token in tokens.values()]
    wanted, refusals = [], []
    for each in views.read_sheets(values, labels, context.encounter, rulebook, intent.preset, gm=gm):
        if not gm:
            require_players_part(context, each)
        if context.request.values.keys() & HANDS and (clash := one_too_many(each.sheet, rulebook)):
            raise Declined("sheet.no_room", item=clash[0], other=context.voice.gear(clash[1]))
        held = context.adapter.sheet(tokens[each.id], each.sheet, rulebook)
        if held and held != each.sheet:
            refusals.append(context.voice.say("mapping.from_actor"))
        wanted.append(replace(each, sheet=held or each.sheet))

    start, initiator = context.log.top, Initiator.of(context.sender, "sheet")
    actions = (action for each in wanted for action in actions_to_equip(context, tokens[each.id], each))
    held_back: list[Action] = []
    with context.scene.many_joining():
        results = run_together(context, changes, at_once(context, actions, held_back), initiator)
    results += [hold_for_approval(context, changes, PendingAction(action, initiator)) for action in held_back]
    refusals += [context.voice.refusal(result) for result in results if isinstance(result, Refused)]
    if any(isinstance(result, Waiting) for result in results) and not gm:
        return context.reply(
            "waiting", " ".join(dict.fromkeys([*refusals, context.voice.say("daemon.waiting_for_gm")]))
        )
    refused = refusals and context.log.top == start
    return context.reply("refused" if refused else "done", " ".join(dict.fromkeys(refusals)))


def require_players_part(context: RequestContext, wanted: views.Enlistment) -> None:
    """Raise `Declined` unless the sheet changes only what a player may, at a moment when it may."""
    fighter = context.encounter.fighters.get(wanted.id)
    if gm_part(wanted.sheet) != gm_part(fighter.sheet if fighter else Sheet()):
        raise Declined("daemon.gm_only")
    require_free_hand(context, wanted.id)
    require_nothing_waiting(context, wanted.id)


def at_once(context: RequestContext, actions: Iterable[Action], held_back: list[Action]) -> Iterator[Action]:
    """Yield the actions that need no approval, and put the others in `held_back`."""
    for action in actions:
        if needs_approval(context, action):
            held_back.append(action)
        else:
            yield action


def needs_approval(context: RequestContext, action: Action) -> bool:
    """GM-2: whether a change of sheet waits for the GM."""
    if context.sender.gm:
        return False
    encounter = context.encounter
    fighter = action.entrant or encounter.fighters[action.by]
    return (context.settings.approval and is_fighting(encounter, fighter)) or action.needs_consent(encounter)


def tokens_to_equip(context: RequestContext, intent: Equip) -> dict[str, Token]:
    """Return the tokens named, by id. Raises `Declined` if the sender may not give them this sheet."""
    viewer, on_board = context.viewer, context.scene.board.tokens
    if not all(map(viewer.commands, intent.tokens)):
        raise Declined("daemon.not_yours")
    if intent.preset and not viewer.gm:
        preset = viewer.presets(context.rulebook).get(intent.preset)
        if not (preset and all(suits(preset, context.encounter.fighters.get(key)) for key in intent.tokens)):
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
        hits = sheet.hits - lost if lost > fighter.wounds.lost else None
        yield Adjust(by=token.id, sheet=None if sheet == fighter.sheet else sheet, side=new.side, hits=hits)
    if wanted.mount != (fighter or new).mount:
        yield Adjust(by=token.id, mount=wanted.mount or "")

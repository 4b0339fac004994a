"""Giving tokens their sheets."""

from msgspec.structs import replace

from bridge import views
from bridge.daemon.exchange import Exchange
from bridge.daemon.records import Record
from bridge.daemon.stepping import enter, throw
from bridge.protocol.facts import Token
from bridge.protocol.intents import MOST_FIGHTERS, Equip
from bridge.protocol.outbound import Reply
from rules_core.actions.action import Action
from rules_core.actions.adjust import Adjust
from rules_core.actions.join import Join
from rules_core.outcome import Done, Refused
from rules_core.state.fighter import Fighter, Kit

LONGEST_NAME = 200


def side_of(token: Token) -> str:
    return "hostile" if token.disposition == "secret" else token.disposition


def as_seen(token: Token) -> views.Token:
    return views.Token(token.id, token.name[:LONGEST_NAME], side_of(token))


def recruit(token: Token, record: Record) -> Fighter:
    sheet = replace(record.sheet, notable=True) if token.owners else record.sheet  # AWR-1
    return Fighter(
        token.id,
        record.side,
        token.name[:LONGEST_NAME],
        sheet,
        token.place,
        replace(Kit.of(sheet), shots=record.shots),
        record.wounds,
        frozenset({"hidden"} if token.hidden else ()),
    )


def equip(exchange: Exchange, intent: Equip) -> Reply:
    request, fight = exchange.request, exchange.fight
    gm = request.sender.gm
    if not gm and not request.settings.player_sheets:
        raise exchange.decline("daemon.gm_only")
    if not all(map(exchange.commands, intent.tokens)):
        raise exchange.decline("daemon.not_yours")
    if intent.preset and not gm and intent.preset not in views.presets_open(exchange.rulebook, request.settings.reveal):
        raise exchange.decline("daemon.gm_only")
    tokens = {key: fight.board.tokens[key] for key in intent.tokens if key in fight.board.tokens}
    if not tokens:
        raise exchange.decline("daemon.no_token")
    if len(tokens.keys() | fight.encounter.fighters.keys()) > MOST_FIGHTERS:
        raise exchange.decline("daemon.too_many_fighters", most=MOST_FIGHTERS)

    values = intent.sheet | request.values | ({"side": intent.side} if intent.side else {})
    if not gm:
        values = {name: value for name, value in values.items() if name not in ("side", "new_side", "mount")}
    seen = [as_seen(token) for token in tokens.values()]
    start, refusals = fight.books.top, []
    for each in views.read_sheets(values, seen, fight.encounter, exchange.rulebook, intent.preset):
        held = exchange.adapter.sheet(tokens[each.id], each.sheet, exchange.rulebook)
        if held and held != each.sheet:
            refusals.append(exchange.voice.say("mapping.from_actor"))
        for action in changes(exchange, tokens[each.id], replace(each, sheet=held or each.sheet)):
            outcome, dice = throw(exchange, action)
            if isinstance(outcome, Done):
                enter(exchange, action, outcome, dice, joined=fight.books.top != start, announce=False)
            elif isinstance(outcome, Refused):
                refusals.append(exchange.voice.refusal(outcome))
    return exchange.reply(
        "refused" if refusals and fight.books.top == start else "done", " ".join(dict.fromkeys(refusals))
    )


def changes(exchange: Exchange, token: Token, wanted: views.Enlistment) -> list[Action]:
    fighter, new = exchange.encounter.fighters.get(token.id), recruit(token, Record(wanted.side, wanted.sheet))
    actions: list[Action] = []
    if fighter is None:
        actions.append(Join(fighter=new))
    elif (fighter.sheet, fighter.side) != (new.sheet, new.side):
        sheet, lost = replace(new.sheet, hits_lost=0), new.sheet.hits_lost
        hits = sheet.hits - lost if lost else None
        actions.append(Adjust(by=token.id, sheet=None if sheet == fighter.sheet else sheet, side=new.side, hits=hits))
    if wanted.mount != (fighter or new).mount:
        actions.append(Adjust(by=token.id, mount=wanted.mount or ""))
    return actions

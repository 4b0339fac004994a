"""Bringing the fight into line with the scene: tokens that came, went, moved, hid, or had their hits edited."""

from msgspec.structs import replace

from bridge.daemon.enlisting import LONGEST_NAME, recruit, side_of
from bridge.daemon.exchange import Exchange, same_place
from bridge.daemon.records import Record, shared_actor
from bridge.daemon.stepping import apply, enter, play, throw
from bridge.protocol.facts import Token
from bridge.protocol.intents import MOST_FIGHTERS
from rules_core import BadData
from rules_core.actions.action import Action
from rules_core.actions.adjust import Adjust
from rules_core.actions.join import Join
from rules_core.actions.leave import Leave
from rules_core.actions.move import REMEMBERED, Move
from rules_core.actions.survey import Survey
from rules_core.outcome import Done, Refused
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place
from rules_core.state.sheet import Sheet
from rules_core.state.wounds import Wounds


def reconcile(exchange: Exchange) -> None:
    fight, reveal = exchange.fight, exchange.request.settings.reveal
    board, books = fight.board, fight.books
    if board.fresh or reveal != fight.shown_revealed:
        board.unread = dict.fromkeys(fight.encounter.fighters) | board.unread
        exchange.touched |= dict.fromkeys(fight.encounter.fighters)
        board.fresh, fight.shown_revealed = False, reveal
    if not board.unread and board.walls is fight.encounter.scene.walls:
        return
    # Hits at a path that was never written are no hand edit.
    trust_hits = not books.overwrite and (books.hits_path == exchange.adapter.hits_path or not fight.encounter.fighters)
    books.hits_path = exchange.adapter.hits_path
    unread, board.unread = board.unread, {}

    for key, last in unread.items():
        if key not in board.tokens and key in fight.encounter.fighters:
            depart(exchange, last or Token(key, Place()))
    tokens = [board.tokens[key] for key in unread if key in board.tokens]
    for token in tokens:
        if token.id in fight.encounter.fighters:
            update(exchange, token, unread[token.id])
        else:
            arrive(exchange, token)
    board.tokens |= {token.id: replace(token, path=()) for token in tokens if token.path}

    tokens = [token for token in tokens if token.id in fight.encounter.fighters]
    relocate(exchange, [] if books.overwrite else tokens)
    for token in tokens if trust_hits else ():
        read_hits(exchange, token)


def follow(exchange: Exchange, action: Action) -> None:
    outcome, _ = throw(exchange, action)
    if isinstance(outcome, Done):
        apply(exchange, action, outcome)


def depart(exchange: Exchange, token: Token) -> None:
    if not shared_actor(token):  # Foundry's own undo may bring it back
        exchange.fight.keep_record(token, exchange.encounter.fighters[token.id])
    follow(exchange, Leave(by=token.id))
    exchange.eventful = True


def arrive(exchange: Exchange, token: Token) -> None:
    """A token is a fighter if its actor holds a sheet, if it had one before, or if it is the copy of an NPC."""
    fight = exchange.fight
    record = fight.record(token)
    # A player can edit its own token's flags, and so say that it is the copy of anyone.
    original = None if token.owners or token.linked else fight.encounter.fighters.get(token.copy_of or "")
    if record is None and original:
        record = Record(original.side, original.sheet)
    sheet = actor_sheet(exchange, token, record.sheet if record else None)
    if sheet and record is None:
        mention_doubts(exchange, token)
        left = exchange.adapter.hits(token)  # a wound that it comes with is no hand edit
        record = Record(side_of(token), sheet, Wounds(lost=0 if left is None else max(0, sheet.hits - left)))
    elif sheet and record:
        record = replace(record, sheet=sheet)
    if record is None:
        if token.copy_of:
            exchange.touched[token.id] = None  # to remove the badge that it came with
    elif len(fight.encounter.fighters) >= MOST_FIGHTERS:
        exchange.show(gms=True, text=exchange.speaker().say("daemon.too_many_fighters", most=MOST_FIGHTERS))
    else:
        follow(exchange, Join(fighter=recruit(token, record)))


def update(exchange: Exchange, token: Token, last: Token | None) -> None:
    fight = exchange.fight
    fighter = fight.encounter.fighters[token.id]
    if last and last.combatant != token.combatant:
        fight.shown.pop(token.id, None)  # a new combatant has no initiative yet
    exchange.touched[token.id] = None
    if shared_actor(token):
        record = fight.record(token)
        if record is None:
            fight.keep_record(token, fighter)
        elif record != Record.of(fighter):
            fighter = record.on(fighter)
            exchange.become(fight.encounter.with_fighters({token.id: fighter}), [token.id])
    if last and fighter.side == side_of(last) != side_of(token):
        follow(exchange, Adjust(by=token.id, side=side_of(token)))
    sheet = actor_sheet(exchange, token, fighter.sheet)
    if sheet and sheet != fighter.sheet:
        follow(exchange, Adjust(by=token.id, sheet=sheet))


def actor_sheet(exchange: Exchange, token: Token, known: Sheet | None) -> Sheet | None:
    """One actor that cannot be read must not stop the fight."""
    try:
        sheet = exchange.adapter.sheet(token, known, exchange.rulebook)
    except BadData as error:
        exchange.show(gms=True, text=exchange.speaker().say("daemon.bad_actor", name=token.name, problem=str(error)))
        return None
    return replace(sheet, notable=True) if sheet and token.owners else sheet  # AWR-1


def mention_doubts(exchange: Exchange, token: Token) -> None:
    """Once, however many tokens arrive together."""
    text = exchange.speaker().say("mapping.doubts")
    told = any(show.text == text for show in exchange.shows)
    if not told and any(match.doubtful for match in exchange.adapter.matches(token, exchange.rulebook)):
        exchange.show(gms=True, text=text)


def relocate(exchange: Exchange, tokens: list[Token]) -> None:
    """A token that was dragged moves by the rules. Any other is simply where the scene has it."""
    encounter, walls = exchange.encounter, exchange.fight.board.walls
    pairs = [(token, encounter.fighters[token.id]) for token in tokens]
    movers = {token.id: token for token, fighter in pairs if token.path and displaced(token, fighter)}
    survey = Survey(
        places={
            token.id: token.place
            for token, fighter in pairs
            if (not same_place(token.place, fighter.place) or token.place.size != fighter.place.size)
            and movers.keys().isdisjoint((token.id, fighter.mount, fighter.rider))
        },
        hidden={token.id: token.hidden for token, fighter in pairs if token.hidden != ("hidden" in fighter.conditions)},
        names={token.id: name for token, fighter in pairs if (name := token.name[:LONGEST_NAME]) != fighter.name},
        walls=None if walls is encounter.scene.walls else walls,
    )
    if survey.places or survey.hidden or survey.names or survey.walls is not None:
        follow(exchange, survey)
    for token in movers.values():
        if encounter.fighters[token.id].mount not in movers:
            move(exchange, token)


def displaced(token: Token, fighter: Fighter) -> bool:
    return not same_place(token.place, replace(fighter.place, facing=token.place.facing))


def move(exchange: Exchange, token: Token) -> None:
    """The GM has the last word. A player's token that may not move goes back."""
    request, place = exchange.request, token.place
    by_gm = not token.owners or (request.sender.gm and request.intent.get("type") == "sync")
    action = Move(by=token.id, to=place.point, path=token.path[:-1][-REMEMBERED:], facing=place.facing)
    outcome, dice = throw(exchange, action)
    if isinstance(outcome, Refused) and outcome.forcible and by_gm:
        action = replace(action, force=True)
        outcome, dice = throw(exchange, action)

    if isinstance(outcome, Done):
        if outcome.events or outcome.offers or action.force:
            enter(exchange, action, outcome, dice)
        else:
            apply(exchange, action, outcome)
    elif isinstance(outcome, Refused) and not by_gm:
        exchange.show(token.owners, text=exchange.speaker().for_players().refusal(outcome))
        fighter = exchange.encounter.fighters[token.id]
        exchange.touched |= dict.fromkeys(filter(None, (fighter.mount, fighter.rider)))
        return
    if exchange.encounter.fighters[token.id].place != place:  # a move knows nothing of elevation or size
        follow(exchange, Survey(places={token.id: place}))


def read_hits(exchange: Exchange, token: Token) -> None:
    if not exchange.adapter.agrees(token, exchange.encounter.fighters[token.id]):
        play(exchange, Adjust(by=token.id, hits=exchange.adapter.hits(token)))

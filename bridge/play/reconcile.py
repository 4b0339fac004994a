"""Bringing the fight into line with the scene: tokens that came, went or changed, or had their hits edited."""

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.edits import actor_sheet, read_edits, read_hits
from bridge.play.placing import follow, place_tokens
from bridge.play.recruiting import recruit, side_of
from bridge.play.state.characters import Character, shared_actor
from bridge.protocol.facts import Token
from bridge.protocol.intents import MOST_FIGHTERS
from bridge.systems.vocabulary import vocabulary_of
from rules_core.actions.join import Join
from rules_core.actions.leave import Leave
from rules_core.state.geometry import Place
from rules_core.state.wounds import Wounds


def reconcile(context: RequestContext, changes: Changes) -> None:
    """Compare the fight with each token that has changed since the last request."""
    board, log, hits_path = context.scene.board, context.log, context.adapter.hits_path
    mark_outdated(context, changes)
    if not board.dirty and board.walls is context.encounter.scene.walls:
        return
    # Hits at a path that was never written are no hand edit.
    trust_hits = not log.overwrite and (log.hits_path == hits_path or not context.encounter.fighters)
    log.hits_path = hits_path
    dirty, board.dirty = board.dirty, {}

    for key, last in dirty.items():
        if key not in board.tokens and key in context.encounter.fighters:
            depart(context, changes, last or Token(key, Place()))
    tokens = [board.tokens[key] for key in dirty if key in board.tokens]
    for token in tokens:
        if token.id in context.encounter.fighters:
            update(context, changes, token, dirty[token.id])
        else:
            arrive(context, changes, token)
    board.tokens |= {token.id: replace(token, path=()) for token in tokens if token.path}

    tokens = [token for token in tokens if token.id in context.encounter.fighters]
    place_tokens(context, changes, [] if log.overwrite else tokens)
    for token in tokens if trust_hits else ():
        read_hits(context, changes, token)


def mark_outdated(context: RequestContext, changes: Changes) -> None:
    """Mark the tokens that were last read, or written, under other corrections, rules or settings."""
    board, adapter, reveal = context.scene.board, context.adapter, context.settings.reveal
    if adapter.item_types and board.read_under != (now := (adapter.corrections, vocabulary_of(context.rulebook))):
        board.read_under = now
        for key in board.tokens:
            board.mark_dirty(key)
    if board.fresh or reveal != board.written_revealed:
        board.dirty = dict.fromkeys(context.encounter.fighters) | board.dirty
        changes.touch(*context.encounter.fighters)
        board.fresh, board.written_revealed = False, reveal


def depart(context: RequestContext, changes: Changes, token: Token) -> None:
    """Take a deleted token's fighter out of the fight."""
    if not shared_actor(token):  # Foundry's own undo may bring it back
        context.scene.keep_character(token, context.encounter.fighters[token.id])
    follow(context, changes, Leave(by=token.id))
    changes.refresh_windows = True


def arrive(context: RequestContext, changes: Changes, token: Token) -> None:
    """Make a token a fighter if its actor holds a sheet, if it had one before, or if it is the copy of an NPC."""
    character, fighters = context.scene.character(token), context.encounter.fighters
    # A player can edit its own token's flags, and so say that it is the copy of anyone.
    original = None if token.owners or token.linked else fighters.get(token.copy_of or "")
    if character is None and original:
        character = Character(original.side, original.sheet)
    sheet = actor_sheet(context, changes, token, character.sheet if character else None)
    if sheet and character is None:
        mention_doubts(context, changes, token)
        left = context.adapter.hits(token)  # a wound that it comes with is no hand edit
        character = Character(side_of(token), sheet, Wounds(lost=0 if left is None else max(0, sheet.hits - left)))
    elif sheet and character:
        character = replace(character, sheet=sheet)
    if character is None:
        if token.copy_of:
            changes.touch(token.id)  # to remove the badge that it came with
    elif len(fighters) >= MOST_FIGHTERS:
        changes.notify(gms=True, text=context.speaker().say("daemon.too_many_fighters", most=MOST_FIGHTERS))
    else:
        follow(context, changes, Join(fighter=recruit(token, character)))


def update(context: RequestContext, changes: Changes, token: Token, last: Token | None) -> None:
    """Take in what has changed of a fighter's character, side or sheet. `last` is its token as it was."""
    scene, fighter = context.scene, context.encounter.fighters[token.id]
    if last and last.combatant != token.combatant:
        scene.board.written.pop(token.id, None)  # a new combatant has no initiative yet
    changes.touch(token.id)
    if shared_actor(token):
        character = scene.character(token)
        if character is None:
            scene.keep_character(token, fighter)
        elif character != Character.of(fighter):
            fighter = character.on(fighter)
            changes.set_encounter(context.encounter.with_fighters({token.id: fighter}), [token.id])
    read_edits(context, changes, token, last)


def mention_doubts(context: RequestContext, changes: Changes, token: Token) -> None:
    """Tell the GM that an actor's skills or gear were guessed: once, however many tokens arrive together."""
    text = context.speaker().say("mapping.doubts")
    told = any(notice.text == text for notice in changes.notices)
    if not told and any(match.doubtful for match in context.adapter.matches(token, context.rulebook)):
        changes.notify(gms=True, text=text)

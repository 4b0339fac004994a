"""Bringing the fight into line with the scene: tokens that came, went or changed, or had their hits edited."""

from msgspec.structs import replace

from bridge.play.authors import adopted
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.edits import actor_sheet, read_edits, read_hits
from bridge.play.linking import is_smuggled_in, takes_link
from bridge.play.placing import follow, place_tokens
from bridge.play.recruiting import recruit, side_of
from bridge.play.returning import come_back, depart, former_self, take_in_character, unseat
from bridge.play.state.board import NEAR
from bridge.play.state.characters import Character
from bridge.protocol.facts import Token
from bridge.protocol.intents import MOST_FIGHTERS
from bridge.systems.vocabulary import vocabulary_of
from bridge.text.translated import Translated
from rules_core.actions.join import Join
from rules_core.state.wounds import Wounds


def reconcile(context: RequestContext, changes: Changes) -> None:
    """Compare the fight with each token that has changed since the last request."""
    board, log, hits_path = context.scene.board, context.log, context.adapter.hits_path
    mark_outdated(context, changes)
    resumed, log.resumed = log.resumed, False
    if not board.dirty and board.is_map_of(context.encounter.scene):
        return
    # Hits at a path that was never written are no hand edit.
    trust_hits = not log.overwrite and (log.hits_path == hits_path or not context.encounter.fighters)
    log.hits_path = hits_path
    dirty, board.dirty = board.dirty, {}

    fighters = context.encounter.fighters
    depart(context, changes, {key: dirty[key] for key in dirty if key not in board.tokens and key in fighters})
    tokens = [board.tokens[key] for key in dirty if key in board.tokens]
    tokens = [token for token in tokens if takes_link(context, changes, token, dirty[token.id])]
    for token in tokens:
        context.scene.link(token)
    outdated = showing_old_hits(context, tokens)
    for token in sorted(tokens, key=lambda each: each.id not in fighters):  # newcomers last, after their twins
        if token.id in fighters:
            update(context, changes, token, dirty[token.id])
        else:
            arrive(context, changes, token)
    board.tokens |= {token.id: replace(token, path=(), terrain=()) for token in tokens if token.path}

    tokens = [token for token in tokens if token.id in context.encounter.fighters]
    if resumed:
        tokens = [adopted(context, token) for token in tokens]
    standing = [token for token in tokens if not log.overwrite or is_concealed(context, token.id)]
    for token in standing if resumed else ():
        part_if_apart(context, changes, token)
    place_tokens(context, changes, standing)
    for token in tokens if trust_hits else ():
        if token.id not in outdated:
            read_hits(context, changes, token)


def showing_old_hits(context: RequestContext, tokens: list[Token]) -> set[str]:
    """Return the tokens whose hits are from before an undo that could not be written. Those are no hand edit."""
    scene, outdated = context.scene, set()
    for token in tokens:
        shown = scene.take_shown_hits(token.id)
        if shown is not None and context.adapter.hits(token) in (shown, max(0, shown)):
            outdated.update(scene.twins(token.id))
    return outdated


def is_concealed(context: RequestContext, key: str) -> bool:
    """Whether a fighter, its mount or its rider is hidden, on the map or in the fight."""
    fighters, tokens = context.encounter.fighters, context.scene.board.tokens
    together = filter(None, (key, fighters[key].mount, fighters[key].rider))
    return any(tokens[each].hidden or "hidden" in fighters[each].conditions for each in together)


def part_if_apart(context: RequestContext, changes: Changes, token: Token) -> None:
    """Take a rider off its mount if the map has them apart, so that neither token is moved."""
    fighter = context.encounter.fighters[token.id]
    if fighter.mount and token.place.distance(context.scene.board.tokens[fighter.mount].place) > NEAR:
        unseat(context, changes, fighter)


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


def arrive(context: RequestContext, changes: Changes, token: Token) -> None:
    """Make a token a fighter if its actor holds a sheet, if it had one before, or if it is the copy of an NPC."""
    fighters, former = context.encounter.fighters, former_self(context, token)
    character = Character.of(former.fighter) if former else context.scene.linked_character(token.id)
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
        character = Character.of(replace(character, sheet=sheet, rest=None).on(character.body()))
    if character is None:
        if token.copy_of:
            changes.touch(token.id)  # to remove the badge that it came with
    elif is_smuggled_in(context, token):
        changes.touch(token.id)
        changes.notify(token.owners, gms=True, text=Translated.say(context.speaker(), "edits.created", who=token.id))
    elif len(fighters) >= MOST_FIGHTERS:
        changes.notify(gms=True, text=Translated.say(context.speaker(), "daemon.too_many_fighters", most=MOST_FIGHTERS))
    elif former:
        come_back(context, changes, token, character.on(former.fighter), current=former.current)
    else:
        follow(context, changes, Join(fighter=recruit(token, character)))


def update(context: RequestContext, changes: Changes, token: Token, last: Token | None) -> None:
    """Take in what has changed of a fighter's character, side or sheet. `last` is its token as it was."""
    if last and last.combatant != token.combatant:
        context.scene.board.written.pop(token.id, None)  # a new combatant has no initiative yet
    changes.touch(token.id)
    take_in_character(context, changes, token.id)
    read_edits(context, changes, token, last)


def mention_doubts(context: RequestContext, changes: Changes, token: Token) -> None:
    """Tell the GM that an actor's skills or gear were guessed: once, however many tokens arrive together."""
    text = Translated.say(context.speaker(), "mapping.doubts")
    told = any(notice.text == text for notice in changes.notices)
    if not told and any(match.doubtful for match in context.adapter.matches(token, context.rulebook)):
        changes.notify(gms=True, text=text)

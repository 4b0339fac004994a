"""Fighters whose tokens are deleted, restored or pasted, or whose characters have been in another scene."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.placing import follow
from bridge.play.recruiting import standing_at
from bridge.play.state.board import NEAR
from bridge.play.state.characters import Character
from bridge.play.state.ties import with_ties_mended
from bridge.protocol.facts import Token
from rules_core import Fighter
from rules_core.actions.join import Join
from rules_core.actions.leave import Leave
from rules_core.state.body import MEMORIES, NOBODY, TIES, as_twin_of, without


class FormerSelf(NamedTuple):
    """The fighter that a new token already is in its scene. Its turn is `current` if it is that of this round."""

    fighter: Fighter
    current: bool


def depart(context: RequestContext, changes: Changes, keys: Mapping[str, Token | None]) -> None:
    """Take deleted tokens' fighters out of the fight, and keep them whole: Foundry's own undo may bring them back.

    Each key comes with its token as it last was, if this connection saw it.
    """
    scene, seen = context.scene, {key: token for key, token in keys.items() if token}
    players = replace(context.public, tokens=seen)
    for key in keys:  # all before any leaves, so that a rider and its mount remember each other
        take_in_character(context, changes, key)
        named = key in seen and players.knows_of(key) and players.knows_name(key)
        scene.set_absent(key, context.encounter.fighters[key], leaving=True, named=named)
    for key in keys:
        follow(context, changes, Leave(by=key))
        changes.refresh_windows = True


def former_self(context: RequestContext, token: Token) -> FormerSelf | None:
    """Return the fighter that a new token was before it was deleted, or that another token of its actor is or was."""
    scene, fighters = context.scene, context.encounter.fighters
    twins = sorted(scene.twins(token.id), key=lambda key: (key not in fighters, key != token.id))
    for key in twins:
        if model := fighters.get(key) or scene.absent(key):
            departed = scene.departed(key)
            current = key in fighters or (departed is not None and departed.round == scene.round_id())
            return FormerSelf(scene.absent(token.id) or as_twin_of(NOBODY, model), current)
    return None


def come_back(context: RequestContext, changes: Changes, token: Token, fighter: Fighter, *, current: bool) -> None:
    """Put a fighter back in the fight, free of any grip. It has a new turn unless its own is `current`."""
    partner = fighter.mount or fighter.rider
    fighter = without(standing_at(token, fighter), *TIES).tied_only_to(context.encounter.fighters)
    if current:
        changes.set_encounter(context.encounter.with_fighters({token.id: fighter}), [token.id])
    else:
        follow(context, changes, Join(fighter=without(fighter, *MEMORIES)))
    if token.id in context.encounter.fighters:
        context.scene.clear_absent(token.id)
        if partner in context.encounter.fighters:
            remount(context, changes, token.id, partner)


def remount(context: RequestContext, changes: Changes, *keys: str) -> None:
    """Seat a rider again, if it and its mount are still together, free and on their feet."""
    rider, horse = pair = sorted((context.encounter.fighters[key] for key in keys), key=lambda each: each.sheet.horse)
    free = all(each.on_feet and not (each.mount or each.rider or each.in_grip) for each in pair)
    if free and horse.sheet.horse and not rider.sheet.horse and rider.place.distance(horse.place) <= NEAR:
        seated = {rider.id: replace(rider, mount=horse.id), horse.id: replace(horse, rider=rider.id)}
        changes.set_encounter(context.encounter.with_fighters(seated), seated)


def unseat(context: RequestContext, changes: Changes, fighter: Fighter) -> None:
    """Part a rider and its mount with no fall. `fighter` is either."""
    parted = context.encounter.with_fighters({fighter.id: without(fighter, "mount", "rider")})
    changes.set_encounter(*with_ties_mended(context.encounter, parted, [fighter.id]))


def take_in_character(context: RequestContext, changes: Changes, key: str) -> None:
    """Give a linked fighter the body that its character now has."""
    scene, fighter = context.scene, context.encounter.fighters[key]
    if key not in scene.links:
        return
    character = scene.linked_character(key)
    if character is None:
        scene.keep_character(key, Character.of(fighter))
    elif (current := character.on(fighter)) != fighter:
        changes.set_encounter(context.encounter.with_fighters({key: current}), [key])
        if (current.mount or current.rider) and not current.on_feet:  # it fell elsewhere, and does not fall again
            unseat(context, changes, current)

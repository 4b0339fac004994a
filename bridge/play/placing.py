"""Putting fighters where their tokens are: by the rules if they were dragged, and otherwise as the map has them."""

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.recruiting import name_of
from bridge.play.running import run_action
from bridge.play.state.board import same_place
from bridge.play.state.pending import Initiator, PendingAction
from bridge.protocol.facts import Token
from rules_core import Action, Fighter, Refused
from rules_core.actions.move import REMEMBERED, Move
from rules_core.actions.survey import Survey


def follow(context: RequestContext, changes: Changes, action: Action) -> None:
    """Run an action that only follows the scene."""
    run_action(context, changes, PendingAction(action, Initiator.of(context.sender, "scene")))


def place_tokens(context: RequestContext, changes: Changes, tokens: list[Token]) -> None:
    """Take in the walls, and these tokens' places, names and visibility."""
    encounter, walls = context.encounter, context.scene.board.walls
    pairs = [(token, encounter.fighters[token.id]) for token in tokens]
    dragged = {token.id: token for token, fighter in pairs if token.path and displaced(token, fighter)}
    survey = Survey(
        places={
            token.id: token.place
            for token, fighter in pairs
            if (not same_place(token.place, fighter.place) or token.place.size != fighter.place.size)
            and dragged.keys().isdisjoint((token.id, fighter.mount, fighter.rider))
        },
        hidden={token.id: token.hidden for token, fighter in pairs if token.hidden != ("hidden" in fighter.conditions)},
        names={token.id: name_of(token) for token, fighter in pairs if name_of(token) != fighter.name},
        walls=None if walls is encounter.scene.walls else walls,
    )
    if survey.places or survey.hidden or survey.names or survey.walls is not None:
        follow(context, changes, survey)
    for token in dragged.values():
        if encounter.fighters[token.id].mount not in dragged:
            drag(context, changes, token)


def displaced(token: Token, fighter: Fighter) -> bool:
    return not same_place(token.place, replace(fighter.place, facing=token.place.facing))


def drag(context: RequestContext, changes: Changes, token: Token) -> None:
    """Play a token's drag as a move. A player's token that may not move goes back."""
    place, sender = token.place, context.sender
    by_gm = not token.owners or (sender.gm and context.request.intent.get("type") == "sync")
    action = Move(by=token.id, to=place.point, path=token.path[:-1][-REMEMBERED:], facing=place.facing)
    result = run_action(context, changes, PendingAction(action, Initiator(sender.id, by_gm, sender.name, "drag")))
    fighter = context.encounter.fighters[token.id]
    if isinstance(result, Refused) and not by_gm:
        changes.notify(token.owners, text=context.speaker().refusal(result))
        changes.touch(fighter.mount, fighter.rider)
    elif fighter.place != place:  # a move knows nothing of elevation or size
        follow(context, changes, Survey(places={token.id: place}))

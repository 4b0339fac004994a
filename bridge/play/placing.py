"""Putting fighters where their tokens are: by the rules, unless the GM simply put them there."""

from functools import partial

from msgspec.structs import replace

from bridge.play.authors import author_of, refuse
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.permission import hindrance
from bridge.play.recruiting import name_of
from bridge.play.running import run_action
from bridge.play.state.board import NEAR, same_facing, same_size, terrain_of
from bridge.play.state.pending import Initiator, PendingAction
from bridge.protocol.facts import Aspect, Token
from bridge.text import Speaker
from bridge.text.translated import Translated
from rules_core import Action, Done, Fighter, Refused, consider
from rules_core.actions.move import REMEMBERED, Move
from rules_core.actions.prisoners import as_played_by
from rules_core.actions.survey import Survey
from rules_core.chapters.awareness import known_foes
from rules_core.chapters.climbing import unsupported_height
from rules_core.chapters.position import arc_of
from rules_core.menu import at_rest
from rules_core.state.geometry import Place


def follow(context: RequestContext, changes: Changes, action: Action) -> None:
    """Run an action that only follows the scene."""
    run_action(context, changes, PendingAction(action, Initiator.of(context.sender, "scene")))


def place_tokens(context: RequestContext, changes: Changes, tokens: list[Token]) -> None:
    """Take in the walls, and these tokens' names, visibility and places. Tokens that moved together are one step."""
    fighters, board = context.encounter.fighters, context.scene.board
    survey = Survey(
        hidden={token.id: token.hidden for token in tokens if takes_hiding(context, changes, token)},
        names={token.id: name_of(token) for token in tokens if name_of(token) != fighters[token.id].name},
        places={token.id: place for token in tokens if (place := first_level(token, fighters[token.id]))},
    )
    if not board.is_map_of(context.encounter.scene):
        survey = replace(survey, walls=board.map.walls, floors=board.map.floors, grid=board.map.grid)
    if survey.hidden or survey.names or survey.places or survey.walls is not None:
        follow(context, changes, survey)
        fighters = context.encounter.fighters

    moved = {token.id: token for token in tokens if takes_place(context, changes, token)}
    leaders = [token for token in moved.values() if leads(token, fighters[token.id], moved)]
    start = context.log.top
    put = {token.id: token for token in leaders if not token.path and mover_of(context, token).gm}
    if put:
        first = next(iter(put.values()))
        run = PendingAction(Survey(places={key: token.place for key, token in put.items()}), mover_of(context, first))
        run_action(context, changes, run, joined=len(put) == 1 and ends_last_move(context, first))
    for token in leaders:
        if token.id not in put:
            move(context, changes, token, joined=context.log.top != start or ends_last_move(context, token))


def first_level(token: Token, fighter: Fighter) -> Place | None:
    """The place of a fighter that was stored with no level, as under Foundry 13, on its token's. That is no move."""
    return replace(fighter.place, level=token.place.level) if token.place.level and not fighter.place.level else None


def takes_hiding(context: RequestContext, changes: Changes, token: Token) -> bool:
    """Whether the GM has hidden or shown this token. A player who did is refused."""
    if token.hidden == ("hidden" in context.encounter.fighters[token.id].conditions):
        return False
    by_gm = author_of(context, token, "hidden", "scene").gm
    if not by_gm:
        refuse(changes, token, "hidden", Translated.say(context.speaker(), "edits.hidden", who=token.id))
    return by_gm


def takes_place(context: RequestContext, changes: Changes, token: Token) -> bool:
    """Whether this token has a new place to be played. One whose size or elevation is refused goes back whole."""
    fighter = context.encounter.fighters[token.id]
    changed = differences(token.place, fighter.place)
    by_player = [aspect for aspect in changed if not author_of(context, token, aspect, "drag").gm]
    if "size" in by_player:
        context.scene.board.put_back(token.id, size=fighter.place.size)
        refuse(changes, token, "size", Translated.say(context.speaker(), "edits.size", who=token.id))
    elif "elevation" in by_player and (why := why_not_climb(context, fighter, token.place)):
        refuse(changes, token, "elevation", why)
    else:
        return bool(changed)
    return False


def differences(place: Place, was: Place) -> list[Aspect]:
    """Return what differs between two places, by more than Foundry's rounding."""
    same: dict[Aspect, bool] = {
        "position": was.distance_to(place.point) <= NEAR,
        "facing": same_facing(place, was),
        "elevation": abs(place.elevation - was.elevation) <= NEAR and place.level == was.level,
        "size": same_size(place, was),
    }
    return [aspect for aspect, kept in same.items() if not kept]


def why_not_climb(context: RequestContext, fighter: Fighter, place: Place) -> str:
    """Return why a player may not take this fighter to the elevation and level of a place, or "" if it may."""
    a_step = Move(by=fighter.id, to=fighter.place.towards(0, 1))
    refused = consider(context.encounter, a_step, context.rulebook).refusal
    if refused:
        return Translated(context.speaker(), lambda voice: voice.refusal(refused))
    if not context.encounter.round:
        return ""
    fight, was = at_rest(context.encounter, context.rulebook), fighter.place
    rise = place.elevation - was.elevation
    if place.level != was.level:
        if abs(rise) < fight.rulings.position.eye_height:
            return Translated.say(context.speaker(), "edits.level", who=fighter.id)
    elif rise > was.distance_to(place.point) + NEAR and unsupported_height(fight, place):  # steeper than any stair
        return Translated.say(context.speaker(), "edits.thin_air", who=fighter.id)
    return ""


def leads(token: Token, fighter: Fighter, moved: dict[str, Token]) -> bool:
    """Whether this token says where its fighter goes. A rider's does only if it was dragged and its mount was not."""

    def dragged(key: str | None) -> bool:
        return key in moved and bool(moved[key].path)

    if fighter.mount:
        return dragged(token.id) and not dragged(fighter.mount)
    return dragged(token.id) or not dragged(fighter.rider)


def mover_of(context: RequestContext, token: Token) -> Initiator:
    """Return who moved or turned a token. The GM's turning it does not make a player's drag the GM's."""
    changed = differences(token.place, context.encounter.fighters[token.id].place)
    return author_of(context, token, changed[0] if changed else "position", "drag")


def ends_last_move(context: RequestContext, token: Token) -> bool:
    """Whether the token has only turned, just after moving or turning: each notch of a mouse wheel is no step."""
    last = next(context.scene.past(), None)
    if last is None or last.action is None or not last.action.places_fighters:
        return False
    turned = differences(token.place, context.encounter.fighters[token.id].place) == ["facing"]
    return turned and any(key == token.id for _, key in last.action.fighters_named())


def move(context: RequestContext, changes: Changes, token: Token, *, joined: bool) -> None:
    """Play a token's new place as a move, straight there if it has no path. A player's that is refused goes back."""
    place, fighter, mover = token.place, context.encounter.fighters[token.id], mover_of(context, token)
    if not mover.gm and (reason := hindrance(context, token.id, mover.id)):
        refuse(changes, token, "position", Translated.say(context.speaker(), reason, who=token.id))
        changes.touch(fighter.mount, fighter.rider)
        return
    place = replace(place, facing=facing_on_arrival(context, fighter, place))
    action, start = as_played_by(fighter, move_to(replace(token, place=place), fighter)), context.log.top
    result = run_action(context, changes, PendingAction(action, mover), joined=joined)
    if isinstance(result, Refused) and not (mover.gm and is_only_put(context, token, fighter)):
        if mover.gm:
            changes.notify(gms=True, text=Translated(context.speaker(), partial(how_to_place, result)))
        else:
            why = Translated(context.speaker(), lambda voice: voice.refusal(result))
            refuse(changes, token, differences(token.place, fighter.place)[0], why)
        changes.touch(token.id, fighter.mount, fighter.rider)
    elif isinstance(result, Done) and is_short_of(result.encounter.fighters[token.id].place, place):
        changes.touch(token.id, fighter.mount, fighter.rider)  # even if it got nowhere
    elif differences(place, context.encounter.fighters[token.id].place):  # a move knows nothing of level or size
        survey = PendingAction(Survey(places={token.id: place}), replace(mover, gm=True))
        run_action(context, changes, survey, joined=joined or context.log.top != start)


def facing_on_arrival(context: RequestContext, fighter: Fighter, place: Place) -> float:
    """A drag turns nobody on foot, but one who is brought up to the foe in a fight does not arrive back first."""
    keeps_its_own = fighter.mount or fighter.sheet.horse or fighter.in_grip or fighter.stance.formation != "none"
    if keeps_its_own or not context.encounter.round or differences(place, fighter.place) != ["position"]:
        return place.facing
    fight, there = at_rest(context.encounter, context.rulebook), replace(fighter, place=place)
    foes = [] if known_foes(fight, fighter) else [foe.place for foe in known_foes(fight, there)]
    if not foes or any(arc_of(fight, there, foe.point) == "front" for foe in foes):
        return place.facing
    return place.bearing(min(foes, key=place.distance).point)


def move_to(token: Token, fighter: Fighter) -> Move:
    """Return the move that takes a fighter to where its token is."""
    place, was = token.place, fighter.place
    elevation = place.elevation if abs(place.elevation - was.elevation) > NEAR else None
    turn = Move(by=token.id, to=was.point, facing=place.facing, elevation=elevation)
    if "position" not in differences(place, was):
        return turn
    terrain = terrain_of(token)[-REMEMBERED - 1 :]
    rough = terrain if any(each != 1 for each in terrain) else ()
    return replace(turn, to=place.point, path=token.path[:-1][-REMEMBERED:], terrain=rough)


def is_short_of(end: Place, place: Place) -> bool:
    return end.distance(place) > 2 * NEAR


def is_only_put(context: RequestContext, token: Token, fighter: Fighter) -> bool:
    """Whether a GM's drag that the rules refuse just places the token: out of a fight, a body, or a mere turn."""
    return not context.encounter.round or fighter.out or "position" not in differences(token.place, fighter.place)


def how_to_place(refused: Refused, voice: Speaker) -> str:
    return voice.say("edits.how_to_place", why=voice.refusal(refused))

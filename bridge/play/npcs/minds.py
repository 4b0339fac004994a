"""The NPCs' minds: the tactics, asked with each one's orders, on a map whose edges they take for a fence."""

from itertools import pairwise

from msgspec.structs import replace

from bridge.pausing import give_way
from bridge.play.context import RequestContext
from bridge.play.npcs.due_turns import role_of
from bridge.play.npcs.surroundings import Surroundings
from bridge.tactics import Intention, declare, intend, take_offer
from bridge.tactics.knowledge import MiddlingDice
from rules_core import Action, Done, Encounter, resolve
from rules_core.chapters.walls import blocks_move
from rules_core.fight import Fight
from rules_core.menu import at_rest
from rules_core.state.walls import Wall

ROOM = 3  # metres behind a token that stands off the map


class NpcMinds:
    """What the NPCs of a scene choose, in the fight or in a dry run of it."""

    def __init__(self, context: RequestContext) -> None:
        self.context, self.orders, self.walls = context, context.scene.orders, fenced_walls(context)

    def plays(self, key: str) -> bool:
        return role_of(self.context, self.orders, key) == "npc"

    def declare(self, encounter: Encounter, key: str, around: Surroundings) -> Intention | None:
        orders = self.orders.of(encounter.fighters[key], encounter)
        heeded = around.of(encounter, key, orders)
        give_way()
        return declare(self.view(heeded), key, orders)

    def intend(self, encounter: Encounter, key: str) -> Intention | None:
        return intend(self.view(encounter), key, self.orders.of(encounter.fighters[key], encounter))

    def take(self, encounter: Encounter, offer: Action) -> Action | None:
        """Return the action with which an NPC takes an offer to it or its horse. The GM's rulings are never taken."""
        fighter = encounter.fighters.get(offer.by)
        if fighter is None or offer.needs_gm or not self.plays(key := fighter.rider or fighter.id):
            return None
        return take_offer(self.view(encounter), offer, self.orders.of(encounter.fighters[key], encounter))

    def overshoots(self, encounter: Encounter, action: Action) -> bool:
        """Whether a blow on the move would carry its maker off the map, as when its target has moved since."""
        if not (action.is_attack and action.places_fighters):
            return False
        outcome = resolve(encounter, action, MiddlingDice(), self.context.rulebook)
        start = encounter.fighters[action.by].place
        end = outcome.encounter.fighters[action.by].place if isinstance(outcome, Done) else start
        return blocks_move(replace(encounter.scene, walls=self.walls), start, end.point)

    def view(self, encounter: Encounter) -> Fight:
        return at_rest(replace(encounter, scene=replace(encounter.scene, walls=self.walls)), self.context.rulebook)


def fenced_walls(context: RequestContext) -> tuple[Wall, ...]:
    """Return the scene's walls and the fence. That goes round any fighter off the map, who may then come in."""
    board, walls = context.scene.board, context.encounter.scene.walls
    if board.extent is None:
        return walls
    (west, south), (east, north) = board.extent
    for x, y in (each.place.point for each in context.encounter.fighters.values() if not each.defeated):
        west, east = west if x > west else x - ROOM, east if x < east else x + ROOM
        south, north = south if y > south else y - ROOM, north if y < north else y + ROOM
    corners = (west, south), (east, south), (east, north), (west, north), (west, south)
    fenced = (*walls, *(Wall(a, b, opaque=False) for a, b in pairwise(corners)))
    if fenced != board.fenced_walls:  # the same walls keep their index
        board.fenced_walls = fenced
    return board.fenced_walls

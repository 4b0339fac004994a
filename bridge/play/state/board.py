"""A scene as the module last measured it."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.protocol.facts import LONGEST_PATH, Facts, Token
from bridge.protocol.outbound import TokenState
from rules_core.state.encounter import Scene
from rules_core.state.geometry import Place, Point, angle_between
from rules_core.state.sheet import Sheet
from rules_core.state.walls import Wall

# Foundry rounds positions to a pixel, and angles to a degree.
NEAR = 0.05  # metres
ALIGNED = 1  # degrees


def same_place(one: Place, other: Place) -> bool:
    return one == other or (one.distance(other) <= NEAR and same_facing(one, other) and same_level(one, other))


def same_level(one: Place, other: Place) -> bool:
    """Foundry 13 has no levels, so a place with none is on any."""
    return one.level == other.level or not (one.level and other.level)


def same_facing(one: Place, other: Place) -> bool:
    return abs(angle_between(other.facing, one.facing)) <= ALIGNED


def same_size(one: Place, other: Place) -> bool:
    return abs(one.size - other.size) <= NEAR


def terrain_of(token: Token) -> tuple[float, ...]:
    """Return the terrain on the way to each point of a token's path: open ground, where none was told."""
    return (*token.terrain, *[1.0] * len(token.path))[: len(token.path)]


def after_unplayed(earlier: Token, token: Token) -> Token:
    """Return a token with the path that it had earlier, which is yet to be played, before its own."""
    path, terrain = (*earlier.path, *token.path), (*terrain_of(earlier), *terrain_of(token))
    return replace(token, path=path[-LONGEST_PATH:], terrain=terrain[-LONGEST_PATH:])


class Board:
    """What this connection has told of a scene, and has been told to write. None of it is stored."""

    def __init__(self) -> None:
        self.tokens: dict[str, Token] = {}
        self.map = Scene()  # its walls, floors and grid
        self.extent: tuple[Point, Point] | None = None  # its south-western and north-eastern corners
        self.fenced_walls: tuple[Wall, ...] = ()  # its walls and its edges, as NPCs last chose among them
        self.turns: tuple[str, ...] = ()  # the tokens in the tracker, in its order
        self.players: set[str] = set()  # the tokens that a player owns
        self.linked: dict[str, set[str]] = {}  # by actor
        self.dirty: dict[str, Token | None] = {}  # those yet to be compared with the fight, each as it was before
        self.read_under: object = None  # the corrections and rulebook with which its actors were read
        self.measured = False  # it has had full facts
        self.fresh = False  # and has not been compared since
        self.written: dict[str, TokenState] = {}
        self.withheld: set[str] = set()  # the tokens whose marks wait until players know of them
        self.newly_numbered: list[str] = []  # the tokens whose badges lack the number that they have just got
        self.outlook: object = None  # the walls and the players' places, when those were last looked at
        self.written_revealed = False  # the GM's setting, when those were written
        self.queried_round: int | None = None  # the tracker's, when the GM was last asked about it
        self.untaken_sheets: dict[str, Sheet] = {}  # as players edited them on their actors, during a fight
        self.to_put_back: dict[str, dict[str, object]] = {}  # fields of a `TokenState`, until they are delivered
        self._last_corrections: dict[str, tuple[Token, object]] = {}

    def absorb(self, facts: Facts) -> None:
        """Take in a request's facts, and mark the tokens that they change."""
        gone = self.tokens.keys() - {token.id for token in facts.tokens} if facts.full else facts.gone
        for key in gone:
            self._remove(key)
        for token in facts.tokens:
            earlier = self.tokens.get(token.id)
            self._remove(token.id)
            self.tokens[token.id] = after_unplayed(earlier, token) if earlier and earlier.path else token
            if token.path:
                self._last_corrections.pop(token.id, None)
            if token.owners:
                self.players.add(token.id)
            if token.linked and token.actor:
                self.linked.setdefault(token.actor, set()).add(token.id)
        if facts.full or facts.walls is not None:
            self.extent = facts.extent
            told = Scene(walls=facts.walls or (), floors=facts.floors, grid=facts.grid)
            self.map = self.map if told == self.map else told  # the same walls keep their index
        if facts.full or facts.turns is not None:
            self.turns = tuple(dict.fromkeys(facts.turns or ()))
        if facts.full:
            self.measured = self.fresh = True

    def is_map_of(self, scene: Scene) -> bool:
        """Whether a scene has the walls and floors that were last told, by identity: no wall is read."""
        return scene.walls is self.map.walls and scene.floors is self.map.floors and scene.grid == self.map.grid

    def assume(self, token: Token) -> None:
        """Take a token to be as it is about to be put back."""
        self.absorb(Facts("", tokens=(token,)))
        del self.dirty[token.id]

    def mark_dirty(self, key: str) -> None:
        """Have this token compared with the fight again, even if the module reports no change."""
        self.dirty.setdefault(key, self.tokens.get(key))

    def put_back(self, key: str, **fields: object) -> None:
        """Have these fields written with the token's next state."""
        self.to_put_back.setdefault(key, {}).update(fields)

    def should_correct(self, token: Token, corrections: object) -> bool:
        """Whether to send these corrections, which are then taken as sent.

        Not if they just had no effect, as when a system stops hits at 0: each delivery refreshes the windows, whose
        requests would bring another.
        """
        last = self._last_corrections.pop(token.id, None)
        if not corrections:
            return False
        self._last_corrections[token.id] = token, corrections
        if last == (token, corrections):
            return False
        self.mark_dirty(token.id)  # if the module cannot write them, its facts will not change
        return True

    def owners(self, key: str | None) -> tuple[str, ...]:
        token = self.tokens.get(key or "")
        return token.owners if token else ()

    def users_of(self, keys: Iterable[str]) -> tuple[str, ...]:
        """Return the players who own any of these tokens."""
        return tuple(sorted({user for key in keys for user in self.owners(key)}))

    def owned_by(self, user: str) -> frozenset[str]:
        return frozenset([key for key in self.players if user in self.tokens[key].owners])

    def _remove(self, key: str) -> None:
        self.mark_dirty(key)
        self.players.discard(key)
        if (token := self.tokens.pop(key, None)) and token.actor in self.linked:
            self.linked[token.actor].discard(key)

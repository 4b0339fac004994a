"""What the writing tab vouches for: who asks, the table's settings, and the scene as it measured it."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from rules_core.state.geometry import Place, Point, Terrain
from rules_core.state.grid import Grid
from rules_core.state.value import Value
from rules_core.state.walls import Floor, Wall

LONGEST_PATH = 1000
NO_SCENE = "none"  # stands for the scene in a request that is about none

Id = Annotated[str, Meta(min_length=1, max_length=200)]
Text = Annotated[str, Meta(max_length=1000)]
Round = Annotated[int, Meta(ge=0, le=1_000_000)]
Disposition = Literal["friendly", "neutral", "hostile", "secret"]
Aspect = Literal["position", "facing", "elevation", "size", "hidden", "disposition", "link", "hits", "sheet"]


class Sender(Value, frozen=True):
    id: Id
    gm: bool = False
    name: Text = ""


class Author(Sender, frozen=True):
    """The user who last changed an aspect of a token. `change` counts up, so that one made again is news."""

    change: int = 0


class Settings(Value, frozen=True):
    reveal: bool = False  # NPCs' numbers show on cards
    approval: bool = False  # players' actions wait for the GM
    real_dice: bool = False  # players may type their own dice
    player_odds: bool = False
    player_sheets: bool = False  # players may edit their own sheets
    npc_preview: bool = True  # the GM sees the NPCs' intentions before they are played


class Item(Value, frozen=True):
    id: Id
    type: Text
    name: Text
    system: dict[str, Any] = {}


class Token(Value, frozen=True):
    """`values` and `items` are what the welcome asked to be read from its actor."""

    id: Id
    place: Place
    name: Text = ""
    hidden: bool = False
    owners: tuple[Id, ...] = ()  # players, never GMs
    actor: Id | None = None
    linked: bool = False
    disposition: Disposition = "hostile"
    combatant: bool = False
    hidden_in_tracker: bool = False  # its combatant is hidden
    name_shown: bool = True  # to players who do not own it
    actor_in_combat: bool = False  # its linked actor is in a started combat, on any scene
    copy_of: Id | None = None
    path: Annotated[tuple[Point, ...], Meta(max_length=LONGEST_PATH)] = ()
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=LONGEST_PATH)] = ()  # on the way to each point of the path
    values: dict[str, Any] = {}
    items: tuple[Item, ...] = ()
    authors: dict[Aspect, Author] | None = None  # those that are known


class Facts(Value, frozen=True):
    """Unless `full`, only the tokens and walls that differ from those last sent on this connection."""

    scene: Id
    full: bool = False
    tokens: tuple[Token, ...] = ()
    gone: tuple[Id, ...] = ()
    walls: tuple[Wall, ...] | None = None
    floors: tuple[Floor, ...] = ()  # told whenever the walls are
    grid: Grid | None = None  # likewise
    extent: tuple[Point, Point] | None = None  # likewise: the map's south-western and north-eastern corners
    units: Literal["m", "ft"] = "m"
    combat: Id | None = None
    round: Round = 0
    round_author: Sender | None = None  # who set that round, if a GM's tab saw it
    turns: tuple[Id, ...] | None = None  # the tracker's tokens in order, if that has changed
    turn: Id | None = None  # the token whose turn it shows

"""Messages from the daemon. Every field is always sent, so that the module needs no defaults."""

from typing import Any, Literal

from msgspec import Struct, field

from bridge.protocol.description import View
from bridge.protocol.facts import Disposition
from bridge.protocol.intents import Look
from bridge.protocol.shapes import FloatingText, Shape
from rules_core.state.geometry import Place

Code = Literal[
    "malformed", "out_of_order", "version", "bad_code", "bad_token", "too_many", "behind", "no_facts", "reused_id",
    "storage", "internal",
]  # fmt: skip
Band = Literal["unhurt", "grazed", "hurt", "wounded", "grave", "down"]


class BaseOutbound(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Error(BaseOutbound, frozen=True):
    """`id` and `user` name the request that failed, if that much could be read."""

    code: Code
    text: str
    field: str | None = None
    id: str | None = None
    user: str | None = None


class Paired(BaseOutbound, frozen=True):
    token: str


class Standby(BaseOutbound, frozen=True):
    writer: str


class Elected(BaseOutbound, frozen=True):
    pass


class Labelled(Struct, frozen=True):
    choice: str
    label: str


class Mismatch(BaseOutbound, frozen=True):
    title: str
    text: str
    choices: tuple[Labelled, ...]


class Status(Struct, frozen=True):
    id: str
    name: str
    img: str
    local: bool  # it belongs to one token in one scene, and so not to a linked actor


class Welcome(BaseOutbound, frozen=True):
    protocol: int
    version: str
    statuses: tuple[Status, ...]
    paths: tuple[str, ...]
    item_types: tuple[str, ...]
    item_fields: tuple[str, ...]
    pending: int  # deliveries that follow at once


class Write(Struct, frozen=True):
    path: str
    before: Any = field(name="from")
    after: Any = field(name="to")


class Badge(Struct, frozen=True):
    """What anyone may know of a fighter. `hits` is what is left and the most, or None if that is a secret.

    `number` is that of "Foe 2", for one whose name is withheld.
    """

    band: Band
    label: str
    hits: tuple[int, int] | None
    mount: str | None
    rider: str | None
    number: int | None = None
    translations: dict[str, str] = {}  # of `label`, by language


class Link(Struct, frozen=True):
    """The actor that a token shows, by its uuid, and whether it is `linked` to it."""

    actor: str | None
    linked: bool


class TokenState(Struct, frozen=True):
    """A token with no `badge` is no longer a fighter. From `place` on, a field of None is to be left alone."""

    id: str
    badge: Badge | None
    statuses: tuple[str, ...] = ()
    initiative: int | None = None
    defeated: bool = False
    place: Place | None = None
    hidden: bool | None = None
    writes: tuple[Write, ...] = ()
    size: float | None = None  # comes with a `place`
    disposition: Disposition | None = None
    link: Link | None = None
    hidden_in_tracker: bool | None = None


class ChatButton(Struct, frozen=True):
    """For GMs and these `users`."""

    id: str
    label: str
    users: tuple[str, ...] = ()
    stale: bool = False


class Die(Struct, frozen=True):
    sides: int
    value: int


class ChatMessage(Struct, frozen=True):
    id: str
    html: str
    speaker: str | None = None
    buttons: tuple[ChatButton, ...] = ()
    dice: tuple[Die, ...] = ()
    floats: tuple[FloatingText, ...] = ()  # shown once, and not kept in the message


class Revision(Struct, frozen=True):
    """The new state of an earlier card."""

    id: str
    struck: bool
    buttons: tuple[ChatButton, ...]


class Delivery(BaseOutbound, frozen=True):
    seq: int
    mark: str
    scene: str | None = None
    tokens: tuple[TokenState, ...] = ()
    round: int | None = None
    cards: tuple[ChatMessage, ...] = ()
    revisions: tuple[Revision, ...] = ()
    fight_round: int | None = None
    turn: str | None = None  # the token whose turn it is to be


class Keepsake(Struct, frozen=True):
    """A text for the sender's tab to keep: a journal entry's HTML, a file's Markdown, or the clipboard's text."""

    to: Literal["journal", "file", "clipboard"]
    title: str
    text: str


class PlannedToken(Struct, frozen=True):
    """`at` is its top left corner and `spaces` its width, in grid spaces. `icon` is a path in the module."""

    id: str
    name: str
    icon: str
    disposition: Disposition
    at: tuple[float, float]
    spaces: int
    facing: float


class ScenePlan(Struct, frozen=True):
    """A scene for the module to make, so many `spaces` wide and high, each of `distance` `units`."""

    name: str
    spaces: tuple[int, int]
    distance: float
    units: str
    tokens: tuple[PlannedToken, ...]


class Download(Struct, frozen=True):
    """A file for the sender's browser to save."""

    name: str
    content: bytes


class Reply(BaseOutbound, frozen=True):
    id: str
    user: str
    status: Literal["done", "refused", "waiting", "unknown"]
    text: str = ""
    rule: str = ""
    view: View | None = None
    open: Look | None = None
    keepsake: Keepsake | None = None
    shapes: tuple[Shape, ...] = ()
    practice: ScenePlan | None = None
    download: Download | None = None


class Show(BaseOutbound, frozen=True):
    """For these `users`, and all GMs if `gms`: a notice, a window to open, or with neither a call to refresh.

    With `only`, no window but the one of that name is refreshed.
    """

    scene: str
    users: tuple[str, ...] = ()
    gms: bool = False
    text: str = ""
    open: Look | None = None
    translations: dict[str, str] = {}  # of `text`, by language
    only: str = ""


Outbound = Error | Paired | Standby | Elected | Mismatch | Welcome | Delivery | Reply | Show

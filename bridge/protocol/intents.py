"""What a request asks for. The module makes `sync`, `view`, `overlay`, `press`, `act`, `equip`, `undo` and `redo`
itself; any of them may also come back from a window's button, with the form's values."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from bridge.protocol.facts import Id, Text
from rules_core.actions.move import REMEMBERED
from rules_core.book.tables import Spot
from rules_core.state.geometry import Point, Terrain
from rules_core.state.value import Value

MOST_FIGHTERS = 2000
MOST_IN_GROUP = 200

Datum = str | int | float | bool | None
Importable = Literal["tables", "roster"]
TrackerChoice = Literal["restore", "rewind", "advance", "renumber"]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MOST_FIGHTERS)]


class BaseIntent(Value, frozen=True, tag_field="type", tag=str.lower):
    pass


class Sync(BaseIntent, frozen=True):
    """Nothing but the facts: a token has come, moved or gone, or the tracker has changed."""


class Look(BaseIntent, frozen=True, tag="view"):
    """A window. `state` is what its user has changed in its forms and not yet sent.

    `at` is a point of the map. With `picks_point`, the module first has its user click one.
    """

    name: Id
    token: Id | None = None
    target: Id | None = None
    tokens: Ids = ()
    subject: Id | None = None
    state: dict[str, dict[str, Datum]] = {}
    at: Point | None = None
    picks_point: bool = False


class Overlay(BaseIntent, frozen=True):
    """The rules to draw on the map for a token. With a `path`, what dragging it that way would come to."""

    token: Id
    target: Id | None = None
    path: Annotated[tuple[Point, ...], Meta(max_length=REMEMBERED)] = ()
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=REMEMBERED)] = ()


class Act(BaseIntent, frozen=True):
    """`action` is a scenario's step, with tokens' ids for fighters."""

    action: dict[str, Any]


class Group(BaseIntent, frozen=True):
    """The GM's: these actions in order. A refused one is skipped, and one undo takes back the others."""

    actions: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1, max_length=MOST_IN_GROUP)]


class Press(BaseIntent, frozen=True):
    """A card's button. `option` picks among those that the button's own window offered."""

    button: Id
    option: int | None = None


class Answer(BaseIntent, frozen=True):
    question: Id
    answer: int | bool | Text | None = None  # None has the daemon roll a die that it asked for


class Cancel(BaseIntent, frozen=True):
    question: Id


class Undo(BaseIntent, frozen=True):
    pass


class Redo(BaseIntent, frozen=True):
    pass


class Equip(BaseIntent, frozen=True):
    """Give tokens a sheet: the preset's, else the one they have, with the fields of `sheet` laid over it."""

    tokens: Ids
    preset: Id | None = None
    sheet: dict[str, Any] = {}
    side: Id | None = None


class Correct(BaseIntent, frozen=True):
    """The GM's word on what actors' items become. The form's values are by item: "" is nothing, None forgets."""


class Reread(BaseIntent, frozen=True):
    """The GM's correction of the entry that a card's button names. The form's values are the effects that change."""

    button: Id


class Forget(BaseIntent, frozen=True):
    """The GM's: forget the correction made at this spot of a table."""

    spot: Spot


class Simulate(BaseIntent, frozen=True):
    """The GM's: fight the encounter out many times, with the orders in the form's values."""


class TurnDial(BaseIntent, frozen=True, tag="turn_dial"):
    """The GM's: find the strongest opposition for the form's `party` under its `risk`, with its orders."""


class StopJob(BaseIntent, frozen=True, tag="stop_job"):
    """The GM's: stop the background job that this window shows. It keeps what it has."""

    window: Id


class Export(BaseIntent, frozen=True):
    """A fight's chronicle, to keep. The `whole` one is the GM's, and goes only to a file. `subject` is a report's."""

    to: Literal["journal", "file"]
    whole: bool = False
    subject: Id | None = None


class Tracker(BaseIntent, frozen=True):
    """The GM's answer when the tracker's round is neither the fight's nor the next."""

    choice: TrackerChoice


class UseTool(BaseIntent, frozen=True, tag="use_tool"):
    """The GM's: use the form's tool on those `shown`. An area is `at` a point, or else `around` a token."""

    shown: Ids
    at: Point | None = None
    around: Id | None = None


class SaveTool(BaseIntent, frozen=True, tag="save_tool"):
    """The GM's: keep the form's tool under its name. The toolbox then shows it, still `at` this point."""

    at: Point | None = None


class DeleteTool(BaseIntent, frozen=True, tag="delete_tool"):
    name: Id


class PlayNpcs(BaseIntent, frozen=True, tag="play_npcs"):
    """The GM's: open the preview of the NPCs' turns, or play them if `preview`, or else the setting, is off.

    The preview's own button names the plan that was `seen`. `go_on` stops waiting for players' free attacks.
    """

    preview: bool | None = None
    seen: Id | None = None
    go_on: bool = False


class GiveOrders(BaseIntent, frozen=True, tag="give_orders"):
    """The GM's: change these `orders` of some tokens, or of a side. A form names each value `ORDER.token.ID`."""

    tokens: Ids = ()
    side: Id | None = None
    orders: dict[str, Datum] = {}


class BeginPractice(BaseIntent, frozen=True, tag="begin_practice"):
    """The GM's: describe the practice scene, for the module to make."""


class EndPractice(BaseIntent, frozen=True, tag="end_practice"):
    """The GM's: forget all that is stored of the practice scene, which the module has deleted."""


class Upload(BaseIntent, frozen=True):
    """The GM's: files to import are coming, each a name and a size. `id` names them in the intents that follow.

    A button gives all but `id` and `files`. The module has its user choose them, or takes the game system's own. Of a
    folder it takes those with one of the `suffixes`, and it sends no byte of a file that has over `most_bytes`.
    """

    what: Importable
    source: Literal["file", "files", "folder", "system"]
    suffixes: tuple[str, ...] = ()
    most_bytes: int = 0
    id: str = ""
    files: tuple[tuple[Text, Annotated[int, Meta(ge=0)]], ...] = ()


class UploadPiece(BaseIntent, frozen=True, tag="upload_piece"):
    """The GM's: the next bytes of an upload's files, laid end to end. `lines` are in Base64."""

    what: Importable
    id: Id
    offset: int
    lines: tuple[bytes, ...]


class ImportStep(BaseIntent, frozen=True, tag="import_step"):
    """The GM's: read the upload of this `id` again with the form's options, import it as shown, or drop it."""

    what: Importable
    id: Id
    step: Literal["read", "import", "drop"]


class RemoveTables(BaseIntent, frozen=True, tag="remove_tables"):
    """The GM's: remove an imported table, named KIND/NAME, or else all. The form's `force` overrules their needs."""

    table: Id | None = None


class SettleDoubt(BaseIntent, frozen=True, tag="settle_doubt"):
    """The GM's reading of a doubtful result: the form's `cell`, or the effects that differ from those suggested."""

    spot: Spot


class ExportRoster(BaseIntent, frozen=True, tag="export_roster"):
    """The GM's: make a roster with the form's options, or `download` the one that was made."""

    download: bool = False


class SwitchRules(BaseIntent, frozen=True, tag="switch_rules"):
    """The GM's: turn on or off the optional rules in the form's values, and save that in the house rules."""


class BackUp(BaseIntent, frozen=True, tag="back_up"):
    """The GM's: make a backup, beside the others in the data folder."""


class Restore(BaseIntent, frozen=True):
    """The GM's: check the backup of this name, then hang up on every world and put it in place."""

    name: Text


class Examine(BaseIntent, frozen=True):
    """The GM's: run the checks of `estoc doctor`."""


class CopyReport(BaseIntent, frozen=True, tag="copy_report"):
    """The GM's: what those checks found, for the clipboard."""


Intent = (
    Sync | Look | Act | Group | Press | Answer | Cancel | Undo | Redo | Equip | Correct | Reread | Forget | Simulate
    | Export | Tracker | Overlay | UseTool | TurnDial | StopJob | SaveTool | DeleteTool | PlayNpcs | GiveOrders
    | BeginPractice | EndPractice | SwitchRules | BackUp | Restore | Examine | CopyReport
    | Upload | UploadPiece | ImportStep | RemoveTables | SettleDoubt | ExportRoster
)  # fmt: skip

"""What a window holds, in words already translated. The module draws these nodes and knows nothing of the game."""

from typing import Literal

from msgspec import Struct

Datum = str | int | float | bool | None
Values = dict[str, Datum]  # one form's, by field name
Drafts = dict[str, Values]  # what the user has changed and not yet sent, by form id
Intent = dict[str, object]  # a request of the protocol, which the module sends back as it is
Tone = Literal["plain", "quiet", "strong", "good", "warning", "bad"]


class Part(Struct, frozen=True, omit_defaults=True, tag_field="node", tag=str.lower):
    """Defaults are left out of the JSON."""


class Text(Part, frozen=True):
    text: str
    tone: Tone = "plain"
    hint: str = ""


class Tag(Part, frozen=True):
    """A short fact in a pill."""

    text: str
    tone: Tone = "plain"


class Meter(Part, frozen=True):
    label: str
    value: int
    most: int
    text: str
    tone: Tone = "plain"


class Figures(Part, frozen=True):
    """A line of small figures, each a label, a value and a tone."""

    items: tuple[tuple[str, str, Tone], ...]


class Shares(Part, frozen=True):
    """A thin bar in parts, each a label, a share of 1 and a tone."""

    parts: tuple[tuple[str, float, Tone], ...]


class Series(Struct, frozen=True):
    label: str
    points: tuple[tuple[float, float], ...]
    tone: Tone


class Chart(Part, frozen=True):
    """A small line chart. A cursor follows the slider before it that `follows` names."""

    label: str
    series: tuple[Series, ...]
    follows: str = ""


class PlotPoint(Struct, frozen=True):
    """A share of 1 at the count `x`, with its interval."""

    x: int
    y: float
    low: float
    high: float
    hint: str


class Curve(Struct, frozen=True):
    label: str
    points: tuple[PlotPoint, ...]


class Plot(Part, frozen=True):
    """A chart of up to three curves, with axes. A line marks the `limit`, and a star the `chosen` point."""

    label: str
    across: str
    ticks: tuple[tuple[float, str], ...]
    curves: tuple[Curve, ...]
    limit: float | None = None
    chosen: PlotPoint | None = None


class Pin(Struct, frozen=True):
    """A disc on a diagram, with a character or two in it."""

    x: float
    y: float
    text: str
    tone: Tone
    hint: str


class Diagram(Part, frozen=True):
    """A captioned drawing with pins on it. `paths` are SVG's, in a frame of `width` by `height` pixels."""

    label: str
    width: int
    height: int
    paths: tuple[str, ...]
    pins: tuple[Pin, ...]


class Field(Part, frozen=True):
    name: str
    label: str


class TextField(Field, frozen=True, tag="entry"):
    """A line of text."""

    value: str = ""
    focus: bool = False
    required: bool = False


class Number(Field, frozen=True):
    """Its value is None when it is left empty."""

    value: int | float | None = None
    least: float | None = None
    most: float | None = None
    step: float = 1
    placeholder: str = ""
    focus: bool = False
    required: bool = False


class Slider(Field, frozen=True):
    """With `rest`, what is left of `most` is shown too."""

    value: int
    most: int
    rest: str = ""
    disabled: bool = False


class Check(Field, frozen=True):
    value: bool = False
    disabled: bool = False


class Select(Field, frozen=True):
    """Each option is a value, its label, and a heading ("" for none)."""

    value: Datum
    options: tuple[tuple[Datum, str, str], ...]
    disabled: bool = False


class Button(Part, frozen=True):
    """Sends `intent` with the values of the form around it. Enter in a field presses the first button of its form.

    `id` is unique in the window and lasts across refreshes. With `confirm`, a second press is asked for in those words.
    """

    id: str
    label: str
    intent: Intent | None = None  # None greys it
    note: str = ""
    hint: str = ""
    primary: bool = False
    confirm: str = ""
    closes: bool = False
    repeats: bool = False  # a double click presses it twice
    resets: tuple[tuple[str, str], ...] = ()  # the drafts that it makes stale, each a form's id and a field's name
    focus: bool = False


class Table(Part, frozen=True):
    """A row of one cell spans the columns."""

    head: tuple[str, ...]
    rows: tuple[tuple["Node", ...], ...]


Layout = Literal[
    "stack", "tight",  # one under another
    "row", "run",  # side by side, or running on like words
    "chips",  # buttons as wide as their words
    "fields", "tiles", "gallery", "columns",  # grids, from the narrowest cells to the widest
    "choices",  # the fields of a table's row, two abreast
    "dial",  # a slider over its chart, and a field beside it
    "beside",  # drawings as wide as they are, and the last child in the room that is left
    "histogram",  # meters, stood on end side by side
    "card", "footer",  # framed, or pinned at the window's foot
]  # fmt: skip


class Box(Part, frozen=True):
    children: tuple["Node", ...]
    layout: Layout = "stack"
    title: str = ""


class Fold(Part, frozen=True):
    """Its children show on demand. `head` stays in view, beside the control that unfolds them.

    Whether it is open is the draft `id` of the form "folds", so a closed one may be sent empty.
    """

    id: str
    title: str
    children: tuple["Node", ...]
    head: tuple["Node", ...] = ()


class Tabs(Part, frozen=True):
    """One fold at a time. The one chosen is the draft `id` of the form "tabs", so the others may be sent empty."""

    id: str
    children: tuple[Fold, ...]


class Form(Part, frozen=True):
    """Changing a field sends `intent`, if there is one. If the form is `live`, it fetches the view again.

    A `sparse` form sends only the fields that its user has changed. The window asks before it drops the
    changes to one that is `guarded`. One that is `paged` keeps, when sent, the changes made on its other pages. It also
    sends the `carried` values, which have no field in view.
    """

    id: str
    children: tuple["Node", ...]
    live: bool = False
    sparse: bool = False
    guarded: bool = False
    paged: bool = False
    carried: Values = {}
    intent: Intent | None = None


Node = (
    Text | Tag | Meter | Figures | Shares | Chart | Diagram | TextField | Number | Slider | Check | Select | Button
    | Plot | Table | Box | Fold | Tabs | Form
)  # fmt: skip
Row = tuple[Node, ...]


class View(Struct, frozen=True, omit_defaults=True):
    """On opening, the keyboard goes to the node that asks for `focus`; with none, to the view if that asks."""

    title: str
    children: tuple[Node, ...]
    width: int = 420
    focus: bool = False

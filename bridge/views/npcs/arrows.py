"""The NPCs' intentions on the GM's map: each one's way, where it ends, and an arrow for each blow."""

from collections.abc import Iterator

from bridge.protocol.shapes import MapLabel, MapLine, MapRing, Shape
from bridge.views.context import WindowContext
from bridge.views.npcs.plan import BatchPlan, PlannedTurn
from bridge.views.overlay.figures import rim_to_rim, towards
from rules_core import Place

MOST_IN_WORDS = 5  # with more turns than this, the words would cover the map, so each has only its number
BARB = 0.33  # metres


def arrows(window: WindowContext, plan: BatchPlan) -> Iterator[Shape]:
    acting = [(number, turn) for number, turn in enumerate(plan.turns, 1) if turn.intentions]
    for _, turn in acting:
        yield from lines_of(window, turn)
    for number, turn in acting:
        place, reason = window.encounter.fighters[turn.who].place, turn.chief.said(window.voice)
        words = f"{number}. {reason}" if len(acting) <= MOST_IN_WORDS else str(number)
        yield MapLabel(towards(place, 0, place.size * 0.5), words, tone="strong")


def lines_of(window: WindowContext, turn: PlannedTurn) -> Iterator[Shape]:
    fighters = window.encounter.fighters
    place = fighters[fighters[turn.who].mount or turn.who].place
    if len(turn.route) > 1:
        yield MapLine(turn.route, tone="warning", stroke="dashed")
        yield MapRing(turn.route[-1], place.size * 0.4, tone="warning")
    for start, end in turn.blows:
        if start != end:
            yield from arrow(place.at(start), Place(*end))


def arrow(start: Place, end: Place) -> Iterator[Shape]:
    tail, head = rim_to_rim(start, end)
    left, right = (towards(end.at(head), end.bearing(start.point) + turn, BARB) for turn in (-30, 30))
    yield from (MapLine(points, tone="bad", stroke="thick") for points in ((tail, head), (left, head, right)))

"""The NPCs' intentions on the GM's map: each one's way, where it ends, and an arrow to its target."""

from collections.abc import Iterator

from bridge.protocol.description import Tone
from bridge.protocol.shapes import MapLabel, MapLine, MapRing, Shape
from bridge.views.context import WindowContext
from bridge.views.npcs.plan import BatchPlan, PlannedTurn
from bridge.views.overlay.figures import rim_to_rim, towards
from rules_core import Place

MOST_IN_WORDS = 5  # with more turns than this, the words would cover the map, so each has only its number
BARB = 0.22  # of a token's width


def arrows(window: WindowContext, plan: BatchPlan) -> Iterator[Shape]:
    acting = [(number, turn) for number, turn in enumerate(plan.turns, 1) if turn.intentions]
    for _, turn in acting:
        yield from lines_of(window, turn)
    for number, turn in acting:
        place, reason = window.encounter.fighters[turn.who].place, turn.reasons(window.voice)[-1]
        words = f"{number}. {reason}" if len(acting) <= MOST_IN_WORDS else str(number)
        yield MapLabel(towards(place, 0, place.size * 0.5), words, tone="strong")


def lines_of(window: WindowContext, turn: PlannedTurn) -> Iterator[Shape]:
    fighters = window.encounter.fighters
    place = fighters[fighters[turn.who].mount or turn.who].place
    end = place.at(turn.route[-1])
    if len(turn.route) > 1:
        yield MapLine(turn.route, tone="warning", stroke="dashed")
        yield MapRing(end.point, place.size * 0.4, tone="warning")
    if turn.target and turn.aim and turn.aim != end.point:
        attacks = any(action.offensive for each in turn.intentions for action in each.actions)
        yield from arrow(end, fighters[turn.target].place.at(turn.aim), "bad" if attacks else "quiet")


def arrow(start: Place, end: Place, tone: Tone) -> Iterator[Shape]:
    tail, head = rim_to_rim(start, end)
    back, tip = end.bearing(start.point), end.at(head)
    left, right = (towards(tip, back + turn, end.size * BARB) for turn in (-30, 30))
    yield MapLine((tail, head), tone=tone, stroke="thick" if tone == "bad" else "dotted")
    yield MapLine((left, head, right), tone=tone, stroke="thick" if tone == "bad" else "solid")

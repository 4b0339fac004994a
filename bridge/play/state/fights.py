"""Which steps make up each of a scene's fights, and their scores.

Every step belongs to one fight. After a fight's end, steps are still its own, a coup de grace among them, until
somebody attacks a foe who is still fighting: that ambush opens the next.

A stored step never changes, and nor do those before it. So what was worked out up to a step holds for good, whatever
is undone, and only the steps since are read.
"""

from collections import deque
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from bridge.pausing import giving_way
from bridge.play.state.steps import Step, StepId
from bridge.views.context import PastAction
from bridge.views.scoresheet import Scoresheet
from bridge.visibility import Viewer
from rules_core.tally import opens_a_fight

STAGES_KEPT = 1000
SCORES_KEPT = 32
KEPT_FOR_UNDO = frozenset({0, 1, 8, 64})  # the scores at so many steps before the one asked for


class StepSpan(NamedTuple):
    """The steps from `first` to `last`."""

    first: StepId
    last: StepId


class StepOutline(NamedTuple):
    """A step's place, and whether it `ends` a fight or `opens` one. Whole steps are too large to hold by thousands."""

    id: StepId
    parent: StepId | None
    ends: bool
    opens: bool

    @classmethod
    def of(cls, step: Step) -> "StepOutline":
        action = step.action
        opens = bool(step.after.round or (action and opens_a_fight(action, step.events)))
        return cls(step.id, step.parent, bool(action and action.ends_fight), opens)


class FightStage(NamedTuple):
    """How far things had got at a step: the last fight from its end on, and the step that `opened` the next."""

    ending: StepSpan | None = None
    opened: StepId | None = None

    def after(self, step: StepOutline) -> "FightStage":
        if step.ends:
            return FightStage(StepSpan(step.id, step.id))
        if self.opened:
            return self
        if not self.ending or step.opens:
            return FightStage(self.ending, step.id)
        return FightStage(StepSpan(self.ending.first, step.id))


class KeptScore(NamedTuple):
    """It holds for any viewer who, of all whom time or the GM did something to, `overlooked` the same ones."""

    span: StepSpan
    sheet: Scoresheet
    overlooked: dict[str, bool]


class Fights:
    """A scene's fights, read through `step`."""

    def __init__(self, step: Callable[[StepId], Step]) -> None:
        self._step = step
        self._stages: dict[StepId, FightStage] = {}
        self._scores = deque[KeptScore](maxlen=SCORES_KEPT)

    def in_progress(self, top: StepId | None) -> StepSpan | None:
        """Return the fight that has not ended by this step, be it only an ambush so far."""
        opened = self._stage_at(top).opened
        return StepSpan(opened, top) if opened and top else None

    def finished(self, top: StepId | None) -> Iterator[StepSpan]:
        """Yield the fights that have ended by this step, the latest first."""
        stage = self._stage_at(top)
        while ending := stage.ending:
            stage = self._stage_at(self._step(ending.first).parent)
            yield StepSpan(stage.opened or ending.first, ending.last)

    def latest_first(self, span: StepSpan) -> Iterator[Step]:
        """Yield a span's steps."""
        yield (step := self._step(span.last))
        while step.parent and step.id != span.first:
            yield (step := self._step(step.parent))

    def score(self, span: StepSpan | None, viewer: Viewer) -> Scoresheet:
        """Return a span's score, less what time or the GM did to a fighter whom the viewer overlooks."""
        if span is None:
            return Scoresheet()
        overlooks = cache(viewer.overlooks)

        def kept_at(last: StepId | None) -> KeptScore | None:
            there = (each for each in self._scores if each.span == (span.first, last))
            return next(
                (each for each in there if all(overlooks(k) == was for k, was in each.overlooked.items())), None
            )

        if kept := kept_at(span.last):
            return kept.sheet
        lasts = {each.span.last for each in self._scores}
        steps = self._back_from(
            span.last, lambda step: step.id == span.first or (step.parent in lasts and bool(kept_at(step.parent)))
        )
        start = kept_at(steps[0].parent)
        sheet, overlooked = (start.sheet, start.overlooked) if start else (Scoresheet(), {})
        shared = True
        for left, step in zip(reversed(range(len(steps))), steps, strict=True):
            if shared:
                sheet, overlooked = Scoresheet(sheet), dict(overlooked)
            if past := past_action(self._step(step.id)):
                if not past.action.is_deed:
                    subjects = [str(event.args.get("who", "")) for event in past.events]
                    overlooked |= {who: overlooks(who) for who in subjects}
                    known = (event for event, who in zip(past.events, subjects, strict=True) if not overlooks(who))
                    past = replace(past, events=tuple(known))
                sheet.enter(past)
            if shared := left in KEPT_FOR_UNDO:
                self._scores.append(KeptScore(StepSpan(span.first, step.id), sheet, overlooked))
        return sheet

    def _stage_at(self, id: StepId | None) -> FightStage:
        if id is None:
            return FightStage()
        stages = self._stages
        if id not in stages:
            steps = self._back_from(id, lambda step: step.parent in stages or step.ends)
            stage = stages.get(steps[0].parent or id, FightStage())
            for step in giving_way(steps):
                stages[step.id] = stage = stage.after(step)
            for old in list(stages)[:-STAGES_KEPT] if len(stages) > 2 * STAGES_KEPT else ():
                del stages[old]
        return stages[id]

    def _back_from(self, last: StepId, is_first: Callable[[StepOutline], bool]) -> list[StepOutline]:
        """Return, in order, the steps up to `last` from the latest that `is_first`, or else from the scene's first."""
        steps = [StepOutline.of(self._step(last))]
        while (parent := steps[-1].parent) and not is_first(steps[-1]):
            steps.append(StepOutline.of(self._step(parent)))
        return steps[::-1]


def past_action(step: Step) -> PastAction | None:
    if step.action is None:
        return None
    before, after = step.before.fighters, step.after.fighters
    return PastAction(step.after.round, step.action, step.rolls, step.events, before=before, after=after)

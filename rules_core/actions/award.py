"""EXP-1: the GM's award of experience."""

from collections.abc import Callable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from rules_core.actions.action import find
from rules_core.actions.ruling import Ruling
from rules_core.fight import Fight, refusal
from rules_core.state.value import Label

MOST_POINTS = 1_000_000


class Award(Ruling, frozen=True):
    """Add these `points` of experience to each fighter's.

    `had` is what each had when the points were worked out. It is refused if that has changed, so that an award
    sent twice counts once.
    """

    points: dict[Label, Annotated[int, Meta(ge=0, le=MOST_POINTS)]] = {}
    had: dict[Label, int] = {}

    fighter_fields = ("by", "target", "points")
    public_fields = ()

    def with_earnings(self, earned: Callable[[], dict[str, int]]) -> Self:
        return self if self.points else replace(self, points=earned())

    def check(self, fight: Fight) -> None:
        if not any(self.points.values()):
            raise refusal("EXP-1", "nothing_to_award")
        for key in self.points:
            now = find(fight, key).experience
            fight.require(self.had.get(key, now) == now, "EXP-1", "already_awarded", who=key)

    def apply(self, fight: Fight) -> None:
        for key, points in self.points.items():
            if points:
                fight.change(key, experience=fight[key].experience + points)
                fight.tell("EXP-1", "gains_experience", who=key, points=points)

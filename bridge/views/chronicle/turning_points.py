"""Where a fight turned. It is judged from the moments alone, so it rests on nothing that their reader may not know."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from bridge.pausing import giving_way
from bridge.views.chronicle.moments import BLOWS, FALLS, GIVING_UP, PUT_OUT, Moment

TurningPoint = Literal["first_blood", "decisive", "rout"]
ROUT = 2  # fighters of one side who give up within two rounds


class Fortunes:
    """Who fought on which side, and at which moment each was put out."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        self.moments = moments
        self.sides: dict[str, str] = {}
        self.out_at: dict[str, int] = {}
        for place, moment in enumerate(giving_way(moments)):
            foes = (moment.action.by, moment.action.target or "") if moment.action.offensive else ()
            fighting = (*foes, *moment.subjects(BLOWS | PUT_OUT))
            self.sides |= {who: moment.sides[who] for who in fighting if who in moment.sides}
            for who in moment.subjects(frozenset({"comes_round"})):
                self.out_at.pop(who, None)
            for who in moment.subjects(PUT_OUT):
                self.out_at.setdefault(who, place)
        self.ended = any(moment.action.ends_fight for moment in moments)

    def beaten(self) -> str | None:
        """Return the side that ended with the greatest share of losses, if the fight is over and one did."""
        leads = [worst for _, worst in self.worst_off()]
        return leads[-1] if self.ended and leads else None

    def worst_off(self) -> list[tuple[str, str | None]]:
        """Return each fighter put out, in order, with the side that had then lost the greatest share, if only one."""
        strength, lost = Counter(self.sides.values()), Counter[str]()
        found: list[tuple[str, str | None]] = []
        for who in giving_way(self.out_at) if len(strength) > 1 else ():
            if who in self.sides:
                lost[self.sides[who]] += 1
                (second, _), (most, side) = sorted((Fraction(lost[key], all), key) for key, all in strength.items())[
                    -2:
                ]
                found.append((who, side if most > second else None))
        return found

    def turning_points(self) -> dict[int, list[TurningPoint]]:
        """Return the turning points, by the place of their moment."""
        places: dict[TurningPoint, int | None] = {
            "first_blood": next((place for place, each in enumerate(self.moments) if each.subjects(BLOWS)), None),
            "decisive": self.decisive(),
            "rout": self.rout(),
        }
        points: dict[int, list[TurningPoint]] = {}
        for point, place in places.items():
            if place is not None:
                points.setdefault(place, []).append(point)
        return points

    def decisive(self) -> int | None:
        """The blow that felled the fighter whose loss put the beaten side behind for good.

        If it fell behind by flight or surrender, it is the blow that felled the last of it before then.
        """
        if (beaten := self.beaten()) is None:
            return None
        losses = self.worst_off()
        for_good = max((place + 1 for place, (_, worst) in enumerate(losses) if worst != beaten), default=0)
        for victim, _ in losses[for_good::-1]:
            if self.sides[victim] == beaten and victim in self.moments[self.out_at[victim]].subjects(FALLS):
                earlier = range(self.out_at[victim], -1, -1)
                return next((place for place in earlier if victim in self.moments[place].subjects(BLOWS)), None)
        return None

    def rout(self) -> int | None:
        """The first flight or surrender that others of the same side follow, in that round or the next."""
        gone = [
            (place, moment.round, self.sides.get(who))
            for place, moment in enumerate(giving_way(self.moments))
            for who in moment.subjects(GIVING_UP)
        ]
        for place, round, side in giving_way(gone):
            if sum(theirs == side and 0 <= then - round <= 1 for _, then, theirs in gone) >= ROUT:
                return place
        return None

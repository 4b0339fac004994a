"""EFF-3: harm that needs no weapon and no attacker."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import Meta

from rules_core.actions.action import Caption, Ready, find
from rules_core.actions.ruling import Ruling
from rules_core.chances.plans import Odds, usual_odds
from rules_core.chapters.climbing import drop_under, fall_from_height
from rules_core.effects.heights import plummet
from rules_core.effects.movement import team
from rules_core.fight import Fight, refusal
from rules_core.plans import Plan
from rules_core.state.encounter import Encounter


class Hazard(Ruling, frozen=True):
    """Harm the target, or else `by`. `fall` is a fall of so many metres, which a horse and its rider take together."""

    fall: Annotated[float, Meta(gt=0, le=1000)] | None = None

    @property
    def victim(self) -> str:
        return self.target or self.by

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        return (self.victim,)

    def prepare(self, fight: Fight) -> Ready:
        if self.fall is None:
            raise refusal("EFF-3", "no_hazard")
        return self.prepare_fall(fight, self.fall)

    def prepare_fall(self, fight: Fight, metres: float) -> Ready:
        victims = team(fight, find(fight, self.victim))
        blows = tuple(fall_from_height(fight, victim, metres).plus(self.gm_line) for victim in victims)
        return Ready(partial(plummet, fight, metres, blows), plans=blows)

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the odds of the victim that it names."""
        return usual_odds(fight, [plan for plan in plans if plan.by == self.victim])

    def offer_caption(self) -> Caption:
        return Caption("offer_fall", {"who": self.victim, "metres": round(self.fall or 0, 1)})


def falls_to_offer(fight: Fight) -> Iterator[Hazard]:
    """Yield a fall for whoever has just been felled or shoved at a height. Only the GM knows if there is an edge."""
    for key in fight.touched:
        now, was = fight.fighters.get(key), fight.before.fighters.get(key)
        if not (now and was and now.place.elevation) or now.mount:
            continue
        told = {event.key for event in fight.events if event.args.get("who") == key}
        felled = now.prone and not was.prone and told.isdisjoint(("goes_prone", "falls_from_height"))
        if (felled or "driven_back" in told) and (metres := drop_under(fight, now)):
            yield Hazard(target=key, fall=min(metres, 1000))

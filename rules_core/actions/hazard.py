"""EFF-3: harm that needs no weapon and no attacker."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from msgspec import Meta

from rules_core.actions.action import Action, Caption, Ready, find
from rules_core.actions.ruling import Ruling
from rules_core.book.tables import Cell, Severity
from rules_core.chances.blows import certain
from rules_core.chances.plans import Odds, attack_odds, usual_odds
from rules_core.chapters.climbing import drop_near, fall_from_height
from rules_core.chapters.hazards import bare_critical, caught, ground_at, hazard_blow
from rules_core.effects.hazards import deal_criticals, strike_all
from rules_core.effects.heights import plummet
from rules_core.effects.movement import team
from rules_core.fight import Fight, refusal
from rules_core.messages import Event
from rules_core.plans import Blow, Plan
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place, Point
from rules_core.state.value import Bonus, Label, Length


class Hazard(Ruling, frozen=True):
    """Harm the target, or else `by`; or several `victims`; or everyone within `radius` of `at`, or of the target.

    It is one of three things: an attack on a `table` at an `ob`, a bare critical of a `severity`, or a `fall` of so
    many metres, which a horse and its rider take together. An area that names `victims` touches no others.
    """

    fall: Annotated[float, Meta(gt=0, le=1000)] | None = None
    table: Label = ""
    ob: Bonus = 0
    critical: Label = ""
    severity: Severity | None = None
    radius: Length | None = None
    at: Point | None = None
    victims: tuple[Label, ...] = ()
    name: Label = ""

    fighter_fields = ("by", "target", "victims")

    @property
    def victim(self) -> str:
        return self.target or self.by

    @property
    def is_widespread(self) -> bool:
        return self.radius is not None or bool(self.victims)

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        return self.victims or (self.victim,)

    def check(self, fight: Fight) -> None:
        if sum(map(bool, (self.table, self.severity, self.fall))) != 1:
            raise refusal("EFF-3", "no_hazard")
        if (self.ob and not self.table) or (self.modifier and self.severity) or (self.critical and self.fall):
            raise refusal("EFF-3", "mixed_hazard")
        if self.severity and not self.critical:
            raise refusal("EFF-3", "untyped_critical")
        if self.table and self.table not in fight.rules.tables.attack:
            raise refusal("EFF-3", "no_table", table=self.table)
        if self.critical and not fight.rules.tables.is_critical_type(self.critical):
            raise refusal("EFF-3", "no_critical_table", name=self.critical)
        if (self.at and self.radius is None) or (self.radius is not None and not (self.at or self.victim)):
            raise refusal("EFF-3", "half_an_area")

    def prepare(self, fight: Fight) -> Ready:
        self.check(fight)
        centre, victims = self.find_victims(fight)
        if self.fall:
            return self.prepare_fall(fight, victims, self.fall)
        if not (living := [victim for victim in victims if not victim.wounds.dead]):
            raise refusal("WND-2", "target_dead", foe=victims[0].id)
        if self.severity:
            blows = tuple([bare_critical(victim, self.critical) for victim in living])
            return Ready(partial(deal_criticals, fight, blows, self.severity), plans=blows)
        blows = tuple(
            [hazard_blow(fight, each, self.table, self.ob, self.critical, centre).plus(self.gm_line) for each in living]
        )
        return Ready(partial(strike_all, fight, blows, None if self.is_widespread else self.victim), plans=blows)

    def find_victims(self, fight: Fight) -> tuple[Place | None, list[Fighter]]:
        """Return the centre of its area, if it has one, and those whom it touches."""
        if self.radius is None:
            return None, [find(fight, key) for key in dict.fromkeys(self.victims or (self.victim,))]
        centre = ground_at(fight, self.at, self.radius) if self.at else find(fight, self.victim).place
        named = {find(fight, key).id for key in self.victims}
        if victims := [each for each in caught(fight, centre, self.radius) if not named or each.id in named]:
            return centre, victims
        raise refusal("EFF-3", "nobody_caught", metres=self.radius)

    def prepare_fall(self, fight: Fight, victims: list[Fighter], metres: float) -> Ready:
        teams = {victim.mount or victim.id: team(fight, victim) for victim in victims}
        falls = [
            tuple([fall_from_height(fight, each, metres).plus(self.gm_line) for each in together])
            for together in teams.values()
        ]

        def go() -> None:
            for blows in falls:
                plummet(fight, metres, blows)

        return Ready(go, plans=tuple([blow for blows in falls for blow in blows]))

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the odds of the victim that it names, or else of the first. Give it one plan for another's."""
        plan = next((plan for plan in plans if plan.by == self.victim), plans[0])
        if self.severity and isinstance(plan, Blow):
            return attack_odds(fight, [certain(fight, plan, Cell(0, self.severity))], plan.target)
        return usual_odds(fight, [plan])

    def narration(self, events: tuple[Event, ...], offers: tuple[Action, ...]) -> tuple[Event, ...]:
        named = (Event("EFF-3", "hazard_named", {"name": self.name}),) if self.name else ()
        area = () if self.radius is None else (Event("EFF-3", "hazard_area", {"metres": self.radius}),)
        return *named, *area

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
        if (felled or "driven_back" in told) and (metres := drop_near(fight, now)):
            yield Hazard(target=key, fall=min(metres, 1000))

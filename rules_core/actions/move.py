"""Moving, and the blows that it draws: POS-6 on leaving a foe, MNT-8 on riding past one."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules_core.actions.action import Action, Solo
from rules_core.actions.attack import Attack
from rules_core.actions.stance import TakeStance, gaits_open
from rules_core.chapters.mounted import passes
from rules_core.chapters.position import arc_of, reaches, threatens, weapon_length
from rules_core.effects.movement import relocate, team
from rules_core.effects.turns import grant, menaces
from rules_core.fight import Fight, refusal
from rules_core.messages import Event
from rules_core.state.fighter import GAITS, PACES, Fighter, FreeAttack
from rules_core.state.geometry import Place, Point
from rules_core.state.value import Count, Degrees

REMEMBERED = 200  # places of one round's path


class Move(Solo[None], frozen=True):
    """Move to a point, by way of `path`.

    Unless told a `facing`, a horse faces the way it went, and others do not turn.
    """

    to: Point | None = None
    path: Annotated[tuple[Point, ...], Meta(max_length=REMEMBERED)] = ()
    facing: Degrees | None = None
    activity: Count = 0

    for_horses = True
    map_fields = ("to", "path")
    places_fighters = True
    shown_as = None

    def check(self, fight: Fight, actor: Fighter) -> None:
        if self.to is None:
            raise refusal("RND-3", "no_destination")
        for mover in team(fight, actor):
            fight.require(not (mover.in_grip and mover.place.distance_to(self.to)), "GRP-7", "in_a_grip", who=mover.id)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return self.activity

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        legs, *riders = team(fight, actor)
        mover, end = riders[0] if riders else legs, self.to or legs.place.point
        left_behind = [legs.place, *(legs.place.at(point) for point in self.path)]
        heading = left_behind[-1].bearing(end) if legs.sheet.horse else legs.place.facing
        watchers = menaces(fight, mover)
        relocate(fight, legs.id, legs.place.at(end, (heading if self.facing is None else self.facing) % 360))
        if not self.path and not legs.place.distance_to(end):
            return
        # Before the fight no round ever wipes a path, so only the last move counts.
        path = (*legs.turn.path, *left_behind) if fight.round else tuple(left_behind)
        fight.change_turn(legs.id, path=path[-REMEMBERED:])
        if fight.round:
            draw_parting_blows(fight, mover, watchers, path[0] if legs.sheet.horse else legs.place)
            suggest_speed(fight, fight[legs.id], mover.id)
        if riders:
            offer_passing_blows(fight, fight[mover.id], [*left_behind, fight[legs.id].place])

    def narration(self, events: tuple[Event, ...], offers: tuple[Action, ...]) -> tuple[Event, ...]:
        told = [Event("RND-3", "moves", {"who": self.by})]
        free = {event.args["who"] for event in events if event.key == "may_strike"}
        for offer in offers:
            if isinstance(offer, TakeStance):
                told.append(Event("MNT-10", "outpaces", {"who": offer.by}))
            elif offer.by not in free:
                told.append(Event("MNT-8", "may_strike_in_passing", {"who": offer.by, "foe": offer.target or ""}))
        return tuple(told)


def draw_parting_blows(fight: Fight, was: Fighter, watchers: list[Fighter], origin: Place) -> None:
    """POS-6. A rider who came into reach in this very round is passing by, not leaving."""
    now = fight[was.id]
    for foe in () if was.turn.disengaged else watchers:
        close = foe.id in was.close
        engaged_from_the_start = reaches(fight, foe, replace(was, place=replace(origin, size=was.place.size)))
        if engaged_from_the_start and not reaches(fight, fight[foe.id], now):
            turned_away = arc_of(fight, now, foe.place.point) == "rear"
            grant(fight, foe.id, FreeAttack("POS-6", was.id, place=was.place, close=close, from_rear=turned_away))


def offer_passing_blows(fight: Fight, rider: Fighter, ridden: list[Place]) -> None:
    """MNT-8: the longer weapon first."""
    radius = max(rider.place.distance(place) for place in ridden) + fight.rules.longest_reach + 2 * ridden[0].size
    for foe in sorted(fight.near(rider.place, radius), key=lambda foe: (ridden[0].distance(foe.place), foe.id)):
        if threatens(foe, rider):
            first, second = sorted((rider, foe), key=lambda fighter: -weapon_length(fight, fighter))
            if any(passes(fight, rider, foe, weapon_length(fight, first))):
                fight.offers += [Attack(by=first.id, target=second.id), Attack(by=second.id, target=first.id)]


def suggest_speed(fight: Fight, legs: Fighter, by: str) -> None:
    """MNT-10: when it has gone farther than its declared gait or pace would take it."""
    metres = sum(a.distance(b) for a, b in pairwise((*legs.turn.path, legs.place)))
    ruling = fight.rulings.movement
    if legs.sheet.horse:
        faster = [gait for gait in gaits_open(fight, legs) if GAITS.index(gait) > GAITS.index(legs.gait)]
        gaits = [gait for gait in faster if metres > ruling.gaits.get(gait, metres)]
        fight.offers += [TakeStance(by=by, gait=gait) for gait in gaits[-1:]]
    else:
        paces = [pace for pace in PACES[PACES.index(legs.stance.pace) + 1 :] if metres > ruling.paces.get(pace, metres)]
        fight.offers += [TakeStance(by=by, pace=pace) for pace in paces[-1:] if pace != "walk"]

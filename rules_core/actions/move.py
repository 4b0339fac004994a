"""Moving, and the blows that it draws: POS-6 on leaving a foe, MNT-8 on riding past one."""

from functools import partial
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules_core.actions.action import Action, Caption, Ready, Solo, find
from rules_core.actions.attack import Attack
from rules_core.actions.hazard import Hazard
from rules_core.actions.hooves import Trample
from rules_core.chapters.awareness import hidden_from
from rules_core.chapters.climbing import unsupported_height
from rules_core.chapters.course import Course, plot, route_of
from rules_core.chapters.mounted import carrier, passes
from rules_core.chapters.obstacles import Stop
from rules_core.chapters.position import arc_of, in_either_reach, reaches, threatens, weapon_length, widest_reach
from rules_core.chapters.rides import crossing, put_at, rode_up
from rules_core.chapters.walls import height_above_floor
from rules_core.effects.fright import end_ride
from rules_core.effects.fronts import note_turning, unlock_fronts
from rules_core.effects.movement import relocate, team
from rules_core.effects.noticing import watch_move
from rules_core.effects.travel import cover, spend_run_up
from rules_core.effects.turns import grant, menaces
from rules_core.fight import Fight, refusal
from rules_core.messages import Event
from rules_core.state.fighter import Fighter, FreeAttack
from rules_core.state.geometry import Place, Point, Terrain
from rules_core.state.value import Coordinate, Count, Degrees

REMEMBERED = 200  # places of one round's path


class Move(Solo[None], frozen=True):
    """Move to a point by way of `path`, or as far as the rules allow (MOV-1 to MOV-3). `force` goes the whole way.

    Unless told a `facing`, a horse faces the way it went, and others do not turn. `terrain` multiplies the length of
    each leg in turn, and `activity` replaces the cost. With a `start`, it is refused once the fighter is elsewhere.
    """

    to: Point | None = None
    path: Annotated[tuple[Point, ...], Meta(max_length=REMEMBERED)] = ()
    facing: Degrees | None = None
    activity: Count | None = None
    elevation: Coordinate | None = None
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=REMEMBERED + 1)] = ()
    start: Point | None = None

    for_horses = True
    vies_with_parry = True
    while_captive = True
    gm_fields = (*Solo.gm_fields, "activity")
    map_fields = ("to", "path", "elevation", "terrain", "start")
    places_fighters = True
    shown_as: ClassVar[Literal["button", "form"] | None] = None

    def course(self, fight: Fight, actor: Fighter) -> Course:
        """Return where it really ends and why, and what it costs. No die is rolled, and nothing changes."""
        start = carrier(fight, actor).place
        route = route_of(start, (*self.path, self.to or start.point), self.terrain, self.elevation)
        course = plot(fight, actor, route, timed=self.activity is None and not self.force, solid=not self.force)
        if self.activity is not None:
            course = replace(course, activity=self.activity, counted=0)
        *behind, end = course.places
        facing = self.final_facing(carrier(fight, actor), course)
        return replace(course, places=(*behind, end.at(end.point, facing % 360)))

    def final_facing(self, legs: Fighter, course: Course) -> float:
        """The `facing` is meant for the destination: whoever is stopped short of it faces the way it was going."""
        stop, end, was = course.stop, course.end, legs.place.facing
        if self.facing is not None and not stop:
            return self.facing
        turns = stop is not None and (stop.foe is not None or self.facing not in (None, was))
        last = next((place for place in reversed(course.places) if place.distance_to(end.point)), None)
        if last and (turns or legs.sheet.horse):
            return last.bearing(end.point)
        return end.bearing(course.rest[0].end.point) if turns and not legs.sheet.horse else was

    def check(self, fight: Fight, actor: Fighter) -> None:
        if self.to is None:
            raise refusal("RND-3", "no_destination")
        if self.start and actor.place.distance_to(self.start):
            raise refusal("MOV-1", "has_moved_on", who=actor.id)
        for mover in team(fight, actor):
            fight.require(not (mover.in_grip and mover.place.distance_to(self.to)), "GRP-7", "in_a_grip", who=mover.id)

    def prepare(self, fight: Fight) -> Ready:
        actor = find(fight, self.by)
        self.require_fit(fight, actor)
        self.check(fight, actor)
        course = self.course(fight, actor)
        return self.ready(fight, actor, course.activity, (), partial(self.take, fight, course))

    def take(self, fight: Fight, course: Course) -> None:
        """Travel, and see whether the horse will face what it was driven at (MNT-13)."""
        self.travel(fight, course)
        if not self.force:
            end_ride(fight, self.by, course)
            # The GM's button goes on from wherever a fright has left it.
            start = fight[self.by].place.point
            fight.offers = [replace(each, start=start) if isinstance(each, Move) else each for each in fight.offers]

    def travel(self, fight: Fight, course: Course) -> None:
        """Take a course, once its activity is paid."""
        fight.widest_reach = widest_reach(fight)
        legs, *riders = team(fight, fight[self.by])
        mover = riders[0] if riders else legs
        watchers = menaces(fight, mover)
        for each in (legs, *riders) if course.metres else ():
            watch_move(fight, each.id, course.places)
        relocate(fight, legs.id, course.end)
        unlock_fronts(fight)
        note_turning(fight, mover)
        if course.stop:
            self.cut_short(fight, mover, course, course.stop)
        if not course.metres:
            if course.stop and course.stop.blocked:
                cover(fight, fight[legs.id], course)
            return
        # Before the fight no round ever wipes a path, so only the last move counts.
        path = (*legs.turn.path, *course.places[:-1]) if fight.round else course.places[:-1]
        fight.change_turn(legs.id, path=path[-REMEMBERED:])
        if fight.round:
            if legs.turn.travel.stopped and not self.force:
                spend_run_up(fight, legs.id)
            cover(fight, fight[legs.id], course)
            if rise := round(course.end.elevation - legs.place.elevation, 1):
                fight.tell("MOV-1", "goes_up" if rise > 0 else "goes_down", who=mover.id, metres=abs(rise))
            offer_fall_from_thin_air(fight, legs, mover.id)
            draw_parting_blows(fight, mover, leaves(fight, mover, watchers, course))
        if course.ridden_down:
            fight.tell("MOV-3", "rides_through", who=mover.id, foe=course.ridden_down)
            fight.offers.append(Trample(by=legs.id, target=course.ridden_down))
        if riders:
            offer_passing_blows(fight, fight[mover.id], list(course.places))

    def cut_short(self, fight: Fight, mover: Fighter, course: Course, stop: Stop) -> None:
        """Say why it got no farther, and offer the GM the rest of it."""
        tell_stop(fight, mover.id, round(course.metres, 1), stop)
        path = tuple(leg.end.point for leg in course.rest[:-1])
        terrain = tuple(leg.terrain for leg in course.rest) if self.terrain else ()
        activity = None if self.activity is None else 0
        rest = replace(self.keeping(("target", "to", "facing", "elevation")), path=path, terrain=terrain)
        fight.offers.append(replace(rest, start=course.end.point, activity=activity, force=True))

    def narration(self, events: tuple[Event, ...], offers: tuple[Action, ...]) -> tuple[Event, ...]:
        free = {event.args["who"] for event in events if event.key == "may_strike"}
        # One who is brought up short by a foe has passed nobody: its buttons need no words.
        held = any(event.key in ("stopped_by_foe", "stopped_by_shield_wall") for event in events)
        says_so = any(event.rule.startswith("MOV") or event.key.startswith("stopped_by") for event in events)
        passing = [offer for offer in offers if isinstance(offer, Attack) and offer.by not in free and not held]
        return (
            *(() if says_so else (Event("RND-3", "moves", {"who": self.by}),)),
            *(Event("MNT-8", "may_strike_in_passing", {"who": each.by, "foe": each.target or ""}) for each in passing),
        )

    def offer_caption(self) -> Caption:
        return Caption("offer_whole_move", {"who": self.by}) if self.force else super().offer_caption()


def tell_stop(fight: Fight, who: str, metres: float, stop: Stop) -> None:
    foe = (fight[stop.foe].rider or stop.foe) if stop.foe else ""
    match stop.cause:
        case "wall":
            fight.tell("MOV-3", "stopped_by_wall", who=who, metres=metres)
        case "foe":
            fight.tell("MOV-3", "stopped_by_foe", who=who, metres=metres, foe=foe)
        case "shield_wall":
            fight.tell("MOV-3", "stopped_by_shield_wall", who=who, metres=metres, foe=foe)
        case "activity":
            fight.tell("MOV-1", "stopped_by_activity", who=who, metres=metres)
        case "parried":
            fight.tell("RND-8", "stopped_by_parried", who=who, metres=metres)
        case "wounds":
            fight.tell("MNT-11", "stopped_by_wounds", who=who, metres=metres)
        case "fright":
            fight.tell("MNT-13", "stopped_by_fright", who=who)
        case "horse":
            fight.tell("MOV-2", "stopped_by_horse", who=who, metres=metres)
        case "shot":
            fight.tell("MOV-2", "stopped_by_shot", who=who, metres=metres)


def offer_fall_from_thin_air(fight: Fight, was: Fighter, who: str) -> None:
    """EFF-3: it has gone up, or off a floor, to where the map shows no foothold. Only the GM knows if there is one."""
    metres = unsupported_height(fight, fight[was.id].place)
    if metres > height_above_floor(fight.scene, was.place):
        if fight[was.id].place.elevation <= was.place.elevation:
            fight.tell("MOV-1", "leaves_the_floor", who=who, metres=round(metres, 1))
        fight.offers.append(Hazard(target=who, fall=min(metres, 1000)))


def leaves(fight: Fight, mover: Fighter, watchers: list[Fighter], course: Course) -> list[Fighter]:
    """POS-6: the watchers whose reach a course leaves. A rider who came into it in this very round is passing by."""
    legs = carrier(fight, mover)
    origin = legs.turn.path[0] if legs.sheet.horse and legs.turn.path else course.places[0]
    was, now = (put_at(mover, place) for place in (origin, course.end))

    def stays_in_reach(foe: Fighter) -> bool:
        return reaches(fight, replace(foe, close=frozenset()), now) or (
            mover.id in foe.close and in_either_reach(fight, foe, now)
        )

    free = mover.turn.disengaged or not course.metres
    left = [] if free else [foe for foe in watchers if reaches(fight, foe, was) and not stays_in_reach(foe)]
    return [foe for foe in left if not rode_up(fight, foe, was)]


def free_attackers(fight: Fight, actor: Fighter, course: Course) -> list[Fighter]:
    """Return the foes who would be offered a free attack by a course not yet taken, as far as the mover knows."""
    mover = team(fight, actor)[-1]
    foes = leaves(fight, mover, menaces(fight, mover), course) if fight.round else []
    return [foe for foe in foes if not (hidden_from(foe, mover) or foe.stunned or foe.helpless)]


def draw_parting_blows(fight: Fight, was: Fighter, foes: list[Fighter]) -> None:
    for foe in foes:
        turned_away = arc_of(fight, fight[was.id], foe.place.point) == "rear"
        blow = FreeAttack("POS-6", was.id, place=was.place, close=foe.id in was.close, from_rear=turned_away)
        grant(fight, foe.id, blow)


def offer_passing_blows(fight: Fight, rider: Fighter, ridden: list[Place]) -> None:
    """MNT-8: the longer weapon first, and of two as long, a braced one (MNT-12)."""
    radius = max(rider.place.distance(place) for place in ridden) + fight.rules.longest_reach + 2 * ridden[0].size
    for foe in sorted(fight.near(rider.place, radius), key=lambda foe: (ridden[0].distance(foe.place), foe.id)):
        if threatens(foe, rider):
            first, second = sorted(
                (rider, foe), key=lambda each: (-weapon_length(fight, each), each is rider or not each.stance.braced)
            )
            length = weapon_length(fight, first)
            if any(passes(fight, rider, foe, length)) or crossing(fight, rider, foe, length):
                fight.offers += [
                    Attack(by=one.id, target=other.id)
                    for one, other in ((first, second), (second, first))
                    if all(free.foe != other.id for free in one.turn.free_attacks)  # which has a button of its own
                ]

"""The NPCs' intentions tried on a copy of the fight, so that each finds those before it where they will be."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.pausing import give_way
from bridge.play.npcs.minds import NpcMinds
from bridge.play.npcs.surroundings import Surroundings
from bridge.tactics import MOST_INTENTIONS, Intention
from bridge.tactics.knowledge import MiddlingDice
from bridge.views.npcs.plan import PlannedTurn, Remark
from rules_core import Action, Done, Encounter, Fighter, Refused, perceived, resolve
from rules_core.chapters.position import threatens
from rules_core.menu import best_blow
from rules_core.odds.harming import means_of, why_futile
from rules_core.state.fighter import Turn
from rules_core.state.geometry import Point


class DryRun:
    """A fight in which fighters move and spend their activity, but no blow lands."""

    def __init__(self, minds: NpcMinds) -> None:
        self.minds, self.encounter, self.rulebook = minds, minds.context.encounter, minds.context.rulebook
        self.route: list[Point] = []  # of the turn in progress
        self.blows: list[tuple[Point, Point]] = []  # likewise

    def declarations(self, keys: Iterable[str]) -> tuple[Intention, ...]:
        """Have the NPCs among these take their stances, and return those."""
        around = Surroundings(self.encounter)
        wanted = (self.minds.declare(self.encounter, key, around) for key in keys if self.minds.plays(key))
        return tuple(part for each in wanted if each for part in self.attempt(each))

    def turn(self, key: str) -> PlannedTurn:
        """Play a fighter's whole turn, and return what it comes to."""
        fighter, intentions = self.encounter.fighters[key], list[Intention]()
        self.route, self.blows = [self.legs(key).place.point], []
        for _ in range(MOST_INTENTIONS):
            if not (intention := self.minds.intend(self.encounter, key)) or not (done := self.attempt(intention)):
                break
            intentions += done
        idle = self.fault_of_weapon(fighter) or (None if intentions else self.why_idle(key))
        return PlannedTurn(key, tuple(intentions), tuple(self.route), tuple(self.blows), idle)

    def attempt(self, intention: Intention) -> list[Intention]:
        """Do an intention up to any refusal. Return what was done, with the blows that it struck in passing."""
        parts: list[Intention] = []
        since = 0
        for count, action in enumerate(intention.actions, 1):
            if (offers := self.do(action)) is None:
                rest = intention.actions[since : count - 1]
                return [*parts, replace(intention, actions=rest)] if rest else parts
            blows = [blow for offer in offers if offer.by == action.by and (blow := self.strike(offer))]
            if blows or count == len(intention.actions):
                parts += [replace(intention, actions=intention.actions[since:count]), *blows]
                since = count
        return parts

    def strike(self, offer: Action) -> Intention | None:
        """Have an NPC take an offer if it will, and return that as an intention."""
        if (taken := self.minds.take(self.encounter, offer)) is None or self.do(taken) is None:
            return None
        remark = Remark.of_offer(taken)
        return Intention(taken.by, (taken,), remark.key, remark.args, taken.target)

    def do(self, action: Action) -> tuple[Action, ...] | None:
        """Return what it offers, or None if it is refused. Of a move against a foe, only its maker's part is kept."""
        give_way()
        actor, was = self.encounter.fighters[action.by], self.legs(action.by)
        outcome = resolve(self.encounter, action, MiddlingDice(), self.rulebook)
        if isinstance(outcome, Refused):
            return None
        if action.offensive and (target := action.parties(self.encounter)[-1]) in self.encounter.fighters:
            self.blows.append((was.place.point, self.legs(target).place.point))
        if not isinstance(outcome, Done):  # the GM will be asked, and its turn is taken to end with that
            self.encounter = self.encounter.with_fighters({actor.id: replace(actor, turn=spent(actor))})
            return ()
        self.encounter = self.without_effect(action, outcome.encounter) if action.offensive else outcome.encounter
        if (now := self.legs(action.by)).place.point != was.place.point:
            self.route += [*(place.point for place in now.turn.path[len(was.turn.path) + 1 :]), now.place.point]
        return outcome.offers

    def without_effect(self, action: Action, after: Encounter) -> Encounter:
        team = filter(None, (action.by, self.encounter.fighters[action.by].mount))
        pairs = ((self.encounter.fighters[key], after.fighters[key]) for key in team)
        return self.encounter.with_fighters(
            {was.id: replace(was, place=now.place, turn=now.turn, gait=now.gait, kit=now.kit) for was, now in pairs}
        )

    def legs(self, key: str) -> Fighter:
        return self.encounter.fighters[self.encounter.fighters[key].mount or key]

    def fault_of_weapon(self, fighter: Fighter) -> Remark | None:
        """Return why the rules refuse any blow with its usual weapon, as when its table is missing, if they do."""
        foes = (each for each in self.encounter.fighters.values() if threatens(each, fighter))
        means, foe = next(means_of(fighter, self.rulebook), None), next(foes, None)
        cause = why_futile(fighter, means, foe, self.rulebook) if means and foe else None
        return Remark.of_refusal(fighter.id, cause) if isinstance(cause, Refused) else None

    def why_idle(self, key: str) -> Remark:
        """Return why a fighter does nothing: as a rule, what is wrong with its best blow at its nearest foe."""
        fighter = self.encounter.fighters[key]
        if fighter.out or fighter.stunned:
            return Remark(key, "npcs.idle.asleep" if fighter.out else "npcs.idle.stunned")
        if not (foes := perceived(self.encounter, key, self.rulebook)):
            return Remark(key, "npcs.idle.no_foe")
        refused = best_blow(self.encounter, self.rulebook, fighter, foes[0]).refusal
        return Remark.of_refusal(key, refused) if refused else Remark(key, "npcs.idle.waits")


def spent(fighter: Fighter) -> Turn:
    return replace(fighter.turn, spent=fighter.turn.spent + fighter.activity, attacks=fighter.turn.attacks + 1)

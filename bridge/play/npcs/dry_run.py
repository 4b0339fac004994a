"""The NPCs' intentions tried on a copy of the fight, so that each finds those before it where they will be."""

from msgspec.structs import replace

from bridge.tactics import MOST_INTENTIONS, Intention, Orders, intend
from bridge.views.npcs.plan import PlannedTurn, Remark
from rules_core import Action, Done, Encounter, Refused, Rulebook, perceived, resolve
from rules_core.chapters.mounted import carrier
from rules_core.menu import at_rest, best_blow
from rules_core.state.geometry import Point


class MiddlingDice:
    """Dice that always show their middle face."""

    def roll(self, name: str, sides: int, by: str | None) -> int:
        return (sides + 1) // 2


class DryRun:
    """A fight in which fighters move and spend their activity, but no blow lands."""

    def __init__(self, encounter: Encounter, rulebook: Rulebook) -> None:
        self.encounter, self.rulebook = encounter, rulebook
        self.view = at_rest(encounter, rulebook)

    def turn(self, key: str, orders: Orders) -> PlannedTurn:
        """Play a fighter's whole turn, and return what it comes to."""
        intentions: list[Intention] = []
        route, idle = [self.legs_at(key)], None
        while len(intentions) < MOST_INTENTIONS and (intention := intend(self.view, key, orders)):
            if not (possible := self.attempt(intention, route)).actions:
                idle = None if intention.actions else Remark(key, intention.reason, intention.args)
                break
            intentions.append(possible)
        idle = None if intentions else idle or self.why_idle(key)
        target = next((each.target for each in reversed(intentions) if each.target), None)
        aim = self.legs_at(target) if target else None
        return PlannedTurn(key, tuple(intentions), tuple(route), target, aim, idle)

    def attempt(self, intention: Intention, route: list[Point] | None = None) -> Intention:
        """Do an intention, and return it less what the rules refuse. Add the way that it goes to `route`."""
        for count, action in enumerate(intention.actions):
            behind = len(carrier(self.view, self.view[intention.who]).turn.path)
            if not self.do(action):
                return replace(intention, actions=intention.actions[:count])
            legs = carrier(self.view, self.view[intention.who])
            if route is not None and legs.place.point != route[-1]:
                route += [*(place.point for place in legs.turn.path[behind + 1 :]), legs.place.point]
        return intention

    def do(self, action: Action) -> bool:
        """Whether the rules allow it. Of a move against a foe, only what it takes of its maker is kept."""
        outcome = resolve(self.encounter, action, MiddlingDice(), self.rulebook)
        if isinstance(outcome, Done):
            self.encounter = self.without_effect(action, outcome.encounter) if action.offensive else outcome.encounter
        elif not isinstance(outcome, Refused) and action.is_attack:  # the GM will be asked, and the blow then struck
            turn = (actor := self.view[action.by]).turn
            spent = replace(turn, spent=turn.spent + actor.activity, attacks=turn.attacks + 1)
            self.encounter = self.encounter.with_fighters({actor.id: replace(actor, turn=spent)})
        self.view = at_rest(self.encounter, self.rulebook)
        return not isinstance(outcome, Refused)

    def without_effect(self, action: Action, after: Encounter) -> Encounter:
        team = filter(None, (action.by, self.view[action.by].mount))
        pairs = ((self.view[key], after.fighters[key]) for key in team)
        return self.encounter.with_fighters(
            {was.id: replace(was, place=now.place, turn=now.turn, gait=now.gait, kit=now.kit) for was, now in pairs}
        )

    def legs_at(self, key: str) -> Point:
        return carrier(self.view, self.view[key]).place.point

    def why_idle(self, key: str) -> Remark:
        """Return why a fighter does nothing: as a rule, what is wrong with its best blow at its nearest foe."""
        fighter = self.view[key]
        if fighter.out:
            return Remark(key, "npcs.idle.asleep")
        if not (foes := perceived(self.encounter, key, self.rulebook)):
            return Remark(key, "npcs.idle.no_foe")
        if refused := best_blow(self.encounter, self.rulebook, fighter, foes[0]).refusal:
            return Remark.of_refusal(key, refused)
        return Remark(key, "npcs.idle.waits")

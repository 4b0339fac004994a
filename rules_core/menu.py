"""What can I do now? The same checks and plans as `resolve`, with no die rolled."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import cast

from msgspec import Struct

from rules_core.actions.action import Action, Options
from rules_core.actions.attack import Attack
from rules_core.actions.shoot import Reload, Shoot
from rules_core.actions.strike import Strike
from rules_core.actions.verbs import KINDS
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.awareness import RADIUS, arc_towards, one_foe, perceives
from rules_core.chapters.exchange import exchange
from rules_core.chapters.openings import Opening, lead, openings
from rules_core.chapters.position import Arc, reaches, threatens
from rules_core.fight import Fight
from rules_core.messages import Interrupted, Refused
from rules_core.plans import Plan
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter

MENU = tuple(kind for kind in KINDS if kind.shown_as)


class Entry(Struct, frozen=True):
    """An action with its refusal, or else its cost in activity and its rolls' plans.

    `options` are the values that its fields can take, the default first unless they are a range.
    """

    action: Action
    refusal: Refused | None = None
    cost: int = 0
    plans: tuple[Plan, ...] = ()
    options: Options = {}


class Situation(Struct, frozen=True):
    """How a fighter stands to its target. `arc` is where it stands for the target, `facing` where the target
    stands for it; `lead` is None until both have an initiative."""

    distance: float
    close: bool
    in_reach: bool
    arc: Arc
    facing: Arc
    openings: tuple[Opening, ...]
    lead: int | None


class NoDice:
    def roll(self, name: str, sides: int, by: str | None) -> int:
        raise AssertionError(f"a check or a plan asked for the die {name}")


def at_rest(encounter: Encounter, rulebook: Rulebook, force: bool = False) -> Fight:
    """A fight to put questions to."""
    return Fight(encounter, rulebook, NoDice(), force)


def entry(fight: Fight, action: Action) -> Entry:
    try:
        ready = action.prepare(fight)
    except Interrupted as interruption:
        refusal = cast(Refused, interruption.outcome)  # only dice lead to questions
        return Entry(action, refusal, options=options_of(fight, action) if refusal.forcible else {})
    return Entry(action, None, ready.cost, ready.plans, options_of(fight, action))


def options_of(fight: Fight, action: Action) -> Options:
    """A field with one possible value is no choice, and an action that means nothing has none."""
    try:
        return {name: values for name, values in action.options(fight).items() if len(values) > 1}
    except Interrupted:
        return {}


def consider(encounter: Encounter, action: Action, rulebook: Rulebook) -> Entry:
    return entry(at_rest(encounter, rulebook, action.force), action)


def legal_actions(
    encounter: Encounter,
    by: str,
    target: str | None,
    rulebook: Rulebook,
    *,
    forms: bool = True,
    pace: Callable[[Iterable[type[Action]]], Iterable[type[Action]]] = iter,
) -> list[Entry]:
    """An entry for each verb of a fighter's but `move`; the legal ones have no refusal.

    Without `forms`, only for those that are shown as buttons. The verbs go through `pace`, as for `perceived`.
    """
    fight = at_rest(encounter, rulebook)
    kinds = (kind for kind in MENU if forms or kind.shown_as == "button")
    return [entry(fight, kind.usual(fight, fight[by], target)) for kind in pace(kinds)]


def situation(encounter: Encounter, by: str, target: str, rulebook: Rulebook) -> Situation:
    fight = at_rest(encounter, rulebook)
    actor, foe = fight[by], fight[target]
    found, held = exchange(fight, actor, foe), tuple(openings(fight, actor, foe))
    facing = arc_towards(fight, actor, foe)
    return Situation(found.distance, found.close, reaches(fight, actor, foe), found.arc, facing, held, lead(actor, foe))


def perceived(
    encounter: Encounter, by: str, rulebook: Rulebook, pace: Callable[[Iterable[Fighter]], Iterable[Fighter]] = iter
) -> list[str]:
    """AWR-1: the foes that it perceives within 15 m, and those farther off who have just attacked it; nearest first.

    Those looked at go through `pace`, for a caller that has other things to do in a crowd.
    """
    fight = at_rest(encounter, rulebook)
    fighter = fight[by]
    around = {
        other.id: other
        for other in pace(fight.near(fighter.place, RADIUS))
        if fighter.place.distance(other.place) <= RADIUS
    }
    around |= {key: fight[key] for key in fighter.attacked_by if key in fight.fighters}
    its_one_foe = cache(lambda: one_foe(fight, fighter))
    foes = [
        foe for foe in pace(around.values()) if threatens(foe, fighter) and perceives(fight, fighter, foe, its_one_foe)
    ]
    return [foe.id for foe in sorted(foes, key=lambda foe: (fighter.place.distance(foe.place), foe.id))]


def best_blow(encounter: Encounter, rulebook: Rulebook, fighter: Fighter, target: str) -> Entry:
    """Return its plainest attack that the rules allow, or else the first that they refuse only for now."""
    weapon = rulebook.weapons.get(fighter.kit.weapon or "")
    ranged = weapon and weapon.launcher
    refused = []
    for action in (
        (Shoot(fighter.id, target), Reload(fighter.id))
        if ranged
        else (Attack(fighter.id, target), Strike(fighter.id, target))
    ):
        entry = consider(encounter, action, rulebook)
        if not entry.refusal:
            return entry
        refused.append(entry)
    return next((entry for entry in refused if entry.refusal and entry.refusal.forcible), refused[0])

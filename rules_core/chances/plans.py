"""The odds of each kind of plan."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar, get_args

from msgspec import Struct

from rules_core.book.rulebook import Rulebook
from rules_core.book.rulings import Result
from rules_core.chances.blows import (
    Aim,
    Spread,
    aim,
    expected_hits,
    mixed,
)
from rules_core.chances.dice import climb, ladder, open_ended, remembered
from rules_core.chances.harm import outcomes_of
from rules_core.chances.injuries import MISS
from rules_core.chances.moving import feats, from_the_saddle
from rules_core.fight import Fight
from rules_core.plans import Blow, Contest, Durability, ManoeuvreRoll, Plan

T = TypeVar("T", bound=str)


class Odds(Struct, frozen=True):
    """The chances of an action's `outcomes`, by name.

    `hits` are those expected from a blow, its criticals included, and `percent` is expected from a moving manoeuvre.
    """

    outcomes: dict[str, float]
    hits: float | None = None
    percent: float | None = None


def usual_odds(fight: Fight, plans: Sequence[Plan]) -> Odds:
    """Return the odds of plans that say how their own totals read. Of any others nothing is claimed."""
    match plans:
        case [Contest() as contest]:
            return Odds({"success": fails(contest)})
        case [Durability() as test]:
            return Odds({"success": shares(fight.rules, "durability", breaking, test.modifier)["success"]})
        case [ManoeuvreRoll() as plan]:
            return moving(fight.rules, plan) if plan.moving else static(fight.rules, plan)
        case [Blow() as last] | [Blow() | ManoeuvreRoll(), Blow() as last]:
            return attack_odds(fight, [blow(0) for blow in aims(fight, plans)], last.target)
    return Odds({})


def reaches_total(plan: Plan, needed: int) -> float:
    """Return the chance that an open-ended roll totals this much or more."""
    return open_ended(needed - plan.modifier)


def aims(fight: Fight, plans: Sequence[Plan]) -> list[Aim]:
    """Return, for each blow of an attack or a shot, its spread of results at any further bonus."""
    match plans:
        case [ManoeuvreRoll() as riding, Blow() as blow]:
            return [from_the_saddle(fight, riding, blow)]
    return [aim(fight, plan) for plan in plans if isinstance(plan, Blow)]


def attack_odds(fight: Fight, blows: Sequence[Spread], foe: str) -> Odds:
    return Odds(outcomes_of(blows, fight[foe]), expected_hits(blows))


def fails(contest: Contest) -> float:
    """Return the chance that the defender fails to resist (DIE-2)."""
    return 1 - open_ended(-contest.margin(contest.modifier))


def on_success(fight: Fight, success: float, blow: Spread, foe: str) -> Odds:
    """Return the odds of a blow that is struck only after a contest is won; otherwise it counts as a miss."""
    struck = attack_odds(fight, [mixed([(success, blow)], MISS)], foe)
    return Odds({"success": success, **struck.outcomes}, struck.hits)


def shares(rules: Rulebook, key: Hashable, read: Callable[[int], T], modifier: int) -> dict[T, float]:
    """The chances of an open-ended roll's results, from the lowest total up."""
    return dict(reversed(list(climb(remembered(rules, key, lambda: ladder(read)), modifier))))


def breaking(total: int) -> str:
    return "success" if Durability.breaks(total) else "failure"


def static(rules: Rulebook, plan: ManoeuvreRoll) -> Odds:
    """Return the odds of a static manoeuvre (DIE-3). An absolute success is a success too."""
    results = shares(rules, "static", ManoeuvreRoll.result, plan.modifier)
    outcomes: dict[str, float] = {"success": 0.0} | {name: results[name] for name in get_args(Result)}
    outcomes["success"] += results["absolute_success"]
    return Odds(outcomes)


def moving(rules: Rulebook, plan: ManoeuvreRoll) -> Odds:
    """Return the odds of a moving manoeuvre (DIE-4). It succeeds at 100% or more."""
    outcomes, percent = dict.fromkeys(("success", "partial", "fall"), 0.0), 0.0
    for feat, chance in feats(rules, plan):
        percent += chance * feat.percent
        outcomes["success" if feat.percent >= 100 else "partial"] += chance * (feat.percent > 0)
        outcomes["fall"] += chance * bool(feat.harm and feat.harm.falls)
        if feat.harm and feat.harm.needs_gm:
            outcomes["gm_ruling"] = outcomes.get("gm_ruling", 0.0) + chance
        if feat.harm and feat.harm.unreadable is not None:
            outcomes["doubtful"] = outcomes.get("doubtful", 0.0) + chance
    return Odds(outcomes, percent=percent)

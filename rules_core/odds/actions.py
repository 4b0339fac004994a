"""The odds of each verb: how its plans follow one another, and what counts as its success."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar, cast, get_args

from msgspec import Struct

from rules_core.actions.disarm import Disarm
from rules_core.actions.first_aid import FirstAid
from rules_core.actions.holds import Hold
from rules_core.actions.silent_kill import SilentKill
from rules_core.actions.sneak import Sneak
from rules_core.actions.strike import Shove
from rules_core.actions.throw import Throw, follow_up_weapon
from rules_core.actions.unhorse import Unhorse
from rules_core.actions.weapon_options import HookShield, jerk, shield_of
from rules_core.book.rulebook import Rulebook
from rules_core.book.rulings import Result
from rules_core.book.tables import Cell
from rules_core.chapters.disarming import disarming_result, strapped
from rules_core.chapters.grappling import hold_result
from rules_core.chapters.skills import ranks
from rules_core.fight import Fight
from rules_core.menu import Entry, at_rest
from rules_core.odds.blows import (
    ENDS_THE_ATTACK,
    OFF_THE_TABLE,
    Aim,
    Cells,
    Spread,
    aim,
    any_of,
    expected_hits,
    mixed,
    worn_against,
)
from rules_core.odds.dice import BOTTOM, climb, ladder, open_ended, remembered
from rules_core.odds.harm import DOWN, LETTERS, felled, outcomes_of
from rules_core.odds.injuries import MISS, injury
from rules_core.odds.moving import feats, from_the_saddle
from rules_core.plans import Blow, Contest, Durability, ManoeuvreRoll, Plan
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import HOLDS, Fighter

T = TypeVar("T", bound=str)


class Odds(Struct, frozen=True):
    """`outcomes` gives a chance by name. `hits` are those expected from a blow, its criticals included, and `percent`
    what is expected from a moving manoeuvre."""

    outcomes: dict[str, float]
    hits: float | None = None
    percent: float | None = None


def odds(encounter: Encounter, entry: Entry, rulebook: Rulebook) -> Odds | None:
    """For an entry of this encounter's menu; None if it is refused or rolls nothing.

    The chances are floats, and may be off by 1e-15: round them before comparing with 0 or 1.
    """
    return worked_out(at_rest(encounter, rulebook), entry) if entry.plans else None


def worked_out(fight: Fight, entry: Entry) -> Odds:
    action = entry.action
    match action, entry.plans:
        case Disarm(), [Contest() as contest]:
            return disarming(fight.rules, contest)
        case HookShield(), [Contest() as contest]:
            return shield_hook(fight, action.by, contest)
        case SilentKill(), [Contest() as contest, Blow() as blow]:
            return on_success(fight, fails(contest), aim(fight, blow)(0), blow.target)
        case _, [Contest() as contest]:
            return Odds({"success": fails(contest)})
        case _, [Durability() as test]:
            return Odds({"success": shares(fight.rules, "durability", breaking, test.modifier)["success"]})
        case Hold(), [plan]:
            return holding(fight, plan)
        case Sneak(), [plan]:
            return Odds({"success": 1 - open_ended(fight.rulings.awareness.notices - plan.modifier)})
        case FirstAid(), [plan]:
            return first_aid(fight, fight[action.target or action.by], plan)
        case _, [ManoeuvreRoll() as plan]:
            return moving(fight.rules, plan) if plan.moving else static(fight.rules, plan)
        case Unhorse(), [Blow() as blow]:
            return hooking(fight, blow)
        case Shove(), [Blow() as blow]:
            return shoving(fight, blow)
        case Throw(), [Blow() as blow]:
            return throwing(fight, blow)
    return attack(fight, [blow(0) for blow in aims(fight, entry.plans)], cast(Blow, entry.plans[-1]).target)


def aims(fight: Fight, plans: Sequence[Plan]) -> list[Aim]:
    """Of an attack or a shot."""
    match plans:
        case [ManoeuvreRoll() as riding, Blow() as blow]:
            return [from_the_saddle(fight, riding, blow)]
    return [aim(fight, plan) for plan in plans if isinstance(plan, Blow)]


def attack(fight: Fight, blows: Sequence[Spread], foe: str) -> Odds:
    return Odds(outcomes_of(blows, fight[foe]), expected_hits(blows))


def fails(contest: Contest) -> float:
    """DIE-2: the chance that the defender does."""
    return 1 - open_ended(-contest.margin(contest.modifier))


def on_success(fight: Fight, success: float, blow: Spread, foe: str) -> Odds:
    """A blow that is struck only after a contest is won; otherwise it counts as a miss."""
    struck = attack(fight, [mixed([(success, blow)], MISS)], foe)
    return Odds({"success": success, **struck.outcomes}, struck.hits)


def hooking(fight: Fight, blow: Blow) -> Odds:
    """MNT-4, as the rule settles it before the GM has a say."""
    blows, least = [aim(fight, blow)(0)], fight.rulings.mounted.unhorsing_severity
    struck = attack(fight, blows, blow.target)
    success = felled(blows, DOWN | {each for each in LETTERS if each >= least}, fight[blow.target])
    return Odds({"success": success, **struck.outcomes, "unhorsed": success}, struck.hits)


def shoving(fight: Fight, blow: Blow) -> Odds:
    """GRP-1."""
    blows = [aim(fight, blow)(0)]
    struck = attack(fight, blows, blow.target)
    return Odds({"success": any_of(blows, frozenset(LETTERS)), **struck.outcomes}, struck.hits)


def throwing(fight: Fight, blow: Blow) -> Odds:
    """GRP-5 and GRP-8."""
    blows, wrestler = [aim(fight, blow)(0)], fight[blow.by]
    struck = attack(fight, blows, blow.target)
    if weapon := follow_up_weapon(fight, wrestler):
        granted = min(100, ranks(wrestler, weapon.family)) / 100
        return Odds({**struck.outcomes, "follow_up": granted * (1 - any_of(blows, ENDS_THE_ATTACK))}, struck.hits)
    return struck


def shield_hook(fight: Fight, by: str, contest: Contest) -> Odds:
    """OPT-2: a guige that snaps deals a critical, to a foe who has just lost the shield."""
    foe = fight[contest.by]
    if not strapped(foe, shield_of(fight, foe, "OPT-2")):
        return Odds({"success": fails(contest)})
    blow = jerk(by, foe)
    snap = injury(fight.rules, blow, Cell(severity="A"), worn_against(fight, blow) - {"shield"})
    sure = Spread(Cells([(BOTTOM, (0, snap))]), [1.0, *(0.0 for _ in OFF_THE_TABLE)])
    struck = on_success(fight, fails(contest), sure, foe.id)
    told = ("success", "critical", "out", "stun", "knock_down", "kill", "gm_ruling")
    return Odds({name: struck.outcomes[name] for name in told}, struck.hits)


def shares(rules: Rulebook, key: Hashable, read: Callable[[int], T], modifier: int) -> dict[T, float]:
    """The chances of an open-ended roll's results, from the lowest total up."""
    return dict(reversed(list(climb(remembered(rules, key, lambda: ladder(read)), modifier))))


def breaking(total: int) -> str:
    return "success" if Durability.breaks(total) else "failure"


def disarming(rules: Rulebook, contest: Contest) -> Odds:
    """DIS-2."""
    results = shares(rules, "disarm", partial(disarming_result, rules), contest.margin(contest.modifier))
    told = {name: results.get(name, 0.0) for name in ("at_feet", "nearby", "torn_away", "riposte")}
    return Odds({"success": fails(contest), **told})


def holding(fight: Fight, plan: Plan) -> Odds:
    """GRP-6: where the grip stands afterwards. It succeeds if the foe is then held, or better."""
    grip, outcomes = fight[plan.by].grip, dict.fromkeys(("success", "reversed", "lost", *HOLDS), 0.0)
    assert grip, "a hold has a plan only with a grip"
    foe = fight[grip.foe]
    for result, chance in shares(fight.rules, "hold", partial(hold_result, fight.rules), plan.modifier).items():
        if result == "reversed" or result == "lost":
            outcomes["lost" if foe.stunned or foe.helpless or foe.out else result] += chance
        else:
            level = grip.hold if grip.at_least(result) else result
            outcomes[level] += chance
            outcomes["success"] += chance * (level != "gripped")
    return Odds(outcomes)


def first_aid(fight: Fight, patient: Fighter, plan: Plan) -> Odds:
    """WND-4: it succeeds if it does any good."""
    ruling, bleeds, fades = fight.rulings.first_aid, patient.wounds.bleeding > 0, patient.wounds.rounds_of("fading") > 0

    def read(total: int) -> str:
        helps = (bleeds and ruling.stops.get(ManoeuvreRoll.result(total))) or (fades and total >= ruling.stabilises)
        return "success" if helps else "failure"

    return Odds({"success": shares(fight.rules, ("aid", bleeds, fades), read, plan.modifier).get("success", 0.0)})


def static(rules: Rulebook, plan: ManoeuvreRoll) -> Odds:
    """DIE-3: an absolute success is a success too."""
    results = shares(rules, "static", ManoeuvreRoll.result, plan.modifier)
    outcomes: dict[str, float] = {"success": 0.0} | {name: results[name] for name in get_args(Result)}
    outcomes["success"] += results["absolute_success"]
    return Odds(outcomes)


def moving(rules: Rulebook, plan: ManoeuvreRoll) -> Odds:
    """DIE-4: it succeeds at 100% or more."""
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

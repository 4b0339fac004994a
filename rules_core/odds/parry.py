"""ATK-3: what each size of parry costs in harm dealt, and saves in harm taken."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from rules_core.actions.action import Action
from rules_core.actions.attack import Attack
from rules_core.actions.hooves import Kick
from rules_core.actions.shoot import Shoot
from rules_core.actions.stance import Stance
from rules_core.actions.strike import Strike
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.hands import held_in
from rules_core.chapters.parry import committed, parry_lines
from rules_core.fight import Fight
from rules_core.ledger import Line, total_of
from rules_core.menu import at_rest
from rules_core.odds.actions import spreads
from rules_core.odds.blows import expected_hits
from rules_core.outcome import Interrupted
from rules_core.plans import Blow, Plan
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter

STEP = 10


class Trade(Struct, frozen=True):
    """The hits expected each way."""

    parry: int
    dealt: float
    taken: float


def parry_chart(encounter: Encounter, by: str, foe: str, rulebook: Rulebook, skill: str | None = None) -> list[Trade]:
    """For a parry of 0, 10, 20 and so on up to the most, each one's usual attack on the other; empty with no guard.

    Both attacks are planned once, at the greatest parry. For the others, only the parry's own lines are drawn up again.
    """
    fight = at_rest(encounter, rulebook)
    stance = Stance(by=by, target=foe, skill=skill)
    if not (parries := stance.options(fight).get("parry")):
        return []
    most = len(parries) - 1
    fight.change(by, stance=replace(stance, parry=most).declared(fight, fight[by]))
    ours, theirs = usual_attack(fight, by, foe), usual_attack(fight, foe, by)
    found = Attack(by=foe, target=by).meet(fight, fight[foe], fight[by])
    # What comes off the OB follows the parry, between these bounds: wounds may force or forbid one (WND-3).
    fewest, given_up = (committed(fight, parrying(fight[by], parry))[1] for parry in (0, most))
    chart = []
    for parry in (*range(0, most, STEP), most):
        dealt = [moved(plan, given_up - max(fewest, min(parry, given_up))) for plan in ours]
        taken = [parried(fight, replace(found, target=parrying(found.target, parry)), plan) for plan in theirs]
        chart.append(Trade(parry, hits_of(fight, dealt), hits_of(fight, taken)))
    return chart


def hits_of(fight: Fight, plans: list[Plan]) -> float:
    return expected_hits(spreads(fight, plans)) if plans else 0.0


def parrying(fighter: Fighter, parry: int) -> Fighter:
    return replace(fighter, stance=replace(fighter.stance, parry=parry))


def moved(plan: Plan, points: int) -> Plan:
    """With no `parry` left to judge a clean parry by, since the chart does not show one."""
    if not isinstance(plan, Blow):
        return plan
    return replace(plan, lines=(Line("ATK-3", "parry", plan.modifier + points),), parry=0)


def parried(fight: Fight, found: Exchange, plan: Plan) -> Plan:
    """A blow that was planned against the greatest parry, against the target's parry now."""
    keys = {line.key for line in plan.lines}
    if not isinstance(plan, Blow) or "parry" not in keys:
        return plan
    weapon = held_in(fight, found.attacker, plan.hand) or fight.rules.natural["hands"]
    worth = total_of(parry_lines(fight, found, "melee" if plan.melee else "missile", weapon, "parry_handy" in keys))
    return moved(plan, plan.parry - worth)


def usual_attack(fight: Fight, by: str, foe: str) -> tuple[Plan, ...]:
    """The first that is legal; failing that, the one it would make with a new round's activity and the foe in reach."""
    fighter, weapon = fight[by], fight.weapon(fight[by])
    if fighter.stunned or fighter.helpless or fighter.out:
        return ()
    armed = [Shoot, Strike] if weapon and weapon.launcher else [Attack, Strike, Shoot]
    attacks: list[Action] = [kind(by=by, target=foe) for kind in ([Kick] if fighter.sheet.horse else armed)]
    if legal := first_plans(fight, attacks):
        return legal
    fight.change_turn(by, spent=0, attacks=0, disengaging=None)
    return first_plans(fight, attacks) or first_plans(fight, attacks, force=True)


def first_plans(fight: Fight, attacks: list[Action], force: bool = False) -> tuple[Plan, ...]:
    fight.force = force
    for attack in attacks:
        with suppress(Interrupted):
            return attack.prepare(fight).plans
    return ()

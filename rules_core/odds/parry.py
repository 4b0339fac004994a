"""ATK-3: what each size of parry costs in harm dealt, and saves in harm taken."""

from contextlib import suppress
from itertools import repeat

from msgspec import Struct
from msgspec.structs import replace

from rules_core.actions.action import Action
from rules_core.actions.attack import Attack
from rules_core.actions.hooves import Kick
from rules_core.actions.shoot import Shoot
from rules_core.actions.stance import TakeStance
from rules_core.actions.strike import Strike
from rules_core.book.rulebook import Rulebook
from rules_core.chances.blows import expected_hits
from rules_core.chances.plans import aims
from rules_core.chapters.hands import held_in
from rules_core.chapters.parry import Guard, Threat, committed, guard_bonus, parry_lines, usual_guard
from rules_core.fight import Fight
from rules_core.ledger import total_of
from rules_core.menu import at_rest
from rules_core.messages import Interrupted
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
    """Return the hits dealt and taken at each parry.

    For a parry of 0, 10, 20 and so on up to the most, each one's usual attack on the other; empty with no parry.

    Both attacks are planned once, at the greatest parry. For the others, only the parry's own lines are drawn up again.
    """
    fight = at_rest(encounter, rulebook)
    stance = TakeStance(by=by, target=foe, skill=skill)
    if (most := len(stance.options(fight).get("parry", ())) - 1) < 1:
        return []
    fight.change(by, stance=replace(stance, parry=most).declared(fight, fight[by]))
    ours, theirs = usual_attack(fight, by, foe), usual_attack(fight, foe, by)
    steps = [*range(0, most, STEP), most]
    # The points that count follow the parry, between these bounds: wounds may force or forbid one (WND-3).
    fewest, all_out = (committed(fight, parrying(fight[by], parry))[1] for parry in (0, most))
    regained = [all_out - max(fewest, min(parry, all_out)) for parry in steps]
    dealt = hits(fight, ours, [regained for plan in ours if isinstance(plan, Blow)])
    # A lesser parry may be made with a pair's skill (TWO-1), unless wounds or its own choice have fixed that.
    lesser = None if fewest or skill is not None else usual_guard(fight, fight[by], foe, parry=1)
    covered = guard_bonus(fight[by], lesser) if lesser else 0
    guarded = [parrying(fight[by], parry, lesser if 0 < parry <= covered else None) for parry in steps]
    taken = hits(
        fight, theirs, [let_through(fight, plan, guarded, regained) for plan in theirs if isinstance(plan, Blow)]
    )
    return list(map(Trade, steps, dealt or repeat(0.0), taken or repeat(0.0)))


def hits(fight: Fight, plans: tuple[Plan, ...], bonuses: list[list[int]]) -> list[float]:
    """Return the hits expected from an attack at each step, given each of its blows' bonus at each step."""
    blows = aims(fight, [replace(plan, parry=0) if isinstance(plan, Blow) else plan for plan in plans])  # no OPN-1 here
    spreads = [[blow(bonus) for bonus in each] for blow, each in zip(blows, bonuses, strict=True)]
    return [expected_hits(step) for step in zip(*spreads, strict=True)]


def parrying(fighter: Fighter, parry: int, guard: Guard | None = None) -> Fighter:
    stance = fighter.stance
    return replace(fighter, stance=replace(stance, parry=parry, skill=guard.skill if guard else stance.skill))


def let_through(fight: Fight, blow: Blow, guarded: list[Fighter], regained: list[int]) -> list[int]:
    """What a blow that was planned against the greatest parry gains against each lesser one."""
    keys = {line.key for line in blow.lines if line.key.startswith("parry")}
    one_skill = len({each.stance.skill for each in guarded}) == 1
    if not keys or (keys == {"parry"} and one_skill):  # it counts for nothing, or point for point
        return regained if keys else [0] * len(guarded)
    found = Attack(by=blow.by, target=blow.target).meet(fight, fight[blow.by], fight[blow.target])
    weapon = held_in(fight, found.attacker, blow.hand) or fight.rules.natural["hands"]
    threat: Threat = "melee" if blow.melee else "missile"
    lesser = (replace(found, target=replace(found.target, stance=each.stance)) for each in guarded)
    return [blow.parry - total_of(parry_lines(fight, each, threat, weapon, "parry_handy" in keys)) for each in lesser]


def usual_attack(fight: Fight, by: str, foe: str) -> tuple[Plan, ...]:
    """The first that is legal; failing that, the one it would make with a new round's activity and the foe in reach."""
    fighter, weapon = fight[by], fight.weapon(fight[by])
    if fighter.stunned or fighter.helpless or fighter.out:
        return ()
    armed = [Shoot, Strike] if weapon and weapon.launcher else [Attack, Strike, Shoot]
    attacks: list[Action] = [kind(by=by, target=foe) for kind in ([Kick] if fighter.sheet.mere_mount else armed)]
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

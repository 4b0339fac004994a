"""ATK-3: what each size of parry costs in harm dealt, and saves in harm taken."""

from msgspec import Struct
from msgspec.structs import replace

from rules_core.actions.action import Action
from rules_core.actions.attack import Attack
from rules_core.actions.hooves import Kick
from rules_core.actions.shoot import Shoot
from rules_core.actions.stance import Stance
from rules_core.actions.strike import Strike
from rules_core.book.rulebook import Rulebook
from rules_core.fight import Fight
from rules_core.menu import at_rest
from rules_core.odds.actions import spreads
from rules_core.odds.blows import toll
from rules_core.outcome import Interrupted
from rules_core.plans import Plan
from rules_core.state.encounter import Encounter

STEP = 10


class Harm(Struct, frozen=True):
    """The hits expected from an attack, and its chance of a critical."""

    hits: float = 0
    critical: float = 0


class Trade(Struct, frozen=True):
    parry: int
    dealt: Harm
    taken: Harm


def parry_chart(encounter: Encounter, by: str, foe: str, rulebook: Rulebook, skill: str | None = None) -> list[Trade]:
    """For a parry of 0, 10, 20 and so on up to the most, each one's usual attack on the other; empty with no guard."""
    fight = at_rest(encounter, rulebook)
    stance = Stance(by=by, target=foe, skill=skill)
    if not (parries := stance.options(fight).get("parry")):
        return []
    ours, theirs = usual_attack(fight, by, foe), usual_attack(fight, foe, by)
    fighter, most, chart = fight[by], len(parries) - 1, []
    for parry in (*range(0, most, STEP), most):
        fight.put(replace(fighter, stance=replace(stance, parry=parry).declared(fight, fighter)))
        chart.append(Trade(parry, harm(fight, ours), harm(fight, theirs)))
    return chart


def usual_attack(fight: Fight, by: str, foe: str) -> Action | None:
    """The first that is legal; failing that, the one it would make with a new round's activity and the foe in reach."""
    fighter, weapon = fight[by], fight.weapon(fight[by])
    if fighter.stunned or fighter.helpless or fighter.out:
        return None
    kinds = (
        [Kick] if fighter.sheet.horse else [Shoot, Strike] if weapon and weapon.launcher else [Attack, Strike, Shoot]
    )
    attacks: list[Action] = [kind(by=by, target=foe) for kind in kinds]
    if legal := first_open(fight, attacks):
        return legal
    fight.change_turn(by, spent=0, attacks=0, disengaging=None)
    return first_open(fight, attacks) or first_open(fight, [replace(attack, force=True) for attack in attacks])


def first_open(fight: Fight, attacks: list[Action]) -> Action | None:
    return next((attack for attack in attacks if plans(fight, attack)), None)


def plans(fight: Fight, attack: Action) -> tuple[Plan, ...]:
    fight.force = attack.force
    try:
        return attack.prepare(fight).plans
    except Interrupted:
        return ()


def harm(fight: Fight, attack: Action | None) -> Harm:
    if not (attack and (planned := plans(fight, attack))):
        return Harm()
    chances, hits = toll(spreads(fight, planned))
    return Harm(hits, sum(chance for marks, chance in chances.items() if "critical" in marks))

"""What a round remembers: activity spent, who attacked whom, openings and free attacks."""

from msgspec.structs import replace

from rules_core.chapters.awareness import perceives
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.exhaustion import IN_MELEE
from rules_core.chapters.haste import too_busy_to_parry
from rules_core.chapters.openings import Use, openings
from rules_core.chapters.parry import MISSILE_PARRY, parried_foe
from rules_core.chapters.position import engaged_foes, reaches
from rules_core.effects.fronts import lock_fronts
from rules_core.effects.harm import knocked_out
from rules_core.effects.travel import spend_run_up
from rules_core.fight import Fight
from rules_core.plans import Blow, Plan
from rules_core.state.fighter import Condition, Fighter, FreeAttack


def spend(fight: Fight, key: str, activity: int) -> None:
    fighter = fight[key]
    fight.change_turn(key, spent=fighter.turn.spent + min(activity, fighter.activity))


def mark(fight: Fight, key: str, deed: str) -> None:
    fight.change_turn(key, done=fight[key].turn.done | {deed})


def set_condition(fight: Fight, key: str, condition: Condition, holds: bool = True) -> None:
    conditions = fight[key].conditions
    if holds != (condition in conditions):
        fight.change(key, conditions=conditions ^ {condition})


def lay_prone(fight: Fight, key: str) -> None:
    fight.change(key, conditions=fight[key].conditions - {"downed"} | {"prone"})


def set_upon(fight: Fight, found: Exchange, plans: tuple[Plan, ...]) -> None:
    """Any offensive action ends hiding (AWR-4), locks the target's stance (RND-2) and makes it look round (AWR-1)."""
    if plans and not any(isinstance(plan, Blow) and not plan.melee for plan in plans):
        lock_fronts(fight, found)
        if fight.rulings.optional.exhaustion:
            mark(fight, found.attacker.id, IN_MELEE)
            mark(fight, found.target.id, IN_MELEE)
    attacker, target = fight[found.attacker.id], fight[found.target.id]
    if attacker.hidden_from or "hidden" in attacker.conditions:
        fight.change(attacker.id, hidden_from=frozenset(), conditions=attacker.conditions - {"hidden"})
    turn = replace(target.turn, committed=True)
    if parried(plans):
        parrying = turn.parrying if parried_foe(fight, target) else attacker.id
        turn = replace(turn, parrying=parrying, done=turn.done | {"parry"})
    elif target.stance.parry and too_busy_to_parry(fight, target):
        fight.tell("MOV-1" if turn.travel.sprinting else "RND-8", "no_time_to_parry", who=target.id)
    attacked_by = target.attacked_by | {attacker.id: fight.round}
    fight.change(target.id, turn=turn, attacked_by=attacked_by, conditions=target.conditions - {"asleep"})
    if attacker.mount or attacker.stance.pace == "sprint":
        spend_charge(fight, attacker.id, plans)


def spend_charge(fight: Fight, key: str, plans: tuple[Plan, ...]) -> None:
    """MOV-2: the blow of a charge spends its run-up."""
    if any(line.key in ("charge", "impetus") for plan in plans for line in plan.lines):
        spend_run_up(fight, key)


def tell_if_beaten(fight: Fight, found: Exchange) -> None:
    """Tell of an attack on a foe who is already beaten. A sleeper is not."""
    target = found.target
    if knocked_out(target):
        fight.tell("WND-2", "strikes_the_fallen", who=found.attacker.id, foe=target.id)
    elif target.wounds.paralysed or target.captive:
        fight.tell("RND-6", "strikes_the_defenceless", who=found.attacker.id, foe=target.id)


def parried(plans: tuple[Plan, ...]) -> bool:
    return any(line.key == "parry" for plan in plans for line in plan.lines)


def pay_missile_parry(fight: Fight, key: str) -> None:
    """ATK-3: once a round."""
    if "missile_parry" not in fight[key].turn.done:
        spend(fight, key, MISSILE_PARRY)
        mark(fight, key, "missile_parry")
        fight.tell("ATK-3", "parries_missile", who=key, activity=MISSILE_PARRY)


def gain_opening(fight: Fight, key: str, foe: str) -> None:
    """OPN-1."""
    last = fight.round + fight.rulings.openings.parry_rounds
    fight.change(key, clean_parries=fight[key].clean_parries | {foe: last})


def lose_opening(fight: Fight, key: str, foe: str) -> None:
    fight.change(key, clean_parries={other: last for other, last in fight[key].clean_parries.items() if other != foe})


def relies_on_parry(fight: Fight, found: Exchange, use: Use) -> bool:
    """OPN-1: a clean parry is spent only when no other opening would do."""
    return openings(fight, found.attacker, found.target, use) == ["clean_parry"]


def grant(fight: Fight, key: str, attack: FreeAttack) -> None:
    """A free attack; a rule grants one a round against each foe. Until it is struck, the latest occasion counts."""
    deed, fighter = f"{attack.rule}:{attack.foe}", fight[key]
    others = tuple(held for held in fighter.turn.free_attacks if (held.rule, held.foe) != (attack.rule, attack.foe))
    struck = deed in fighter.turn.done and others == fighter.turn.free_attacks
    if not (struck or fighter.stunned or fighter.helpless):
        fight.change_turn(key, free_attacks=(*others, attack), done=fighter.turn.done | {deed})


def menaces(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """POS-6: the foes who perceive it and have it in reach."""
    foes = engaged_foes(fight, fighter, lurking_too=True)
    return [foe for foe in foes if reaches(fight, foe, fighter) and perceives(fight, foe, fighter)]


def expose(fight: Fight, fighter: Fighter, foes: list[Fighter]) -> None:
    """POS-6: it stoops or rises before these foes, who may strike unless it has an opening on them."""
    for foe in foes:
        if not openings(fight, fighter, foe):
            grant(fight, foe.id, FreeAttack("POS-6", fighter.id))


def punish_rush(fight: Fight, key: str) -> None:
    """RNG-3: whether the wound came before the rush or after it."""
    turn = fight[key].turn
    if turn.rushed in turn.wounded_by and turn.rushed in fight.fighters:
        grant(fight, turn.rushed, FreeAttack("RNG-3", key, -25))

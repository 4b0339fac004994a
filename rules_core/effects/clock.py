"""RND-1, AWR-1 and RND-5: the start of a round, and its end."""

from msgspec.structs import replace

from rules_core.chapters.awareness import hindrance, watch
from rules_core.chapters.rounds import initiative_lines
from rules_core.effects.binding import go_on_binding
from rules_core.effects.harm import come_round, hurt, set_wounds, with_effects, without_effects
from rules_core.effects.rolling import open_ended, roll
from rules_core.effects.ties import break_away, take_grip
from rules_core.effects.travel import carried_on
from rules_core.fight import Fight
from rules_core.ledger import Roll, total_of
from rules_core.state.fighter import Fighter, Turn
from rules_core.state.wounds import Effect, EffectKind, Wounds

STUNS: tuple[EffectKind, ...] = ("stun", "no_parry", "must_parry")


def present(fighter: Fighter) -> bool:
    """The unconscious roll too: they may be brought round before the round is out."""
    return not fighter.wounds.dead and "fled" not in fighter.conditions


def roll_initiative(fight: Fight, fighter: Fighter) -> int:
    name, lines = f"{fighter.id}.initiative", initiative_lines(fight, fighter)
    by = None if fighter.sheet.horse or fighter.out else fighter.id
    dice = (fight.dice.roll(name, 10, by), fight.dice.roll(name, 10, by))
    total = sum(dice) + total_of(lines)
    fight.rolls.append(Roll(name, fighter.id, dice, lines, total, sides=10))
    return total


def begin_turns(fight: Fight, fighters: list[Fighter]) -> None:
    """Initiative, then awareness, whose dice the ordinary NPCs share."""
    fighters = [fighter for fighter in fighters if present(fighter)]
    initiatives = [roll_initiative(fight, fighter) for fighter in fighters]
    shared = None
    for fighter, initiative in zip(fighters, initiatives, strict=True):
        plan = watch(fight, fighter, f"{fighter.id}.awareness", "awareness")
        if not fighter.sheet.notable:
            shared = shared or open_ended(fight, plan.name, None)
        awareness = roll(fight, plan, None if fighter.sheet.notable else shared)
        fight.change_turn(fighter.id, initiative=initiative, awareness=awareness)


def wiped(fight: Fight, fighter: Fighter, disengaged: bool) -> Fighter:
    """The fighter as the round that has just been numbered finds it."""
    stance, memory = fighter.stance, fight.rulings.awareness.memory
    if stance.next_pair_bonus:
        stance = replace(stance, pair_bonus=stance.next_pair_bonus, next_pair_bonus=None)
    first_gait = fighter.gait if fighter.sheet.horse else None
    return replace(
        fighter,
        stance=stance,
        turn=Turn(
            disengaged=disengaged,
            held_back=hindrance(fighter),
            first_gait=first_gait,
            binding=fighter.turn.binding,
            travel=carried_on(fight, fighter),
        ),
        clean_parries={foe: last for foe, last in fighter.clean_parries.items() if last >= fight.round},
        attacked_by={foe: then for foe, then in fighter.attacked_by.items() if fight.round - then <= memory},
    )


def endure_round(fight: Fight, key: str) -> None:
    """One round passes for a fighter's effects: it bleeds, takes their hits, and they run down."""
    fighter = fight[key]
    if not (effects := fighter.wounds.effects):
        return
    bleeding, harmful = fighter.wounds.bleeding, [effect for effect in effects if effect.hits and not effect.fresh]
    if bleeding:
        fight.tell("RND-5", "bleeds", who=key, hits=bleeding)
        hurt(fight, key, bleeding)
    for effect in harmful:
        fight.tell("EFF-1", "effect_hurts", secret=effect.secret, who=key, name=effect.name, hits=effect.hits)
        hurt(fight, key, effect.hits)
    wounds = fight[key].wounds
    if any(effect.rounds for effect in wounds.effects):
        if wounds.rounds_of("fading") and not fighter.wounds.rounds_of("fading"):  # the round just over does not count
            wounds = with_effects(
                without_effects(wounds, "fading"), Effect("fading", wounds.rounds_of("fading"), fresh=True)
            )
        set_wounds(fight, key, ticked(wounds))
        if fighter.stunned and not (fight[key].stunned or fight[key].out):
            fight.tell("RND-5", "recovers", who=key)
        if fighter.wounds.rounds_of("senseless") == 1:
            come_round(fight, key)


def pass_round(fight: Fight) -> None:
    """INJ-2: out of a fight, one round passes for everyone. It is told only if it matters to somebody."""
    if ailing := [key for key, each in fight.fighters.items() if any(map(feels_rounds, each.wounds.effects))]:
        fight.tell("INJ-2", "round_passes", secret=True)
        for key in ailing:
            endure_round(fight, key)


def feels_rounds(effect: Effect) -> bool:
    return bool(effect.rounds or effect.bleeding or effect.hits)


def end_turn(fight: Fight, key: str) -> None:
    fighter = fight[key]
    endure_round(fight, key)
    if fighter.grip and fighter.grip.choked is not None:
        rounds, ruling, wounds = fighter.grip.choked + 1, fight.rulings.grappling, fight[fighter.grip.foe].wounds
        take_grip(fight, key, replace(fighter.grip, choked=rounds))
        fainted, dead = wounds.unconscious or rounds >= ruling.faints, wounds.dead or rounds >= ruling.dies
        set_wounds(fight, fighter.grip.foe, replace(wounds, unconscious=fainted, dead=dead))
    if fighter.turn.binding:
        go_on_binding(fight, key)


def gets_free(fight: Fight, key: str) -> bool:
    """AWR-3."""
    fighter = fight[key]
    if fighter.turn.disengaging is None or fighter.out:
        return False
    if cause := hindrance(fighter):
        fight.tell("AWR-3", "stays_engaged", who=key, cause=cause)
        return False
    break_away(fight, key)
    fight.tell("AWR-3", "gets_free", who=key)
    return True


def ticked(wounds: Wounds) -> Wounds:
    """Timed effects all run. Of stuns, one round passes: being stunned and unable to parry go together, and first."""
    counting = [effect for effect in wounds.effects if not effect.fresh]
    firsts = {kind: next((effect for effect in counting if effect.kind == kind), None) for kind in STUNS}
    if firsts["stun"] or firsts["no_parry"]:
        del firsts["must_parry"]
    left: list[Effect] = []
    dead = wounds.dead
    for effect in wounds.effects:
        runs = firsts.get(effect.kind) is effect if effect.kind in STUNS else not effect.fresh
        if not effect.rounds:
            left.append(effect)
        elif rounds := effect.rounds - runs:
            left.append(replace(effect, rounds=rounds, fresh=False))
        elif effect.is_fatal:
            dead = True
    return replace(wounds, effects=tuple(left), dead=dead)

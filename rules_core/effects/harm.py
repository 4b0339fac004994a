"""WND and ATK-6: wounds taken, and what a critical's effects do."""

from msgspec.structs import replace

from rules_core.book.tables import Critical, Feat
from rules_core.chapters.awareness import perceives
from rules_core.chapters.hands import weapon_hand
from rules_core.chapters.named_effects import effect_named, with_wounds
from rules_core.chapters.prisoners import can_be_woken
from rules_core.chapters.wounds import constitution
from rules_core.effects.gear import let_fall, shatter
from rules_core.effects.toughness import shrug_off
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter, Hand
from rules_core.state.injuries import with_bleeding, with_injury
from rules_core.state.wounds import NO_LIMBS, ROUNDS_A_MINUTE, Effect, EffectKind, Origin, Wounds


def knocked_out(fighter: Fighter) -> bool:
    wounds = fighter.wounds
    return wounds.lost >= fighter.sheet.hits or wounds.unconscious or wounds.dead


def set_wounds(fight: Fight, key: str, wounds: Wounds) -> None:
    """WND-2: every change of wounds comes through here, and is told if it fells or kills."""
    before = fight[key]
    fading = wounds.lost > most_lost(fight, before) and not wounds.dead
    starts_fading = fading and not wounds.rounds_of("fading")
    if starts_fading:
        wounds = with_effects(wounds, Effect("fading", fight.rulings.wounds.fading_rounds, fresh=late(fight, before)))
    elif not fading and wounds.rounds_of("fading"):
        wounds = without_effects(wounds, "fading")
    if wounds.dead:
        wounds = with_bleeding(replace(wounds, effects=wounds.injuries), 0)
    elif wounds.unconscious != before.wounds.unconscious:
        rounds = fight.rulings.recovery.senseless_minutes * ROUNDS_A_MINUTE if wounds.unconscious else 0
        wounds = with_effects(without_effects(wounds, "senseless"), Effect("senseless", rounds))
    fight.put(with_wounds(before, wounds))
    for effect in before.wounds.effects:
        if effect.name and not (wounds.dead or effect_named(wounds, effect.name)):
            fight.tell("EFF-1", "effect_ends", secret=effect.secret, who=key, name=effect.name)
    if wounds.dead and not before.wounds.dead:
        fight.tell("WND-2", "dies", who=key)
    elif knocked_out(fight[key]) and not knocked_out(before):
        fight.tell("WND-2", "passes_out", who=key)
    if starts_fading:
        left = wounds.rounds_left("dying")
        fight.tell("WND-2", "fading" if left == wounds.rounds_of("fading") else "dying_sooner", who=key, rounds=left)


def come_round(fight: Fight, key: str) -> None:
    """GRP-13: wake whoever was choked or knocked senseless, unless something else keeps it under."""
    if can_be_woken(fight[key]):
        set_wounds(fight, key, replace(fight[key].wounds, unconscious=False))
        fight.tell("GRP-13", "comes_round", who=key)


def most_lost(fight: Fight, fighter: Fighter) -> int:
    """WND-2: the hits that it can lose and not fade."""
    return fighter.sheet.hits + constitution(fight, fighter)


def with_countdown(fight: Fight, fighter: Fighter, wounds: Wounds, rounds: int) -> Wounds:
    """GM-1: return the wounds with these rounds until death, whatever its cause. At 0, one who fades is stabilised."""
    most = most_lost(fight, fighter)
    causes: list[EffectKind] = ["fading"] if wounds.lost > most else []
    if wounds.rounds_of("mortal_wound") or not causes:
        causes.append("mortal_wound")
    wounds = with_effects(without_effects(wounds, "mortal_wound", "fading"), *(Effect(kind, rounds) for kind in causes))
    return wounds if rounds else replace(wounds, lost=min(wounds.lost, most))


def with_effects(wounds: Wounds, *effects: Effect) -> Wounds:
    return replace(wounds, effects=wounds.effects + tuple([effect for effect in effects if effect.rounds]))


def without_effects(wounds: Wounds, *kinds: EffectKind) -> Wounds:
    return replace(wounds, effects=tuple(effect for effect in wounds.effects if effect.kind not in kinds))


def late(fight: Fight, fighter: Fighter) -> bool:
    """RND-5: whether an effect received now starts counting only in the next round."""
    return fight.round > 0 and fighter.turn.acted


def hurt(fight: Fight, key: str, hits: int) -> None:
    wounds = fight[key].wounds
    set_wounds(fight, key, replace(wounds, lost=wounds.lost + hits))


def inflict(fight: Fight, key: str, entry: Critical, hand: Hand | None = None, by: str | None = None) -> None:
    """`hand` is the one that drops or breaks what it holds, if not the weapon hand. `by` is whoever dealt it."""
    victim, entry = fight[key], shrug_off(fight, key, entry)
    wounds, fresh = victim.wounds, late(fight, victim)
    wounds = with_effects(
        replace(
            wounds,
            lost=wounds.lost + entry.hits,
            unconscious=wounds.unconscious or entry.unconscious,
            dead=wounds.dead or entry.dies_in == 0,
        ),
        Effect("stun", entry.stun, fresh=fresh),
        Effect("no_parry", entry.no_parry, fresh=fresh),
        Effect("must_parry", entry.must_parry, fresh=fresh),
        Effect("penalty", entry.penalty_rounds, entry.penalty, fresh),
        Effect("mortal_wound", entry.dies_in or 0, fresh=fresh),
    )
    if injury := injury_from(fight, victim, entry, by):
        wounds = with_injury(wounds, injury)
    set_wounds(fight, key, wounds)
    left = fight[key].wounds.rounds_left("dying")
    if 0 < left == victim.wounds.rounds_left("dying") < (entry.dies_in or 0):
        fight.tell("WND-2", "dying_sooner", who=key, rounds=left)
    if entry.falls and not victim.prone:
        fight.change(key, conditions=victim.conditions - {"downed"} | {entry.falls})
    if entry.breaks:
        shatter(fight, key, hand or weapon_hand(fight, victim), "ATK-6")
    elif entry.drops:
        let_fall(fight, key, hand or weapon_hand(fight, victim))


def injury_from(fight: Fight, victim: Fighter, entry: Critical, by: str | None) -> Effect | None:
    """INJ-1: return the lasting harm of a critical, if it does any."""
    penalty, mortal = 0 if entry.penalty_rounds else entry.penalty, entry.dies_in is not None
    if not (penalty or entry.bleeding or entry.useless or entry.permanent or mortal):
        return None
    origin = Origin(entry.text, entry.part, fight.round, permanent=entry.permanent, mortal=mortal)
    if by != victim.id and (dealer := fight.fighters.get(by or "")):
        origin = replace(origin, by=by, name=dealer.name, known=knows_who_struck(fight, victim, dealer, entry))
    useless = frozenset({entry.useless}) if entry.useless else NO_LIMBS
    return Effect("injury", value=penalty, bleeding=entry.bleeding, useless=useless, origin=origin)


def knows_who_struck(fight: Fight, victim: Fighter, dealer: Fighter, entry: Critical) -> bool:
    """Whether it keeps its senses and perceives the dealer, or else saw the blow coming."""
    if "hidden" in dealer.conditions or victim.id in dealer.hidden_from:
        return False
    if not (entry.unconscious or entry.dies_in == 0) and perceives(fight, victim, dealer):
        return True
    return perceives(fight, fight.before.fighters.get(victim.id, victim), dealer)


def suffer(fight: Fight, key: str, feat: Feat) -> None:
    """DIE-4: a moving manoeuvre's fall, or whatever else an imported table says of it."""
    if feat.harm:
        fight.tell("DIE-4", "loses_balance" if feat.harm.falls else "manoeuvre_entry", feat.harm, who=key)
        inflict(fight, key, feat.harm)


def hearten(fight: Fight, key: str, entry: Critical) -> None:
    """RND-5: the bonus that a critical gives the attacker lasts through its next round."""
    if entry.bonus:
        bonus = Effect("bonus", entry.bonus_rounds, entry.bonus, fresh=fight.round > 0)
        fight.change(key, wounds=with_effects(fight[key].wounds, bonus))

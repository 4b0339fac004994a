"""The blow itself: of all that it could do to a foe in reach, what is worth most."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.tactics.draft import TurnDraft
from bridge.tactics.worth import sidearm_swing, swing, usual_swing, worth_of
from rules_core import Action, Fighter
from rules_core.actions.attack import Attack
from rules_core.actions.disarm import Disarm
from rules_core.actions.ranging import Close, Open
from rules_core.actions.strike import Strike
from rules_core.actions.unhorse import Unhorse
from rules_core.actions.weapon_options import HookShield
from rules_core.chapters.hands import armed
from rules_core.chapters.openings import TO_CHANGE_RANGE, TO_DISARM, openings
from rules_core.chapters.shields import melee_db
from rules_core.fight import Fight

# As shares of putting the foe down.
HORSE = 0.6
UNHORSED = 0.5
STAYS_LOST = 0.7  # the chance that a weapon or a shield is not simply picked up again
JAWS = 1.2  # a bite may also leave a grip
BETTER_RANGE = 1.25  # how much better its odds must be at the other range
FLOOR = 0.02


class Stroke(NamedTuple):
    worth: float
    action: Action
    reason: str


def marks(draft: TurnDraft, foe: Fighter) -> list[tuple[Fighter, float]]:
    """Return the foe and any horse that it rides, each with what harm to it counts for."""
    if not foe.mount or draft.tactic == "subdue" or draft.picture[foe.mount].out:
        return [(foe, 1)]
    return [(foe, 1), (draft.picture[foe.mount], HORSE)]


def disarming_gain(picture: Fight, me: Fighter, foe: Fighter) -> float:
    """Return the share of a foe's menace that goes with its weapon."""
    before = usual_swing(picture, foe, me).worth()
    return STAYS_LOST * max(0, 1 - sidearm_swing(picture, foe, me, foe.id in me.close).worth() / (before + 1e-9))


def chance_of(draft: TurnDraft, action: Action) -> float:
    ready = draft.prepared(action)
    return action.odds(draft.picture, ready.plans).outcomes["success"] if ready else 0


def blows(draft: TurnDraft, foe: Fighter) -> Iterator[tuple[Action, float, str]]:
    """Yield each plain attack that it might make, with what its harm counts for, and its reason."""
    me, gentle = draft.me, draft.tactic == "subdue"
    natural = {} if me.kit.weapon or me.kit.off_hand else me.sheet.natural_attacks
    for mark, weight in marks(draft, foe):
        reason = "reason.subdues" if gentle else "reason.attacks" if mark is foe else "reason.attacks_horse"
        for name, attack in natural.items():
            bite = JAWS if attack.is_bite and not me.grip else 1
            yield Attack(by=me.id, target=mark.id, attack=name), weight * bite, reason
        if not natural:
            yield Attack(by=me.id, target=mark.id, subdue=gentle), weight, reason
    if foe.id in me.close and not natural:
        yield Strike(by=me.id, target=foe.id, subdue=gentle), 1, "reason.subdues" if gentle else "reason.attacks"


def tricks(draft: TurnDraft, foe: Fighter) -> Iterator[Stroke]:
    """Yield what an opening allows besides a blow."""
    picture, me = draft.picture, draft.me
    if foe.mount and (ready := draft.prepared(unhorse := Unhorse(by=me.id, target=foe.id))):
        worth = UNHORSED * chance_of(draft, unhorse) + worth_of(picture, ready.plans)
        yield Stroke(worth, unhorse, "reason.unhorses")
    if armed(picture, foe):
        disarm = Disarm(by=me.id, target=foe.id)
        yield Stroke(disarming_gain(picture, me, foe) * chance_of(draft, disarm), disarm, "reason.disarms")
    if (shield := picture.shield(foe)) and (chance := chance_of(draft, hook := HookShield(by=me.id, target=foe.id))):
        mine = usual_swing(picture, me, foe)
        gain = 1 - mine.worth() / (mine.worth(melee_db(picture, foe, shield)) + 1e-9)
        yield Stroke(STAYS_LOST * gain * chance, hook, "reason.hooks_shield")


def strike(draft: TurnDraft, foe: Fighter) -> bool:
    """Make the attack, or take the opening, that is worth most."""
    picture, me = draft.picture, draft.me
    strokes = [
        Stroke(weight * worth_of(picture, ready.plans), action, reason)
        for action, weight, reason in blows(draft, foe)
        if (ready := draft.prepared(action))
    ]
    if not me.sheet.beast and openings(picture, me, foe, TO_DISARM):
        strokes += [each for each in tricks(draft, foe) if each.worth]
    if not strokes:
        return False
    best = max(strokes, key=lambda each: each.worth)
    draft.actions.append(best.action)
    return (draft.merely if best.reason == "reason.attacks" else draft.because)(best.reason, foe)


def odds_at(draft: TurnDraft, foe: Fighter, close: bool) -> float:
    """Return how its blows compare with the foe's at one range. At close range either may draw something shorter."""
    picture, me = draft.picture, draft.me
    mine = swing(picture, me, foe, picture.weapon(me) or picture.off_hand(me), close).worth()
    theirs = swing(picture, foe, me, picture.weapon(foe) or picture.off_hand(foe), close).worth()
    if close and armed(picture, foe):
        theirs = max(theirs, sidearm_swing(picture, foe, me, close).worth(-10))
    return mine / (theirs + FLOOR)


def fights_close(draft: TurnDraft) -> bool:
    return draft.tactic == "grapple" or not (armed(draft.picture, draft.me) or draft.me.sheet.natural_attacks)


def choose_range(draft: TurnDraft, foe: Fighter) -> None:
    """Close or open, if it may and its odds are clearly better there. Bare hands and wrestlers always close."""
    picture, me = draft.picture, draft.me
    close = foe.id in me.close
    if fights_close(draft):
        if not close and draft.begin_with(Close(by=me.id, target=foe.id)):
            draft.merely("reason.closes", foe)
        return
    free = not armed(picture, foe) or not me.conditions.isdisjoint(("frenzied", "hasted"))
    if me.mount or "range" in me.turn.done or not (free or openings(picture, me, foe, TO_CHANGE_RANGE)):
        return
    if (foe.stunned and not close) or odds_at(draft, foe, not close) <= BETTER_RANGE * odds_at(draft, foe, close):
        return
    if close:
        if draft.begin_with(Open(by=me.id, target=foe.id)):
            draft.because("reason.opens", foe)
    elif draft.begin_with(Close(by=me.id, target=foe.id)):
        weapon = picture.weapon(foe)
        if weapon and not (weapon.short or weapon.launcher):
            draft.because("reason.closes_on_weapon", foe, item=foe.kit.weapon or "")
        else:
            draft.because("reason.closes", foe)

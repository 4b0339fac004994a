"""Fighters, and the fight, less their ties to those whom a viewer does not know of."""

from msgspec.structs import replace

from bridge.visibility.viewer import Viewer
from rules_core import Action, Encounter, Fighter


def without_secrets(fighter: Fighter) -> Fighter:
    """Return the fighter without its secret effects (EFF-1), so that no figure worked out from it holds them."""
    wounds = fighter.wounds
    if not (wounds.effects and any(effect.secret for effect in wounds.effects)):
        return fighter
    return replace(fighter, wounds=replace(wounds, effects=tuple(each for each in wounds.effects if not each.secret)))


def as_seen(viewer: Viewer, fighter: Fighter) -> Fighter:
    """Return the fighter as an onlooker sees it: not close to, in a grip with, or riding anybody unknown."""
    fighter = fighter if viewer.gm else without_secrets(fighter)
    grip, caught = fighter.grip, (blow.foe for blow in fighter.turn.free_attacks)
    ties = {fighter.mount, fighter.rider, fighter.stance.foe, grip and grip.foe, *fighter.close, *fighter.gripped_by}
    ties.update(caught)
    known = {who for who in ties if who and not viewer.overlooks(who)}
    return fighter if known == ties - {None} else fighter.tied_only_to(known)


def as_felt(viewer: Viewer, fighter: Fighter) -> Fighter:
    """Return the fighter as its own player knows it, who feels a grip or a saddle even if the other is hidden."""
    seen, grip = as_seen(viewer, fighter), fighter.grip
    if seen is fighter:
        return fighter
    close = seen.close | (fighter.close & {grip and grip.foe, *fighter.gripped_by})
    return replace(fighter, close=close, turn=seen.turn, wounds=seen.wounds)


def encounter_for(viewer: Viewer, encounter: Encounter) -> Encounter:
    """Return the encounter from which the viewer's windows are built."""
    mine = () if viewer.gm else (encounter.fighters[who] for who in viewer.owned if who in encounter.fighters)
    others = () if viewer.gm else (each for each in encounter.fighters.values() if each.wounds.effects)
    changed = {fighter.id: plain for fighter in others if (plain := without_secrets(fighter)) is not fighter}
    changed |= {fighter.id: felt for fighter in mine if (felt := as_felt(viewer, fighter)) is not fighter}
    return encounter.with_fighters(changed) if changed else encounter


def without_unknown_target(viewer: Viewer, action: Action) -> Action:
    """Return the action as a button may carry it. The rules find again a target that a grip or a saddle implies."""
    return replace(action, target=None) if viewer.overlooks(action.target) else action

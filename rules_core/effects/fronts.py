"""POS-7: a fighter has one front, which a melee holds in place for the round."""

from rules_core.chapters.awareness import followed_foe, held_front, is_beset, known_foes, perceives
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.position import arc_of
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter, Front


def lock_fronts(fight: Fight, found: Exchange) -> None:
    """Both sides of a melee attack keep the facing that they have. Call it before the blow is remembered."""
    for fighter, other in ((found.attacker, found.target), (found.target, found.attacker)):
        now, front = fight[fighter.id], fighter.turn.front
        if (front and front.foe) or not is_beset(fight, now, fight[other.id]):
            continue
        foe = followed_foe(fight, now) or (other.id if perceives(fight, fighter, other) else None)
        facing = front.facing if front else now.place.facing
        fight.change_turn(now.id, front=Front(facing, foe))
        if (partner := now.mount or now.rider) and not fight[partner].turn.front:
            fight.change_turn(partner, front=Front(facing, followed_foe(fight, fight[partner])))


def unlock_fronts(fight: Fight) -> None:
    """Free those whom no foe has in reach any longer."""
    for fighter in [fighter for fighter in fight.fighters.values() if fighter.turn.front]:
        if not is_beset(fight, fighter):
            fight.change_turn(fighter.id, front=None)


def note_turning(fight: Fight, was: Fighter, towards: str | None = None) -> None:
    """The fighter may have turned: from its declared foe to another, back again, or too late for this round."""
    now = fight[was.id]
    if not round(now.place.facing - was.place.facing, 4) % 360 and not towards:
        return
    if named := fight.fighters.get(now.stance.foe or ""):
        if arc_of(fight, now, named.place.point) == "front":
            fight.change_stance(now.id, turned_from=None)
        elif towards or any(arc_of(fight, now, foe.place.point) == "front" for foe in known_foes(fight, now)):
            fight.change_stance(now.id, turned_from=named.id)
    if held_front(fight, now) and now.place.facing != was.place.facing:
        fight.tell("POS-7", "turns_too_late", who=now.id)

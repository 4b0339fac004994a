"""The three moments at which a fighter chooses: as a round opens, in its turn, and when it is offered a blow."""

from bridge.tactics.intention import Intention
from bridge.tactics.orders import Orders
from bridge.tactics.ways import cut, way_to
from rules_core import Action, Fighter
from rules_core.actions.attack import Attack
from rules_core.actions.move import Move
from rules_core.actions.stance import TakeStance
from rules_core.chapters.awareness import perceives
from rules_core.chapters.position import reaches, threatens
from rules_core.chapters.stride import metres_left
from rules_core.fight import Fight


def nearest_foe(view: Fight, me: Fighter, orders: Orders) -> Fighter | None:
    foes = [each for each in view.fighters.values() if threatens(each, me) and perceives(view, me, each)]
    return min(orders.marks_among(me, foes), key=lambda each: me.place.distance(each.place), default=None)


def declare(view: Fight, key: str, orders: Orders) -> Intention | None:
    """Return its facing and stance for the round that has just opened, or None if they stand as they are.

    `view` is `rules_core.menu.at_rest(encounter, rulebook)`. Ask once a round, for everybody before anybody's turn.
    """
    me = view[key]
    if me.out or me.turn.committed or not (foe := nearest_foe(view, me, orders)) or me.stance.foe == foe.id:
        return None
    return Intention(key, (TakeStance(by=key, target=foe.id),), "reason.faces", {"foe": foe.id}, foe.id)


def intend(view: Fight, key: str, orders: Orders) -> Intention | None:
    """Return what it does next in its turn, or None once the turn is over.

    Do the actions in order, and ask again. After a refusal, drop the other actions and ask again, unless it was the
    first action that was refused: that ends the turn. So do `MOST_INTENTIONS`.
    """
    me = view[key]
    if me.out or not (foe := nearest_foe(view, me, orders)):
        return None
    if (blow := Attack(by=key, target=foe.id)).is_allowed(view):
        return Intention(key, (blow,), "reason.attacks", {"foe": foe.id}, foe.id)
    if reaches(view, me, foe) or me.turn.spent or me.turn.path or not (way := way_to(view, me, foe)):
        return None
    way = cut(way, metres_left(view, me))
    move = Move(by=key, to=way[-1], path=way[1:-1], facing=me.place.at(way[-1]).bearing(foe.place.point))
    return Intention(key, (move,), "reason.advances", {"foe": foe.id}, foe.id)


def take_offer(view: Fight, offer: Action, orders: Orders) -> Action | None:
    """Return the action with which `offer.by`, whose orders these are, takes an offer, or None if it lets it go.

    Pass it any of a `Done`'s offers, with the view as it is by then: those that are the GM's to decide give None.
    """
    foe = view.fighters.get(offer.target or "")
    return offer if offer.is_attack and foe and not foe.senseless and offer.is_allowed(view) else None

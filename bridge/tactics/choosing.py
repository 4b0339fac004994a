"""The three moments at which a fighter chooses: as a round opens, in its turn, and when it is offered a blow."""

from msgspec.structs import replace

from bridge.tactics.declaring import open_round
from bridge.tactics.draft import TurnDraft
from bridge.tactics.intention import Intention
from bridge.tactics.orders import Orders
from bridge.tactics.riding import can_charge
from bridge.tactics.turn import take_turn
from rules_core import Action
from rules_core.chapters.openings import has_initiative
from rules_core.chapters.position import reaches
from rules_core.chapters.speed import legs_of
from rules_core.fight import Fight


def declare(view: Fight, key: str, orders: Orders) -> Intention | None:
    """Return its facing and stance for the round that has just opened, or None if they stand as they are.

    `view` is `rules_core.menu.at_rest(encounter, rulebook)`. Ask once a round, for everybody before anybody's turn.
    """
    me = view[key]
    if me.out or me.sheet.mere_mount or me.turn.committed or me.immobilised:
        return None
    draft = TurnDraft(view, key, orders)
    open_round(draft)
    return draft.intention()


def intend(view: Fight, key: str, orders: Orders) -> Intention | None:
    """Return what it does next in its turn, or None once the turn is over.

    Do the actions in order, and ask again. After a refusal, drop the other actions and ask again, unless it was the
    first action that was refused: that ends the turn. So do `MOST_INTENTIONS`.
    """
    me = view[key]
    if me.out or me.sheet.mere_mount or not (me.activity or me.grip):
        return None
    draft = TurnDraft(view, key, orders)
    take_turn(draft)
    return draft.intention()


def take_offer(view: Fight, offer: Action, orders: Orders) -> Action | None:
    """Return the action with which `offer.by`, whose orders these are, takes an offer, or None if it lets it go.

    Pass it any of a `Done`'s offers, with the view as it is by then: those that are the GM's to decide give None.
    It strikes every free blow, and every blow in passing but one that it can better in its own turn.
    """
    if not offer.is_attack or offer.by not in view.fighters or offer.target not in view.fighters:
        return None
    me, foe = view[offer.by], view[offer.target or ""]
    beaten = foe.out and (foe.senseless or "fled" not in foe.conditions)
    if beaten or not orders.marks_among(me, [foe]):
        return None
    in_passing = me.mount and all(free.foe != foe.id for free in me.turn.free_attacks)
    if in_passing and keeps_its_blow(TurnDraft(view, me.id, orders), foe.id):
        return None
    if orders.tactic == "subdue":
        if "subdue" not in offer.__struct_fields__:
            return None
        offer = replace(offer, subdue=True)
    return offer if offer.is_allowed(view) else None


def keeps_its_blow(draft: TurnDraft, key: str) -> bool:
    """Whether a rider can do better than a blow in passing: it has reined in by this foe, or its charge is to come."""
    picture, me = draft.picture, draft.me
    if not (foe := picture.fighters.get(key)) or (legs_of(picture, foe).turn.path and not has_initiative(foe, me)):
        return False
    if legs_of(picture, me).turn.path and reaches(picture, me, foe):
        return True
    return draft.tactic == "charge" and can_charge(draft) and not draft.foes_at_hand()

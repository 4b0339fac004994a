"""MOR-1: morale is tested as a round starts, and whoever fails gives way."""

from typing import ClassVar, Literal

from rules_core.actions.action import Action, Caption, find
from rules_core.actions.disengage import Disengage
from rules_core.actions.giving_up import Flee, Surrender
from rules_core.actions.move import Move
from rules_core.actions.ruling import Ruling
from rules_core.chapters.awareness import hidden_from
from rules_core.chapters.morale import SHAKEN, morale_roll, new_fears
from rules_core.chapters.position import engaged_foes, threatens
from rules_core.effects.rolling import roll
from rules_core.effects.turns import mark
from rules_core.fight import Fight
from rules_core.state.fighter import Fear, Fighter

Retreat = Literal["fall_back", "flee", "surrender"]


class GiveWay(Ruling, frozen=True):
    """`by` loses heart. Whatever else it can do of what `how` says, it makes no attack in this round."""

    how: Retreat = "fall_back"

    needs_actor = True
    offered_in_secret: ClassVar[bool] = True

    def check(self, fight: Fight) -> None:
        fighter = find(fight, self.by)
        fight.require(not fighter.out, "MOR-1", "already_out", who=self.by)

    def apply(self, fight: Fight) -> None:
        fighter = fight[self.by]
        how = possible(fight, fighter, self.how)
        if how == "fall_back":
            fight.tell("MOR-1", "gives_way", who=self.by)
            mark(fight, self.by, SHAKEN)
            deed = way_back(fight, fighter)
        else:
            deed = Flee(by=self.by) if how == "flee" else Surrender(by=self.by)
        if deed and deed.is_allowed(fight):
            offers = len(fight.offers)
            deed.prepare(fight).go()
            del fight.offers[offers:]  # it strikes nobody in passing, and goes no farther than it got
            if metres := round(fight[self.by].place.distance(fighter.place), 1):
                fight.tell("MOR-1", "backs_away", who=self.by, metres=metres)

    def offer_caption(self) -> Caption:
        return Caption("offer_retreat", {"who": self.by, "how": self.how})


def possible(fight: Fight, fighter: Fighter, how: Retreat) -> Retreat:
    """Return what comes of a wish to flee: whoever cannot, surrenders, but a beast only cowers."""
    lame = "leg" in fighter.wounds.useless and not fighter.mount
    if how != "flee" or (not lame and Flee(by=fighter.id).is_allowed(fight)):
        return how
    return "fall_back" if fighter.sheet.beast else "surrender"


def way_back(fight: Fight, fighter: Fighter) -> Action | None:
    """Return its way out of a melee or, if it is in none, straight away from the nearest foe."""
    if engaged_foes(fight, fighter):
        return Disengage(by=fighter.id)
    start, grid = fighter.place, fight.scene.grid
    foes = [
        each.place for each in fight.fighters.values() if threatens(each, fighter) and not hidden_from(each, fighter)
    ]
    if not foes:
        return None
    end = start.towards(start.bearing(min(foes, key=start.distance).point) + 180, fight.rulings.morale.falls_back)
    return Move(by=fighter.id, to=grid.space_at(end, start.point) if grid else end)


def try_morale(fight: Fight, *, imposed: bool) -> None:
    """Test each new fear. All roll before any gives way, so one flight frightens the others only a round later."""
    for key in [key for key, each in fight.fighters.items() if each.earlier_loss and not each.defeated]:
        fight.change(key, earlier_loss=False)
    retreats = [retreat for fighter, fears in list(new_fears(fight)) if (retreat := face(fight, fighter, fears))]
    for retreat in retreats:
        if imposed:
            retreat.apply(fight)
        else:
            fight.offers.append(retreat)


def face(fight: Fight, fighter: Fighter, fears: list[Fear]) -> GiveWay | None:
    """Roll against each fear, and return what the worst failure leads to."""
    fight.change(fighter.id, fears_faced=fighter.fears_faced.union(fears))
    worst = 0
    for fear in fears:
        plan = morale_roll(fight, fighter, fear)
        margin = plan.margin(roll(fight, plan))
        if margin >= 0:
            fight.tell("MOR-1", "stands_firm", secret=True, who=fighter.id, fear=fear)
        else:
            fight.tell("MOR-1", "loses_heart", secret=True, who=fighter.id, fear=fear, margin=-margin)
        worst = max(worst, -margin)
    if not worst:
        return None
    return GiveWay(
        by=fighter.id, how=possible(fight, fighter, "flee" if worst >= fight.rulings.morale.flees else "fall_back")
    )

"""INJ-4: taking back what was dropped, thrown or shot."""

from rules_core.actions.action import find
from rules_core.actions.ruling import Ruling
from rules_core.effects.gear import empty_hand, put_in, without
from rules_core.fight import Fight
from rules_core.state.encounter import Dropped
from rules_core.state.fighter import Fighter


class Gather(Ruling, frozen=True):
    """Give `by`, or else everyone alive and free, its gear from the ground and a share of what it shot."""

    def gatherers(self, fight: Fight) -> list[Fighter]:
        named = self.by or self.target
        around = [find(fight, named)] if named else fight.fighters.values()
        return [each for each in around if not (each.wounds.dead or each.captive)]

    def check(self, fight: Fight) -> None:
        self.gatherers(fight)
        fight.require(not fight.round, "INJ-4", "still_fighting")

    def apply(self, fight: Fight) -> None:
        told = len(fight.events)
        for fighter in self.gatherers(fight):
            its_own = [lying for lying in fight.ground if lying.owner == fighter.id]
            for lying in sorted(its_own, key=lambda lying: lying.item != fighter.sheet.weapon):
                take_back(fight, fight[fighter.id], lying)
            find_shots(fight, fight[fighter.id])
        if len(fight.events) == told:
            fight.tell("INJ-4", "nothing_to_gather", secret=True)


def take_back(fight: Fight, fighter: Fighter, lying: Dropped) -> None:
    """Put it back in its hand, or else in the belt. A second shield is left lying."""
    key, hand = fighter.id, empty_hand(fight, fighter)
    if lying.shield:
        if fighter.kit.shield:
            return
        put_in(fight, key, "shield", lying.item)
        fight.change_kit(key, guige_broken=lying.guige_broken)
    elif hand == "main" or (hand == "off" and lying.item == fighter.sheet.off_hand):
        put_in(fight, key, hand, lying.item)
    else:
        fight.change_kit(key, carried=(*fighter.kit.carried, lying.item))
    fight.ground = without(fight.ground, lying)
    fight.tell("INJ-4", "picks_up", who=key, item=lying.item)


def find_shots(fight: Fight, fighter: Fighter) -> None:
    kit = fighter.kit
    found = max(0, int((kit.shots - kit.shots_lost) * fight.rulings.recovery.shots_found))
    fight.change_kit(fighter.id, shots=kit.shots - found, shots_lost=kit.shots - found)
    if found:
        fight.tell("INJ-4", "finds_shots", who=fighter.id, count=found)

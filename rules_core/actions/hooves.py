"""MNT-9: a horse's own attacks."""

from typing import ClassVar

from rules_core.actions.action import Group
from rules_core.actions.assault import Assault
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.melee import natural
from rules_core.chapters.mounted import earned_gait
from rules_core.effects.blows import land
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line
from rules_core.plans import Blow
from rules_core.state.fighter import GAITS


class Hooves(Assault[Blow], frozen=True):
    group: ClassVar[Group] = "mounted"
    for_horses = True

    def check(self, fight: Fight, found: Exchange) -> None:
        if not found.attacker.sheet.horse:
            raise refusal("MNT-9", "only_for_a_horse", who=self.by)
        self.require_blow(fight, found, natural(fight.rules.natural["kick"]))
        self.require_effort(fight, found)

    def apply(self, fight: Fight, found: Exchange, plan: Blow) -> None:
        land(fight, plan)


class Kick(Hooves, frozen=True):
    """Kick, as a horse does, in any direction."""

    rank = 70

    def plan(self, fight: Fight, found: Exchange) -> Blow:
        return self.blow(fight, found, natural(fight.rules.natural["kick"]))


class Trample(Hooves, frozen=True):
    """Over someone who is down, or at a trot or more over anyone on foot."""

    def check(self, fight: Fight, found: Exchange) -> None:
        super().check(fight, found)
        foe, fast = found.target, GAITS.index(earned_gait(fight, found.attacker)) >= GAITS.index("trot")
        fight.require(not (foe.mount or foe.sheet.horse), "MNT-9", "too_tall_to_trample", foe=foe.id)
        fight.require(fast or not foe.on_feet, "MNT-9", "too_slow_to_trample", who=self.by)

    def plan(self, fight: Fight, found: Exchange) -> Blow:
        charge = Line("MNT-9", "momentum", fight.rulings.mounted.charge.get(earned_gait(fight, found.attacker), 0))
        return self.blow(fight, found, natural(fight.rules.natural["trample"]), charge)

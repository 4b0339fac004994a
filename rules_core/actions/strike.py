"""GRP-1: blows at close range, to hurt or to drive back."""

from typing import ClassVar, cast

from msgspec.structs import replace

from rules_core.actions.action import Group, Options, require_close
from rules_core.actions.assault import Assault
from rules_core.chances.blows import aim, any_of
from rules_core.chances.harm import LETTERS
from rules_core.chances.plans import Odds, attack_odds
from rules_core.chapters.attack import Wield
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.grappling import bulk_lines
from rules_core.chapters.hands import held_in, in_play
from rules_core.chapters.melee import wield
from rules_core.chapters.rounds import attack_left
from rules_core.chapters.sizes import require_not_too_big
from rules_core.effects.blows import land
from rules_core.effects.movement import relocate, step
from rules_core.effects.ties import break_away, separate
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line
from rules_core.plans import Blow, Plan
from rules_core.state.fighter import Fighter, Hand


def after_missed_grab(actor: Fighter) -> bool:
    """GRP-4: one strike is left to it, with whatever activity remains."""
    return actor.turn.missed_grab is not None and not attack_left(actor)


class Buffet(Assault[Blow], frozen=True):
    """What a strike and a shove share."""

    group: ClassVar[Group] = "grapple"
    can_be_free = True

    def held(self, fight: Fight, found: Exchange) -> Wield:
        raise NotImplementedError

    def takes_the_attack(self, fight: Fight, actor: Fighter) -> bool:
        return super().takes_the_attack(fight, actor) and not after_missed_grab(actor)

    def check(self, fight: Fight, found: Exchange) -> None:
        require_close(fight, found, "GRP-1")
        self.require_blow(fight, found, self.held(fight, found))
        self.require_effort(fight, found)

    def cost(self, fight: Fight, found: Exchange) -> int:
        cost = super().cost(fight, found)
        return min(cost, found.attacker.activity) if after_missed_grab(found.attacker) else cost

    def haste(self, fight: Fight, found: Exchange) -> Line:
        return Line("GRP-4", "missed_grab", -50) if after_missed_grab(found.attacker) else super().haste(fight, found)

    def plan(self, fight: Fight, found: Exchange) -> Blow:
        return self.blow(fight, found, self.held(fight, found))

    def engage(self, fight: Fight, found: Exchange, plan: Blow) -> None:
        if after_missed_grab(found.attacker) and not self.granted(found.attacker):
            fight.change_turn(self.by, missed_grab=None)
        super().engage(fight, found, plan)


def striking_hands(fight: Fight, actor: Fighter) -> list[Hand]:
    """The default first: a short weapon in the weapon hand, else the bare fist."""
    hands: tuple[Hand, ...] = ("main", "bare", "off", "shield")
    usable = [hand for hand in hands if hand == "bare" or in_play(actor, hand)]
    return [hand for hand in usable if (weapon := held_in(fight, actor, hand)) and weapon.short]


class Strike(Buffet, frozen=True):
    hand: Hand | None = None
    subdue: bool = False

    rank = 60
    ordinary = True

    def held(self, fight: Fight, found: Exchange) -> Wield:
        hand = self.hand or striking_hands(fight, found.attacker)[0]
        weapon = held_in(fight, found.attacker, hand)
        if weapon is None or not weapon.short:
            raise refusal("GRP-1", "no_short_weapon", who=self.by)
        held = wield(fight, found, weapon, hand, "strike")
        return replace(held, imposed="subdual") if self.subdue else held

    def apply(self, fight: Fight, found: Exchange, plan: Blow) -> None:
        land(fight, plan)

    def options(self, fight: Fight) -> Options:
        return {**super().options(fight), "hand": tuple(striking_hands(fight, fight[self.by])), "subdue": (False, True)}


class Shove(Buffet, frozen=True):
    def held(self, fight: Fight, found: Exchange) -> Wield:
        return replace(wield(fight, found, fight.rules.natural["hands"], "bare", "strike"), imposed="unbalance")

    def check(self, fight: Fight, found: Exchange) -> None:
        require_not_too_big(fight, found.target, found.attacker)
        super().check(fight, found)

    def plan(self, fight: Fight, found: Exchange) -> Blow:
        return super().plan(fight, found).plus(*bulk_lines(fight, found))

    def apply(self, fight: Fight, found: Exchange, plan: Blow) -> None:
        if not land(fight, plan).severity or plan.target not in fight[self.by].close:
            return
        foe, metres = fight[plan.target], fight.rulings.close_range.shove
        if foe.mount or foe.sheet.horse:
            separate(fight, self.by, foe.id)
        else:
            break_away(fight, foe.id)
            away = found.attacker.place.bearing(foe.place.point)
            relocate(fight, foe.id, foe.place.at(step(fight, foe.place, away, metres)))
        fight.tell("GRP-1", "driven_back", who=foe.id, foe=self.by)

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the blow's odds. It succeeds with any critical (GRP-1)."""
        blow = cast(Blow, plans[0])
        blows = [aim(fight, blow)(0)]
        struck = attack_odds(fight, blows, blow.target)
        return Odds({"success": any_of(blows, frozenset(LETTERS)), **struck.outcomes}, struck.hits)

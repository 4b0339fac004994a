"""The tactics, as they play a simulated fighter. What a GM would see to at the table is done for them here."""

import math

from msgspec.structs import replace

from bridge.simulator.bout import Bout
from bridge.tactics import MOST_INTENTIONS, Intention, Orders, declare, intend, take_offer
from rules_core import Action, Fighter
from rules_core.actions.posture import Face
from rules_core.actions.stance import TakeStance
from rules_core.chapters.awareness import hidden_from, perceives
from rules_core.chapters.parry import guard_bonus, guard_of
from rules_core.chapters.position import arc_of, threatens


class TacticalMind:
    """One fighter, for one fight. A parry that it came with is its order, and a guard's post is where it began."""

    def __init__(self, bout: Bout, key: str, orders: Orders) -> None:
        me = bout[key]
        if orders.parry_share is None and me.stance.parry and (guard := guard_of(bout.view, me)):
            share = math.ceil(100 * me.stance.parry / max(1, guard_bonus(me, guard)))
            orders = replace(orders, parry_share=min(100, share))
        if orders.tactic == "guard" and not orders.post:
            orders = replace(orders, post=me.place.point)
        self.bout, self.key = bout, key
        self.given = self.orders = orders

    def declare(self) -> None:
        self.hear_the_fight()
        self.follow(declare(self.bout.view, self.key, self.orders))

    def act(self) -> None:
        for _ in range(MOST_INTENTIONS):
            if not self.follow(intend(self.bout.view, self.key, self.orders)):
                return

    def answer(self, offer: Action) -> Action | None:
        return take_offer(self.bout.view, offer, self.orders)

    def follow(self, intention: Intention | None) -> bool:
        """Do its actions, up to any that is refused. Return whether the first was done."""
        if intention is None:
            return False
        for number, action in enumerate(intention.actions):
            if not self.bout.do(action):
                return number > 0
        return True

    def hear_the_fight(self) -> None:
        """Turn one who perceives no foe to the nearest that is not hiding, and send it there unless it is to stay."""
        view, me, self.orders = self.bout.view, self.bout[self.key], self.given
        foes: list[Fighter] = []
        for other in view.fighters.values():
            if threatens(other, me):
                if perceives(view, me, other):
                    return
                foes += () if hidden_from(other, me) else (other,)
        if foes := self.given.marks_among(me, foes):
            place = min(foes, key=lambda foe: me.place.distance(foe.place)).place
            if arc_of(view, me, place.point) != "front" and not (me.stunned or me.gripped_by):
                self.bout.do(Face(by=self.key, facing=me.place.bearing(place.point)))
            if me.stance.foe and not any(perceives(self.bout.view, self.bout[self.key], foe) for foe in foes):
                self.bout.do(TakeStance(by=self.key, parry=0))  # or it would turn away again, to look round
            if self.given.tactic != "hold" and not self.given.post:
                self.orders = replace(self.given, post=place.point)

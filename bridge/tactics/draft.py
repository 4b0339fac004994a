"""An intention in the making."""

import math
from collections.abc import Callable

from bridge.tactics.intention import Intention
from bridge.tactics.knowledge import picture
from bridge.tactics.orders import Orders, usual_tactic
from rules_core import Action, Fighter
from rules_core.actions.action import Ready
from rules_core.chapters.position import engaged, threatens
from rules_core.fight import Fight
from rules_core.messages import Args, Interrupted

MELEE_WITHIN = 5.5  # metres: it looks no farther from a foe for those who fight it


class TurnDraft:
    """The actions that a fighter has settled on so far, and its `picture` of the fight as they will leave it.

    `foes` are all that it perceives, the nearest first; `me` is the fighter itself, kept up to date.
    """

    def __init__(self, view: Fight, key: str, orders: Orders) -> None:
        self.key, self.orders = key, orders
        self.picture = picture(view, view[key])
        self.me = me = self.picture[key]
        self.tactic = orders.tactic or usual_tactic(me, view.rules)
        self.foes = [each for each in self.picture.fighters.values() if threatens(each, me)]
        if len(self.foes) > 1:
            self.foes.sort(key=lambda foe: me.place.distance(foe.place))
        self.actions: list[Action] = []
        self._reason: tuple[str, Args] = ("", {})
        self._settled = False
        self._friends_on: dict[str, list[Fighter]] = {}

    def friends(self) -> list[Fighter]:
        """Return the others of its side who are still fighting."""
        me = self.me
        return [
            each
            for each in self.picture.fighters.values()
            if each.side == me.side and each.id != me.id and not (each.sheet.mere_mount or each.out)
        ]

    def friends_on(self, foe: Fighter) -> list[Fighter]:
        """Return its friends who are in melee with this foe. Nothing that it drafts changes them."""
        if foe.id not in self._friends_on:
            picture, side, centre = self.picture, self.me.side, foe.place.point
            self._friends_on[foe.id] = [
                each
                for each in picture.near(foe.place, MELEE_WITHIN)
                if each.side == side and math.dist(centre, each.place.point) <= MELEE_WITHIN and each.id != self.key
                if threatens(each, foe) and engaged(picture, each, foe)
            ]
        return self._friends_on[foe.id]

    def foes_at_hand(self) -> list[Fighter]:
        """Return the foes who reach it, or whom it reaches."""
        return [foe for foe in self.foes if engaged(self.picture, self.me, foe)]

    def prepared(self, action: Action) -> Ready | None:
        """Return an action's cost and plans, or None if the rules refuse it."""
        try:
            return action.prepare(self.picture)
        except Interrupted:
            return None

    def begin_with(self, action: Action) -> bool:
        """Add an action that leaves nothing to chance, if it is allowed, and go on from where it leads."""
        if ready := self.prepared(action):
            ready.go()
            self.actions.append(action)
            self.me, self.foes = self.picture[self.key], [self.picture[foe.id] for foe in self.foes]
        return ready is not None

    def end_with(self, action: Action) -> bool:
        """Add an action, if it is allowed. What follows it must wait for its dice."""
        if allowed := action.is_allowed(self.picture):
            self.actions.append(action)
        return allowed

    def attempt(self, step: Callable[[], bool]) -> bool:
        """Try a step of several actions, and forget them all if it comes to nothing."""
        picture = self.picture
        fighters, ground = dict(picture.fighters), picture.ground
        before = self.me, self.foes, self.actions[:], self._reason, self._settled
        if step():
            return True
        for key in list(picture.touched):
            picture.put(fighters[key])
        picture.ground = ground
        self.me, self.foes, self.actions, self._reason, self._settled = before
        return False

    def because(self, reason: str, foe: Fighter | None = None, **args: str | int) -> bool:
        """Give the reason for a choice just made. The first one stands. Returns true, so as to end a condition."""
        if not self._settled:
            self.merely(reason, foe, **args)
            self._settled = True
        return True

    def merely(self, reason: str, foe: Fighter | None = None, **args: str | int) -> bool:
        """Give a reason that any later one replaces."""
        if not self._settled:
            self._reason = reason, {**args, "foe": foe.id} if foe else {**args}
        return True

    def intention(self) -> Intention | None:
        reason, args = self._reason
        target = str(args["foe"]) if "foe" in args else None
        return Intention(self.key, tuple(self.actions), reason, args, target) if self.actions else None

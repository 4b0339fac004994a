"""AWR-4: creeping up on someone."""

from rules_core.actions.action import Aimed
from rules_core.chances.plans import Odds, reaches_total
from rules_core.chapters.awareness import RADIUS, lookout
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.position import engaged
from rules_core.chapters.rolls import opposed
from rules_core.chapters.watching import in_plain_view
from rules_core.effects.noticing import find_out, see_plainly
from rules_core.effects.rolling import roll
from rules_core.effects.turns import mark
from rules_core.fight import Fight
from rules_core.plans import ManoeuvreRoll, Plan


class Sneak(Aimed[ManoeuvreRoll], frozen=True):
    def check(self, fight: Fight, found: Exchange) -> None:
        sneaker = found.attacker
        fight.require(not sneaker.in_grip, "AWR-4", "in_a_grip", who=self.by)
        watched = fight.round and found.aware and found.arc == "front" and engaged(fight, sneaker, found.target)
        fight.require(not watched, "AWR-4", "face_to_face", foe=found.target.id)
        fight.require(f"sneak:{found.target.id}" not in sneaker.turn.done, "AWR-4", "once_a_round", who=self.by)

    def plan(self, fight: Fight, found: Exchange) -> ManoeuvreRoll:
        return lookout(fight, found.target, found.attacker).plus(*opposed([self.gm_line]))

    def apply(self, fight: Fight, found: Exchange, plan: ManoeuvreRoll) -> None:
        sentry, sneaker = found.target.id, found.attacker
        if self.timed(fight):
            mark(fight, self.by, f"sneak:{sentry}")
        fight.tell("AWR-4", "sneaks", who=self.by, foe=sentry)
        noticed = roll(fight, plan) >= fight.rulings.awareness.notices
        if in_plain_view(fight, found.target, sneaker):
            see_plainly(fight, self.by, sentry)
        elif noticed:
            find_out(fight, self.by, sentry)
            fight.tell("AWR-4", "noticed", secret=True, who=self.by, foe=sentry)
        else:
            afar = sneaker.hid_from_afar | {sentry} if found.distance > RADIUS else sneaker.hid_from_afar - {sentry}
            fight.change(self.by, hidden_from=sneaker.hidden_from | {sentry}, hid_from_afar=afar)
            fight.tell("AWR-4", "unnoticed", secret=True, who=self.by, foe=sentry)

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the chance that the sentry does not notice."""
        if in_plain_view(fight, fight[plans[0].by], fight[self.by]):
            return Odds({"success": 0.0})
        return Odds({"success": 1 - reaches_total(plans[0], fight.rulings.awareness.notices)})

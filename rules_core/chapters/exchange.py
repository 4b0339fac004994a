"""How two fighters stand to each other when one of them strikes, and what that is worth (POS-2, POS-3)."""

from msgspec import Struct
from msgspec.structs import replace

from rules_core.book.gear import Weapon
from rules_core.chapters.awareness import arc_towards, hidden_from, perceives
from rules_core.chapters.position import Arc
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.state.fighter import Fighter, FreeAttack


class Exchange(Struct, frozen=True):
    """An attacker and its target. `arc` is where it stands for the target; `aware`, whether that perceives it."""

    attacker: Fighter
    target: Fighter
    arc: Arc
    aware: bool
    close: bool

    @property
    def distance(self) -> float:
        return self.attacker.place.distance(self.target.place)

    @property
    def from_hiding(self) -> bool:
        return not self.aware and hidden_from(self.attacker, self.target)

    @property
    def on_the_ground(self) -> bool:
        return self.attacker.prone and self.target.prone

    def allows(self, weapon: Weapon) -> bool:
        """GRP-10: on the ground, only what is short serves."""
        return weapon.short or not self.on_the_ground


def exchange(fight: Fight, attacker: Fighter, target: Fighter) -> Exchange:
    found = fight.last_exchange
    if fight.touched or not isinstance(found, Exchange) or found.attacker is not attacker or found.target is not target:
        arc, aware = arc_towards(fight, target, attacker), perceives(fight, target, attacker)
        found = fight.last_exchange = Exchange(attacker, target, arc, aware, target.id in attacker.close)
    return found


def parting_exchange(fight: Fight, attacker: Fighter, target: Fighter, granted: FreeAttack) -> Exchange:
    """POS-6: the blow falls where the target was as it left."""
    caught = replace(target, place=granted.place, watching=target.watching | {attacker.id})
    found = replace(exchange(fight, attacker, caught), close=granted.close)
    return replace(found, arc="rear") if granted.from_rear else found


def arc_line(found: Exchange) -> Line:
    """POS-2."""
    return Line("POS-2", "rear", 50) if found.arc == "rear" else Line("POS-2", "flank", 15 * (found.arc == "flank"))


def target_state_line(fight: Fight, found: Exchange, missile: bool = False) -> Line:
    """POS-3: the highest that applies."""
    target, position = found.target, fight.rulings.position
    if target.helpless or "motionless" in target.conditions:
        return Line("POS-3", "target_motionless", 100)
    lying_low = target.prone and missile and found.distance > position.far
    if target.prone and not lying_low and not found.on_the_ground:  # GRP-10
        return Line("POS-3", "target_prone", 50)
    if "downed" in target.conditions:
        return Line("POS-3", "target_downed", 30)
    if target.stunned:
        return Line("POS-3", "target_stunned", 20)
    return Line("POS-3", "target_lying_low", position.prone_far if lying_low else 0)


def posture_line(fight: Fight, attacker: Fighter, weapon: Weapon | None = None) -> Line:
    hampered = attacker.prone and not (weapon and weapon.family == "crossbows")  # MIS-9
    return Line("POS-3", "prone", fight.rulings.position.prone_attacker if hampered else 0)

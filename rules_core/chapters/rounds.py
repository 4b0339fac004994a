"""RND: initiative and activity."""

from rules_core.chapters.named_effects import effect_lines
from rules_core.chapters.ranges import longer_weapon_initiative
from rules_core.chapters.rolls import ledger
from rules_core.chapters.shields import shield_initiative
from rules_core.chapters.skills import ranks
from rules_core.chapters.two_weapons import pair_ranks
from rules_core.fight import Fight
from rules_core.ledger import Line, Lines
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.state.value import Value


class Effort(Value, frozen=True):
    """RND-3: the activity that an attack may take."""

    least: int
    most: int

    def usual(self, fighter: Fighter) -> int:
        return max(self.least, min(self.most, fighter.activity))

    def line(self, activity: int) -> Line:
        return Line("RND-3", "hurried", min(0, activity - self.most))


MELEE = Effort(60, 100)
SHOT = Effort(30, 60)


def initiative_lines(fight: Fight, fighter: Fighter) -> Lines:
    """RND-1."""
    weapon = fight.weapon(fighter)
    return ledger(
        [
            Line("RND-1", "quickness", fighter.sheet.quickness, fighter.id),
            Line("RND-1", "reaction", ranks(fighter, "awareness") // 10, fighter.id),
            Line("RND-1", "weapon_speed", weapon.initiative if weapon else 0),
            *shield_initiative(fight, fighter),
            *effect_lines(fighter, "initiative"),
            longer_weapon_initiative(fight, fighter),
            Line("TWO-2", "pair_initiative", min(2, pair_ranks(fight, fighter, "initiative") // 10), fighter.id),
        ]
    )


def is_fighting(encounter: Encounter, fighter: Fighter) -> bool:
    """RND-7: rounds are being counted, or an ambush has reached this fighter."""
    return encounter.round > 0 or fighter.turn.committed


def attack_left(fighter: Fighter) -> bool:
    """RND-3; adrenal speed gives a second (ATK-7)."""
    return fighter.turn.attacks < (2 if "hasted" in fighter.conditions else 1)


def require_attack_left(fight: Fight, fighter: Fighter) -> None:
    turn, left = fighter.turn, attack_left(fighter)
    fight.require(left or not turn.missed_grab, "GRP-4", "only_a_strike", who=fighter.id)
    fight.require(left, "RND-3", "already_attacked", who=fighter.id)

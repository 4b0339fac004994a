"""AWR-3: a round spent getting free."""

from typing import ClassVar

from rules_core.actions.action import Group, Solo
from rules_core.chapters.awareness import disengaging_difficulty
from rules_core.chapters.position import engaged_foes
from rules_core.chapters.rolls import moving_manoeuvre
from rules_core.effects.harm import suffer
from rules_core.effects.rolling import attempt
from rules_core.effects.ties import let_go
from rules_core.fight import Fight
from rules_core.plans import ManoeuvreRoll
from rules_core.state.fighter import Fighter


class Disengage(Solo[ManoeuvreRoll], frozen=True):
    group: ClassVar[Group] = "range"
    once = "disengage"
    once_by = "AWR-3"
    defensive = True

    def check(self, fight: Fight, actor: Fighter) -> None:
        fight.require(not actor.gripped_by, "AWR-3", "in_a_grip", who=self.by)
        fight.require(not actor.turn.offensive, "AWR-3", "has_attacked", who=self.by)
        fight.require(engaged_foes(fight, actor), "AWR-3", "not_engaged", who=self.by)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return max(fight.rulings.activity.disengage, actor.activity)

    def plan(self, fight: Fight, actor: Fighter) -> ManoeuvreRoll:
        difficulty = disengaging_difficulty(fight, actor)
        return moving_manoeuvre(fight, actor, "disengage", "awareness", difficulty, secret=True).plus(self.gm_line)

    def apply(self, fight: Fight, actor: Fighter, plan: ManoeuvreRoll) -> None:
        let_go(fight, self.by)
        fight.tell("AWR-3", "disengages", who=self.by)
        feat = attempt(fight, plan)
        fight.change_turn(self.by, disengaging=feat.percent)
        fight.tell("AWR-3", "disengaging_db", secret=True, who=self.by, percent=feat.percent)
        suffer(fight, self.by, feat)

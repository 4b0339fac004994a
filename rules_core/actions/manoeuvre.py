"""DIE-3 and DIE-4: anything else that a skill can try."""

from rules_core.actions.action import Options, Solo
from rules_core.book.rulings import Difficulty
from rules_core.chapters.climbing import CLIMBING, drop_under, fall_from_height, over_the_wall
from rules_core.chapters.rolls import moving_manoeuvre, static_manoeuvre
from rules_core.effects.harm import suffer
from rules_core.effects.heights import plummet
from rules_core.effects.movement import relocate, team
from rules_core.effects.rolling import attempt, roll
from rules_core.effects.turns import mark
from rules_core.fight import Fight
from rules_core.plans import DIFFICULTIES, ManoeuvreRoll
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.state.value import Count, Label


class Manoeuvre(Solo[ManoeuvreRoll], frozen=True):
    """Try something with a skill. Static unless `moving`. It takes the activity that it is given.

    At a height, `climbing` may end in a fall (EFF-3), or carry the climber over a wall (POS-8).
    """

    skill: Label = "perception"
    difficulty: Difficulty = "medium"
    moving: bool = False
    activity: Count = 0

    for_horses = True
    vies_with_parry = True
    takes_any_skill = True

    def needs_consent(self, encounter: Encounter) -> bool:
        """How hard a feat is, and whether it can be tried again, are for the GM to say."""
        actor = encounter.fighters[self.by]
        return self.difficulty != "medium" or self.deed(actor) in actor.turn.done

    def deed(self, actor: Fighter) -> str:
        """Return its name among what was done this round. Any word is a skill, so those not learnt share one."""
        return f"manoeuvre:{self.skill if self.skill in (*actor.sheet.skills, 'perception') else ''}"

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return self.activity

    def plan(self, fight: Fight, actor: Fighter) -> ManoeuvreRoll:
        kind = moving_manoeuvre if self.moving else static_manoeuvre
        return kind(fight, actor, "manoeuvre", self.skill, self.difficulty).plus(self.gm_line)

    def apply(self, fight: Fight, actor: Fighter, plan: ManoeuvreRoll) -> None:
        mark(fight, self.by, self.deed(actor))
        if not self.moving:
            result = plan.result(roll(fight, plan))
            fight.tell("DIE-3", "manoeuvre_result", who=self.by, result=result)
            succeeds, falls = result in ("success", "absolute_success"), result == "spectacular_failure"
        else:
            feat = attempt(fight, plan)
            if feat.percent or not feat.harm:
                fight.tell("DIE-4", "achieves", who=self.by, percent=feat.percent)
            suffer(fight, self.by, feat)
            succeeds, falls = feat.percent >= 100, bool(feat.harm and feat.harm.falls)
        if self.skill != CLIMBING:
            return
        if falls and (metres := drop_under(fight, actor)):
            plummet(fight, metres, tuple(fall_from_height(fight, each, metres) for each in team(fight, actor)))
        elif succeeds and (place := over_the_wall(fight, actor)):
            relocate(fight, self.by, place)
            fight.tell("POS-8", "climbs_over", who=self.by)

    def options(self, fight: Fight) -> Options:
        actor = fight[self.by]
        return {
            "skill": tuple(dict.fromkeys(("perception", *actor.sheet.skills, *fight.rules.skills, CLIMBING))),
            "difficulty": tuple(dict.fromkeys(("medium", *DIFFICULTIES))),
            "moving": (False, True),
            "activity": range(actor.activity + 1),
        }

"""RND-6: surrender and flight."""

from rules_core.actions.action import Solo
from rules_core.effects.gear import let_fall
from rules_core.effects.movement import team
from rules_core.effects.ties import break_away
from rules_core.effects.turns import grant, menaces, set_condition
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter, FreeAttack


class Surrender(Solo[None], frozen=True):
    """Give up the fight. It throws down its weapons."""

    while_immobilised = True
    needs_confirming = True

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        let_fall(fight, self.by, "main")
        let_fall(fight, self.by, "off")
        fight.change_stance(self.by, parry=0, split={}, skill=None, formation="none")
        set_condition(fight, self.by, "surrendered")
        fight.tell("RND-6", "surrenders", who=self.by)


class Flee(Solo[None], frozen=True):
    """Run away. It leaves the fight with its mount: at the price of POS-6, unless it has disengaged."""

    for_horses = True
    needs_confirming = True

    def check(self, fight: Fight, actor: Fighter) -> None:
        for runner in team(fight, actor):
            fight.require(not runner.gripped_by, "GRP-7", "in_a_grip", who=runner.id)
        fight.require(actor.on_feet, "POS-3", "not_standing", who=self.by)

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        runners = team(fight, actor)
        runner = runners[-1]
        for foe in () if runner.turn.disengaged else menaces(fight, runner):
            caught = FreeAttack("POS-6", runner.id, place=runner.place, close=foe.id in runner.close, from_rear=True)
            grant(fight, foe.id, caught)
        for each in runners:
            break_away(fight, each.id)
            set_condition(fight, each.id, "fled")
        fight.tell("RND-6", "flees", who=runner.id)

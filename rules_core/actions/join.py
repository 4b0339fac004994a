"""A fighter comes on the scene."""

from rules_core.actions.ruling import Ruling
from rules_core.effects.clock import begin_turns
from rules_core.fight import Fight, refusal
from rules_core.state.body import MEMORIES, TIES, without
from rules_core.state.entering import entering
from rules_core.state.fighter import Fighter


class Join(Ruling, frozen=True):
    """Bring a fighter into the encounter.

    It comes on foot and free of any grip. In the middle of a round, it rolls as the others did.
    """

    fighter: Fighter | None = None

    from_scene = True
    newcomer_field = "fighter"
    rolls_initiative = True

    def newcomer(self) -> Fighter:
        if (given := self.fighter) is None or not given.id:
            raise refusal("RND-7", "nobody_named")
        return entering(without(given, *TIES, *MEMORIES))

    def check(self, fight: Fight) -> None:
        fighter = self.newcomer()
        if fighter.id in fight.fighters:
            raise refusal("RND-7", "already_here", who=fighter.id)

    def apply(self, fight: Fight) -> None:
        fighter = self.newcomer()
        fight.put(fighter.tied_only_to(fight.fighters))
        if fight.round:
            fight.tell("RND-1", "joins", who=fighter.id)
            begin_turns(fight, [fighter])

"""The clock: a new round, and the end of the fight."""

from typing import Literal, Self

from msgspec.structs import replace

from rules_core.actions.give_way import try_morale
from rules_core.actions.ruling import Ruling
from rules_core.chapters.named_effects import conditions_held, with_wounds
from rules_core.chapters.position import widest_reach
from rules_core.effects.clock import begin_turns, end_turn, gets_free, wiped
from rules_core.effects.noticing import wake_sleepers
from rules_core.effects.settling import settle
from rules_core.effects.ties import keep_in_sight, separate
from rules_core.effects.tiring import tire
from rules_core.effects.travel import slow_down
from rules_core.fight import Fight
from rules_core.state.fighter import Fighter, Stance, Turn

PASSING = frozenset({"frenzied", "hasted", "fled"})


class Round(Ruling, frozen=True):
    """Ends the round in progress, if there is one, and starts the next. It imposes or offers what `morale` leads to."""

    morale: Literal["imposed", "offered"] = "imposed"

    starts_round = True
    rolls_initiative = True

    def before_a_gm(self) -> Self:
        return replace(self, morale="offered")

    def apply(self, fight: Fight) -> None:
        keys, fight.widest_reach = list(fight.fighters), widest_reach(fight)
        for key in keys:
            keep_in_sight(fight, key)
        tire(fight)
        if fight.round:
            for key in keys:
                end_turn(fight, key)
            settle(fight)
            for key in keys:
                slow_down(fight, key)
        wake_sleepers(fight)
        free = [gets_free(fight, key) for key in keys]
        fight.round += 1
        for key, disengaged in zip(keys, free, strict=True):
            fight.put(wiped(fight, fight[key], disengaged))
        begin_turns(fight, list(fight.fighters.values()))
        if fight.rulings.optional.morale:
            try_morale(fight, imposed=self.morale == "imposed")


class EndFight(Ruling, frozen=True):
    """Stuns, stances and openings pass; wounds, grips and spent ammunition stay."""

    ends_fight = True

    def apply(self, fight: Fight) -> None:
        tire(fight)
        wake_sleepers(fight)
        fight.round = 0
        for key in list(fight.fighters):
            for foe in sorted(fight[key].close):
                if not (fight[key].grips(fight[foe]) or fight[foe].grips(fight[key])):
                    separate(fight, key, foe)
            fight.put(after_the_fight(fight[key]))
        fight.tell("GM-1", "fight_ends")


def after_the_fight(fighter: Fighter) -> Fighter:
    """Return the fighter without all that passes when a fight ends."""
    lasting = (each for each in fighter.wounds.effects if not each.rounds or each.is_fatal or each.kind == "senseless")
    fighter = with_wounds(fighter, replace(fighter.wounds, effects=tuple(replace(e, fresh=False) for e in lasting)))
    return replace(
        fighter,
        conditions=fighter.conditions - (PASSING - conditions_held(fighter.wounds)),
        stance=Stance(expertise=fighter.stance.expertise, pair_bonus=fighter.stance.pair_bonus),
        turn=Turn(),
        clean_parries={},
        attacked_by={},
        watching=frozenset(),
        fears_faced=frozenset(),
        earlier_loss=fighter.defeated,
    )

"""GRP-13: tying a prisoner, round after round."""

from rules_core.chapters.prisoners import can_go_on_binding
from rules_core.effects.gear import let_fall
from rules_core.effects.ties import break_away
from rules_core.effects.turns import mark, set_condition
from rules_core.fight import Fight
from rules_core.state.fighter import Binding


def tie(fight: Fight, key: str, foe: str) -> None:
    """Do a round's work on a prisoner's bonds. Out of a fight, where no round passes, do it all."""
    begun = fight[key].turn.binding
    rounds = 1 + (begun.rounds if begun and begun.foe == foe else 0)
    left = fight.rulings.prisoners.bind_rounds - rounds
    if fight.round and left > 0:
        fight.change_turn(key, binding=Binding(foe, rounds))
        mark(fight, key, "bind")
        fight.tell("GRP-13", "is_binding", who=key, foe=foe, rounds=left)
        return
    fight.change_turn(key, binding=None)
    break_away(fight, foe)
    let_fall(fight, foe, "main")
    let_fall(fight, foe, "off")
    fight.change_stance(foe, parry=0, split={}, skill=None, formation="none")
    set_condition(fight, foe, "bound")
    fight.tell("GRP-13", "binds", who=key, foe=foe)


def go_on_binding(fight: Fight, key: str) -> None:
    """At the round's end: a binder who has done nothing else has kept at it, and any other has lost its work."""
    binder = fight[key]
    if not (binding := binder.turn.binding) or "bind" in binder.turn.done:
        return
    foe = fight.fighters.get(binding.foe)
    if foe and not binder.turn.spent and can_go_on_binding(fight, binder, foe):
        tie(fight, key, foe.id)
        return
    fight.change_turn(key, binding=None)
    if foe and "bound" not in foe.conditions:
        fight.tell("GRP-13", "stops_binding", who=key, foe=foe.id)

"""One fight, from the encounter as given to its end."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec import Struct

from bridge.simulator.bout import Bout, Tactics
from bridge.simulator.minds import TacticalMind
from bridge.tactics import Orders
from rules_core import Action, Encounter, Fighter, Rulebook
from rules_core.actions.adjust import Adjust
from rules_core.actions.round import Round

MOST_ROUNDS = 100
NEXT_ROUND = Round()

Opening = Sequence[tuple[Action, Mapping[str, Sequence[int]]]]


class Setup(Struct, frozen=True):
    """What the fights of one simulation share.

    `opening` is what every fight begins with: actions, each with those of its dice that are fixed.
    `tactics` names the sides that are not played by the usual ones.
    """

    rulebook: Rulebook
    encounter: Encounter
    orders: Mapping[str, Orders]
    opening: Opening
    seed: int
    tactics: Mapping[str, Tactics] = {}


class Ending(Struct, frozen=True):
    """A draw has no `winner`. The `dead` include the dying; the `down` are all who were put out of the fight."""

    winner: str | None
    rounds: int
    dead: tuple[str, ...]
    down: tuple[str, ...]
    ruled: bool


def fight_out(setup: Setup, number: int) -> Ending:
    """Play one fight to its end. Its dice depend on the seed and its number alone, whichever process fights it."""
    bout = Bout(setup.encounter, setup.rulebook, Random(f"{setup.seed}/{number}"))
    before = max(0, setup.encounter.round - 1)
    for action, dice in setup.opening:
        bout.settle(action, dice)
    for key, each in bout.encounter.fighters.items():
        if not each.sheet.mere_mount:
            bout.minds[key] = setup.tactics.get(each.side, TacticalMind)(bout, key, setup.orders.get(key, Orders()))
    if bout.encounter.round:
        play_round(bout)
    while len(sides := contenders(bout)) > 1 and bout.encounter.round - before < MOST_ROUNDS:
        bout.do(NEXT_ROUND)
        play_round(bout)
    wake(bout)
    everyone = bout.encounter.fighters.values()
    return Ending(
        sides.pop() if len(sides) == 1 else None,
        max(0, bout.encounter.round - before),
        tuple([each.id for each in everyone if doomed(each)]),
        tuple([each.id for each in everyone if each.out or doomed(each)]),
        bout.ruled,
    )


def contenders(bout: Bout) -> set[str]:
    """Return the sides still fighting. Those who slept through the noise (AWR-7) get up once nobody else is left."""
    if len(sides := bout.sides_standing()) > 1:
        return sides
    wake(bout)
    return bout.sides_standing()


def wake(bout: Bout) -> None:
    """Wake everybody, since the rules count a sleeper as out."""
    for key in [key for key, each in bout.encounter.fighters.items() if "asleep" in each.conditions]:
        bout.do(Adjust(by=key, remove=("asleep",)))


def play_round(bout: Bout) -> None:
    """Play one round.

    All declare, then all act, by initiative. Chance settles a tie, so that no side gains by being listed first.
    """
    order = [key for key in bout.minds if not bout[key].out]
    order.sort(key=lambda key: -(bout[key].turn.initiative or 0) + bout.luck.random())
    for key in order:
        bout.minds[key].declare()
    for key in order:
        bout.minds[key].act()


def doomed(fighter: Fighter) -> bool:
    wounds = fighter.wounds
    return wounds.dead or bool(wounds.rounds_of("mortal_wound") or wounds.rounds_of("fading"))

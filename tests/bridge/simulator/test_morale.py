"""Simulated fighters do what their morale leaves them."""

from random import Random

from bridge.simulator.bout import Bout
from bridge.simulator.minds import TacticalMind
from bridge.tactics import Orders
from rules_core import read_action
from tests.rules_core.fray import SWORD, Fray


def next_round(die, **odo):
    """Odo, of the rank and file, has lost half his hits. He needs 70."""
    fray = Fray(SWORD | {"long_blades": (10, 150)}, SWORD | {"notable": False} | odo)
    fray.do("adjust", "odo", hits=50)
    bout = Bout(fray.encounter, fray.book, Random(1))
    bout.minds = {key: TacticalMind(bout, key, Orders()) for key in fray.encounter.fighters}
    assert bout.do(read_action({"do": "round"}), {"odo.morale": [die]})
    return bout


def test_whoever_falls_back_does_not_come_on_again_in_that_round():
    bout = next_round(60, at=(0, -10))
    bout.minds["odo"].act()
    assert round(bout["odo"].place.y) == -19


def test_whoever_flees_from_a_melee_is_struck_as_he_goes():
    bout = next_round(10)
    assert bout.sides_standing() == {"saxons"}
    assert bout["odo"].hits < 50

"""RND-8 and GM-2: what cannot be taken back by a switch or by a new sheet."""

import pytest
from msgspec.structs import replace

from rules_core import Done, Encounter, Rulebook, SeededDice, resolve
from rules_core.actions.adjust import Adjust
from rules_core.actions.stance import TakeStance
from rules_core.state.fighter import Fighter, Kit, Turn
from rules_core.state.sheet import Sheet
from rules_core.state.wounds import Wounds

SHEET = Sheet(weapon="spatha", carried=("dagger",))
ODO = Fighter("odo", "franks", sheet=SHEET, kit=Kit.of(SHEET))


def outcome(fighter, action):
    return resolve(Encounter(fighters={"odo": fighter}, round=1), action, SeededDice(1), Rulebook.standard())


@pytest.mark.parametrize("turn", [Turn(committed=True), Turn(rushed="wulf")])
@pytest.mark.parametrize("switch", ["frenzied", "hasted"])
@pytest.mark.parametrize("on", [False, True])
def test_rnd_8_frenzy_and_speed_lock_with_the_stance(turn, switch, on):
    free = replace(ODO, conditions=frozenset([switch] * on))
    locked, change = replace(free, turn=turn), TakeStance("odo", **{switch: not on})
    assert isinstance(outcome(free, change), Done)
    assert outcome(locked, change).rule == "RND-8"
    assert isinstance(outcome(locked, TakeStance("odo", **{switch: on})), Done)
    assert isinstance(outcome(locked, replace(change, force=True)), Done)


@pytest.mark.parametrize(
    ("kit", "edit", "expected"),
    [
        (ODO.kit, {"weapon": "dane_axe"}, Kit("dane_axe", carried=("dagger",))),
        (ODO.kit, {"weapon": "dagger", "carried": ("spatha",)}, Kit("dagger", carried=("spatha",))),
        (Kit(carried=("dagger",)), {"carried": ()}, Kit()),
        (Kit(carried=("dagger",)), {"weapon": "dagger", "carried": ("spatha",)}, Kit(carried=("dagger",))),
        (Kit(carried=("dagger",)), {"weapon": "dane_axe"}, Kit(carried=("dagger", "dane_axe"))),
        (Kit("spatha"), {"off_hand": "dagger", "carried": ()}, Kit("spatha")),
        (Kit("spatha"), {"carried": ("dagger", "dagger")}, Kit("spatha", carried=("dagger",))),
        (Kit("dagger", carried=("spatha",)), {"weapon": "dane_axe"}, Kit("dagger", carried=("dane_axe",))),
    ],
)
def test_gm_2_a_new_sheet_brings_back_no_weapon(kit, edit, expected):
    done = outcome(replace(ODO, kit=kit), Adjust("odo", sheet=replace(SHEET, **edit)))
    assert done.encounter.fighters["odo"].kit == expected


def test_gm_2_a_new_sheet_neither_reloads_nor_heals_nor_mends_a_shield():
    shield = next(iter(Rulebook.standard().shields))
    sheet, kit = replace(SHEET, shield=shield), replace(ODO.kit, shots=3, loading={"spatha": 70})
    worn = replace(ODO, sheet=sheet, kit=kit, wounds=Wounds(30))
    after = outcome(worn, Adjust("odo", sheet=replace(sheet, carried=(), ammunition=9))).encounter.fighters["odo"]
    assert (after.kit, after.hits) == (replace(kit, carried=()), 70)

"""What keeps a fighter's state whole outside any action."""

import pytest
from msgspec.structs import replace

from rules_core import Encounter, Fighter
from rules_core.chapters.wounds import health_of
from rules_core.state.fighter import Grip, Kit, Stance
from rules_core.state.sheet import Sheet
from rules_core.state.wounds import Effect, Wounds

ODO = Fighter("odo", "franks", sheet=Sheet(hits=100, weapon="spear"))


@pytest.mark.parametrize(
    ("lost", "health"),
    [(0, "unhurt"), (25, "grazed"), (26, "hurt"), (51, "wounded"), (76, "grave"), (99, "grave"), (100, "down")],
)
def test_health_steps_down_with_each_quarter_of_the_hits(lost, health):
    assert health_of(replace(ODO, wounds=Wounds(lost))) == health


def test_stuns_add_up_but_the_soonest_death_counts():
    wounds = Wounds(effects=(Effect("stun", 2), Effect("stun", 1), Effect("mortal_wound", 5), Effect("fading", 4)))
    assert [wounds.rounds_left(each) for each in ("stunned", "dying", "prone")] == [3, 4, 0]


def test_renumbering_moves_what_fighters_remember():
    odo = replace(ODO, clean_parries={"wulf": 4}, attacked_by={"wulf": 3})
    after, changed = replace(Encounter.of([odo, Fighter("wulf", "saxons")]), round=3).renumbered(10)
    odo = after.fighters["odo"]
    assert (after.round, changed, odo.clean_parries, odo.attacked_by) == (10, ("odo",), {"wulf": 11}, {"wulf": 10})


def test_ties_to_the_absent_are_cut():
    tied = replace(ODO, mount="bay", grip=Grip("wulf"), close=frozenset({"wulf"}), stance=Stance(foe="wulf"))
    assert tied.tied_only_to({"bay"}) == replace(ODO, mount="bay")


def test_a_dropped_weapon_comes_back_only_with_a_sheet_that_lists_other_gear():
    assert ODO.carried_over("franks", ODO.sheet, Wounds(5), 2) == replace(ODO, wounds=Wounds(5), kit=Kit(shots=2))
    assert ODO.carried_over("franks", Sheet(weapon="dagger"), Wounds(), 0).kit == Kit("dagger")

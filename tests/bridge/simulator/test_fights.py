"""How a fight starts and ends, and what is counted."""

from collections import Counter

import pytest
from msgspec.structs import replace

from bridge.simulator import Forecast, simulate
from bridge.simulator.matchups import swordsmen
from rules_core import RandomDice, Rulebook, read_action, resolve
from rules_core.book.tables import AttackTable, Cell, Critical, CriticalTable, Tables

DUEL = """
fighters.a = { side = "a", weapon = "spatha", skills = { long_blades = [12, 80] } }
fighters.b = { side = "b", weapon = "spatha", skills = { long_blades = [12, 80] }, at = [0, 1.5], facing = 180 }
"""
KILL = '{ do = "attack", by = "a", target = "b", dice = { attack = 90, critical = 100 } }'


def test_a_fight_that_cannot_end_is_a_draw_after_100_rounds(forecast):
    found = forecast(DUEL.replace("weapon", 'conditions = ["stunned"], weapon'), fights=3)
    assert (found.wins, found.draws, found.rounds) == ({"a": 0, "b": 0}, 3, {100: 3})


def test_the_steps_open_every_fight_with_their_dice(forecast):
    found = forecast(f"{DUEL}steps = [{KILL}]", fights=10)
    assert (found.wins["a"], found.dead, found.median_rounds) == (10, {"b": 10}, 0)


@pytest.mark.parametrize(("verbs", "killed"), [(["undo"], False), (["undo", "redo"], True)])
def test_an_undone_step_is_left_out(forecast, verbs, killed):
    steps = ", ".join([KILL, *(f'{{ do = "{verb}" }}' for verb in verbs)])
    assert (forecast(f"{DUEL}steps = [{steps}]", fights=20).wins["b"] == 0) == killed


def test_a_camp_asleep_wakes_and_fights(forecast):
    camp = 'fighters.c = { side = "b", preset = "huscarl", at = [0, 9], conditions = ["asleep"] }'
    found = forecast(f"{DUEL.replace('[12, 80] } }', '[12, 80] }, hits = 1 }')}{camp}\nsteps = [{KILL}]", fights=10)
    assert found.dead["b"] == 10
    assert found.wins["b"] > found.wins["a"]


@pytest.mark.parametrize("named", "ab")
def test_a_shared_awareness_roll_takes_its_dice_under_any_name(forecast, done, named):
    steps = f'steps = [{{ do = "round", dice = {{ {named}.awareness = 42 }} }}]'
    forecast(DUEL.replace("weapon", "notable = false, weapon") + steps, fights=1)
    assert {tuple(roll.dice) for roll in done[0][1].rolls if "awareness" in roll.name} == {(42,)}


def test_the_dying_count_as_dead(forecast):
    found = forecast(f'{DUEL}steps = [{{ do = "adjust", by = "b", hits = -60 }}]', fights=2)
    assert found.dead == found.down == {"b": 2}


def test_a_fight_under_way_is_counted_from_its_present_round():
    book = Rulebook.standard()
    late = replace(resolve(swordsmen(), read_action({"do": "round"}), RandomDice(), book).encounter, round=150)
    found = simulate(book, late, fights=20)
    assert found.draws < 2
    assert 1 <= min(found.rounds) <= found.median_rounds < 20


def sword_table(cell):
    return {"broadsword": AttackTable("broadsword", ((cell,) * 151,) * 20)}


def slashes(entry):
    return {"slash": CriticalTable("slash", dict.fromkeys("ABCDE", (entry,)))}


@pytest.mark.parametrize(
    ("cell", "entry", "ends"),
    [
        (Cell(50, "C"), Critical(100, {"en": "Something dreadful."}, prose=True), True),
        (Cell(50, "C"), Critical(100, unreadable="?"), True),
        (Cell(50, "C"), Critical(100, piece="a visor", armoured=Critical(100)), True),
        (Cell(50, "C", "tiny"), Critical(100), True),
        (Cell(unreadable="1O"), Critical(100), False),
    ],
    ids=["prose", "unreadable band", "unknown armour", "missing table", "unreadable cell"],
)
def test_what_only_the_gm_can_read_is_counted_and_the_fight_goes_on(forecast, cell, entry, ends):
    book = Rulebook.build({"weapons": {"spatha": {"fumble": 0}}}, Tables(sword_table(cell), slashes(entry), {}, {}))
    found = forecast(DUEL, 3, book)
    assert found.ruled == 3
    assert (found.median_rounds < 10) == ends


def test_the_interval_is_wilsons():
    assert Forecast({}, fights=100).interval(50) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Forecast({}, fights=10).interval(0) == pytest.approx((0, 0.2775), abs=1e-4)


def test_the_histogram_keeps_every_fight_and_gathers_the_tail():
    found = Forecast({}, fights=100, rounds=Counter({1: 40, 2: 30, 3: 27, 9: 2, 100: 1}))
    assert found.histogram(4) == [(1, 1, 40), (2, 2, 30), (3, 3, 27), (4, 100, 3)]
    assert found.median_rounds == 2

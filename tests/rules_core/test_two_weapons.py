"""TWO: two weapons."""

import pytest

from tests.rules_core.fray import DAGGER, SWORD, Fray


def duellist(ranks=12, knives=None):
    skills = {"long_blades": (ranks, 90), "knives": (knives or ranks, 80), "long_blades_and_knives": (ranks, 70)}
    return {"weapon": "arming_sword", "off_hand": "dagger"} | skills


def blows(report):
    return [(roll.table, roll.total) for roll in report.done.rolls if roll.name == "attack"]


def test_two_1_two_attacks_at_the_pairs_bonus_for_one_cost_each_less_the_parry():
    report = Fray(duellist()).parry(15, "wulf", "odo").do("attack", hand="both", dice={"attack": [50, 60]})
    assert (blows(report), report["wulf"].activity) == ([("broadsword", 105), ("dagger", 115)], 0)
    assert [roll.shift for roll in report.done.rolls if roll.name == "critical"] == [6, 0]


def test_two_1_a_fumble_cancels_the_second_blow():
    assert Fray(duellist()).do("attack", hand="both", dice={"attack": 1}).rolls == ["attack", "fumble"]


def test_two_1_at_close_range_a_sword_leaves_the_pair():
    assert len(blows(Fray(duellist(), close=True).do("attack"))) == 1


def test_two_1_swapping_hands_costs_20():
    report = Fray(duellist() | {"weapon": "dagger", "off_hand": "arming_sword"}).do("attack", hand="both")
    assert blows(report) == [("dagger", 100), ("broadsword", 100)]


def test_two_1_without_the_pairs_skill_it_is_one_blow():
    fray = Fray(DAGGER | SWORD | {"off_hand": "dagger"})
    assert (blows(fray.trial("attack")), fray.refusal("attack", hand="both")) == ([("broadsword", 110)], "TWO-1")


def test_two_1_the_pairs_ranks_are_capped_by_the_lower_weapon_skill():
    assert Fray(SWORD, duellist(12, knives=7)).parry(30).do("attack").modifier == 60 - 37


@pytest.mark.parametrize(("ranks", "parry", "db"), [(12, 30, 42), (12, 8, 16), (40, 30, 55), (12, 0, 0)])
def test_two_2_defence(ranks, parry, db):
    assert Fray(SWORD, duellist(ranks)).parry(parry).do("attack").modifier == 60 - db


@pytest.mark.parametrize(
    ("choice", "ranks", "bonuses"),
    [
        ("defence", 29, (25, 0, 0)),
        ("disarm", 29, (0, 2, 0)),
        ("disarm", 70, (0, 5, 0)),
        ("initiative", 19, (0, 0, 1)),
        ("initiative", 70, (0, 0, 2)),
    ],
)
def test_two_2_one_bonus_at_a_time(choice, ranks, bonuses):
    fray = Fray(duellist(ranks), SWORD | {"long_blades": (ranks, 60)}, started=False)
    fray.parry(30, "wulf", "odo", pair_bonus=choice)
    initiative = fray.next_round().rule("TWO-2", "wulf.initiative")
    defence = -fray.trial("attack", "odo").rule("TWO-2")
    disarm = fray.lead(10).trial("disarm").roll().needed - 50  # above 15, a level is worth 1
    assert (defence, disarm, initiative) == bonuses


def test_two_1_a_pair_of_knives_keeps_its_own_tables_at_close_range_however_good_the_fists():
    knives = DAGGER | {"off_hand": "dagger", "knives_and_knives": (12, 40), "strike": (20, 90)}
    rolls = Fray(knives, close=True).do("attack", hand="both").done.rolls
    assert [(roll.table, roll.total) for roll in rolls] == [("dagger", 90), ("dagger", 90)]

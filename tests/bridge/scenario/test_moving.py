from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[3] / "fixtures" / "scenarios"


@pytest.fixture
def played(steps_of):
    return lambda name: steps_of((FIXTURES / f"{name}.toml").read_bytes())


def worth(step, rule):
    return sum(line["value"] for line in step["rolls"][0]["lines"] if line["rule"] == rule)


def test_a_horse_that_never_moves_couches_the_lance_in_round_1_alone(played):
    _, first, _, second = played("gallop_on_the_spot")
    assert [(worth(step, "MNT-2"), step["rolls"][0]["table"]) for step in (first, second)] == [
        (30, "lance"),
        (0, "spear"),
    ]


def test_a_ride_of_100_m_from_the_halt_jolts_the_shot(played):
    assert worth(played("halted_100m")[-1], "MIS-4") == -25


def test_a_charge_at_three_ranks_in_a_shield_wall_ends_in_front_of_the_first(played):
    *_, move, third, first = played("through_the_wall")
    assert (move["fighters"]["h"]["at"], third["status"], first["status"]) == ([0, -1.5], "refused", "done")


def test_a_zigzag_on_the_spot_protects_nobody(played):
    *_, shot, reply = played("zigzag_on_the_spot")
    assert (worth(shot, "MIS-5"), reply["status"]) == (0, "refused")

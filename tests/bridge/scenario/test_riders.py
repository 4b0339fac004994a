from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[3] / "fixtures" / "scenarios"


@pytest.fixture
def last_roll(steps_of):
    """The table of a scenario's last attack, and its lines by rule."""

    def play(name):
        roll = steps_of((FIXTURES / f"{name}.toml").read_bytes())[-1]["rolls"][0]
        return roll["table"], {line["rule"]: line["value"] for line in roll["lines"]}

    return play


def test_the_rider_of_a_horse_killed_in_passing_lies_within_the_axemans_reach(last_roll):
    assert last_roll("dead_horse")[1]["POS-3"] in (50, 100)  # prone, or senseless from the fall


def test_a_hidden_riders_horse_can_be_struck_once_he_has_attacked(last_roll):
    assert last_roll("hidden_horse")[0] == "broadsword"


def test_a_joust_is_a_couched_lance_from_the_front(last_roll):
    table, lines = last_roll("joust")
    assert (table, lines["MNT-2"], lines.keys() & {"POS-2", "POS-6"}) == ("lance", 20, set())


def test_a_shot_in_passing_is_point_blank_and_not_to_the_rear(last_roll):
    _, lines = last_roll("shot_on_the_path")
    assert (lines["MIS-1"], "MIS-3" in lines) == (20, False)

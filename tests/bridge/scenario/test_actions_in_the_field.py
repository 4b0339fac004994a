"""A cavalry action, a night raid and an assault on a rampart, each played from end to end."""

from pathlib import Path

import pytest

SCENARIOS = Path(__file__).parents[3] / "fixtures/scenarios"


@pytest.fixture
def play(steps_of):
    return lambda name: steps_of((SCENARIOS / f"{name}.toml").read_text())


def refusals(steps):
    return [(step["do"], step["rule"]) for step in steps if step["status"] == "refused"]


def last(steps, fighter):
    return [step["fighters"][fighter] for step in steps if fighter in step.get("fighters", {})][-1]


def test_the_wall_holds_in_front_and_is_taken_from_behind(play):
    steps = play("cavalry_and_wall")
    lances = [
        {line["rule"]: line["value"] for line in roll["lines"] if line["rule"] in ("MNT-2", "POS-2", "SHD-4")}
        for step in steps
        for roll in step.get("rolls", ())
        if roll["name"] == "attack" and roll["by"] in ("hugh", "odo")
    ]
    assert lances == [{"MNT-2": 30, "SHD-4": -10}, {"MNT-2": 20, "POS-2": 50}, {"SHD-4": -10}]
    assert refusals(steps) == [("charge", "MNT-12")]


def test_the_sentry_is_taken_unhurt_and_the_camp_sleeps_on(play):
    steps = play("night_raid")
    assert "asleep" in last(steps, "sleeper")["conditions"]
    assert (last(steps, "sentry")["conditions"], last(steps, "sentry")["hits"]) == (["bound"], 75)
    assert refusals(steps) == [("attack", "GRP-13")]


def test_the_rampart_is_out_of_reach_until_it_is_climbed_and_its_guard_goes_over_it(play):
    steps = play("assault_on_rampart")
    assert refusals(steps) == [("attack", "POS-1")]
    assert last(steps, "guard")["at"][1] < 0 < last(steps, "ulf")["at"][1]


def test_a_die_given_for_a_critical_that_does_not_come_is_noted_and_no_error(steps_of):
    text = (SCENARIOS / "gallop_on_the_spot.toml").read_text()
    thrust = '\n[[steps]]\ndo = "round"\n[[steps]]\ndo = "attack"\nby = "k"\ntarget = "f"\n'
    assert steps_of(text + thrust + "dice = { attack = 8, critical = 3 }")[-1]["unneeded"] == {"critical": [3]}

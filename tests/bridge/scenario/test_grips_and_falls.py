from pathlib import Path

FIXTURES = Path(__file__).parents[3] / "fixtures" / "scenarios"


def last_roll(steps_of, scenario, name):
    step = steps_of((FIXTURES / f"{scenario}.toml").read_bytes())[-1]
    roll = next(roll for roll in step["rolls"] if roll["name"] == name)
    return {line["rule"]: line["value"] for line in roll["lines"]}


def test_a_galloping_horse_resists_a_grab_at_125(steps_of):
    lines = last_roll(steps_of, "grab_galloping_horse", "resistance")
    assert lines["GRP-11"] + lines["MNT-3"] == 125


def test_a_slip_on_a_ladder_is_a_fall_of_its_height(steps_of):
    assert last_roll(steps_of, "ladder_fall", "fall") == {"EFF-3": 60}


def test_a_fighter_is_safer_in_a_wall(steps_of):
    lines = last_roll(steps_of, "safer_in_the_wall", "attack")
    assert (lines["AWR-2"], lines["SHD-4"]) == (-15, -10)

from pathlib import Path

SCENARIOS = Path(__file__).parents[3] / "fixtures/scenarios"


def scenario(name):
    return (SCENARIOS / f"{name}.toml").read_text()


def lines(step):
    return {line["rule"]: line["value"] for line in step["rolls"][0]["lines"]}


def told(step):
    return [event["text"] for event in step["events"]]


def test_a_bow_in_melee_is_at_minus_30_and_draws_a_free_attack(steps_of):
    shot = steps_of(scenario("bow_in_melee"))[-1]
    assert (lines(shot)["MIS-9"], "MIS-1" in lines(shot)) == (-30, False)
    assert "S may make a free attack on A." in told(shot)


def test_a_fighter_between_two_foes_has_a_back(steps_of):
    *_, front, back = steps_of(scenario("no_back"))
    assert ("POS-2" in lines(front), lines(back)["POS-2"], "ATK-3" in lines(back)) == (False, 50, False)


def test_running_at_a_man_or_round_him_is_no_surprise(steps_of):
    assert steps_of(scenario("run_behind"))[1]["fighters"]["a"]["at"] == [0, 18.5]
    round_him = scenario("run_behind").replace("to = [0, 21.5]", "path = [[2, 20]]\nto = [0, 21.5]\nactivity = 0")
    blow = lines(steps_of(round_him)[2])
    assert ("POS-2" in blow, "AWR-2" in blow) == (False, True)


def test_a_sneak_is_seen_in_plain_view(steps_of):
    steps = steps_of(scenario("sneak_in_plain_view"))
    assert "S sees T, who is in plain view." in told(steps[1])
    assert steps[-1]["status"] == "done"

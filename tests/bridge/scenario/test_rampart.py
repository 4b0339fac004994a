from pathlib import Path

RAMPART = (Path(__file__).parents[3] / "fixtures/scenarios/rampart.toml").read_text()


def test_an_archer_shoots_over_his_rampart_and_not_through_it_from_the_ground(estoc_play):
    assert "From above" in estoc_play(RAMPART)
    assert "A wall stands between" in estoc_play(RAMPART.replace("elevation = 8", ""))

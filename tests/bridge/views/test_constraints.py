"""The panel tells of the light and of a locked facing."""

from tests.bridge.views.screen import duel


def test_the_panel_tells_a_player_of_the_dark():
    fight = duel()
    assert "In the dark" not in fight.panel(gm=False).texts
    fight.do("scene", light="dark")
    assert "In the dark" in fight.panel(gm=False).texts


def test_the_panel_tells_of_a_locked_facing_and_of_a_turn_that_must_wait():
    fight = duel()
    assert "Facing locked" not in fight.panel().texts
    fight.do("attack", "odo", "wulf", modifier=-200)
    assert "Facing locked" in fight.panel().texts
    fight.do("face", "wulf", facing=90)
    assert "Turns next round" in fight.panel().texts

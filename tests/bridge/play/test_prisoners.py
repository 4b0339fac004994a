"""A holder's token takes its prisoner's along."""

from testkit.client import ANA


def drag_south(fight):
    fight.edit(ANA, "aude", x=0, y=-6, path=[[0, -6]])
    fight.sync()
    return [fight.tokens[key]["place"]["y"] for key in ("aude", "wulf")]


def test_a_held_foe_follows_and_one_undo_brings_both_back(fight):
    fight.do("adjust", "aude", "wulf", grip="body", hold="held")
    assert drag_south(fight) == [-6, -4.5]
    fight.ask("undo")
    assert [fight.tokens[key]["place"]["y"] for key in ("aude", "wulf")] == [0, 1.5]


def test_with_a_mere_grip_the_token_goes_back(fight):
    fight.do("adjust", "aude", "wulf", grip="arm")
    assert drag_south(fight) == [0, 1.5]

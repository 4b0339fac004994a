from bridge import views
from rules_core.tally import tallies
from tests.bridge.views.screen import Screen, duel, fighter


def test_the_report_agrees_with_the_wounds_of_a_real_fight():
    fight = duel(hits=30)
    while not fight["odo"].out:
        fight.do("attack", "wulf", "odo", dice={"attack": [70], "critical": [30]})
        fight.do("round")
    fight.do("end_fight")
    tally = tallies(fight.history)
    assert (tally["odo"].hits_taken, tally["wulf"].felled) == (fight["odo"].wounds.lost, ["odo"])
    assert list(Screen(views.report(fight.sight(gm=False), fight.score)).rows) == ["Wulf"]


def test_the_reminder_tells_the_stance_and_whom_one_perceives_but_not_the_roll():
    fight = duel()
    fight.do("stance", "wulf", "odo", parry=30)
    fight.do("adjust", "wulf", awareness=87)
    reminder = Screen(views.reminder(fight.sight(gm=False)))
    assert {"Round 1", "Parry 30 against Odo", "Perceives Odo."} <= set(reminder.texts)
    assert b"87" not in reminder.json
    assert not reminder.view.focus
    assert views.reminder(fight.sight(gm=False, owned=())) is None


def test_an_npc_that_had_no_part_in_the_fight_is_left_out():
    fight = duel(fighter("guard", "hostile", 30, 0))
    fight.do("attack", "wulf", "odo", modifier=-100, dice={"attack": [20]})
    assert list(Screen(views.report(fight.sight(), fight.score)).rows) == ["Wulf", "Odo"]

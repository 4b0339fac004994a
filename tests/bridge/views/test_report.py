from bridge import views
from bridge.views.report import tallies
from rules_core import read_action
from rules_core.book.tables import Critical
from rules_core.ledger import Roll
from rules_core.outcome import Event
from tests.bridge.views.screen import Screen, duel, fighter


def blow(by, victim, hits, severity=None, more=0, then=()):
    rolls = (Roll("attack", by, (50,), (), 50), Roll("critical", by, (50,), (), 50))
    events = [Event("ATK-1", "takes_hits", {"who": victim, "hits": hits}, 1)]
    if severity:
        events.append(Event("ATK-6", "critical", {"who": victim, "severity": severity}, 2, Critical(hits=more)))
    events += [Event("WND-2", key, {"who": victim}, 2) for key in then]
    return views.PastAction(1, read_action({"do": "attack", "by": by, "target": victim}), rolls, tuple(events))


def bleeding_to_death(victim, hits):
    events = Event("RND-5", "bleeds", {"who": victim, "hits": hits}), Event("WND-2", "dies", {"who": victim})
    return views.PastAction(3, read_action({"do": "round"}), (), events)


def test_hits_criticals_and_kills_are_counted_for_whoever_dealt_them():
    history = [
        blow("wulf", "odo", 10, "C", 4),
        blow("odo", "wulf", 7),
        blow("wulf", "odo", 5, "A"),
        blow("wulf", "odo", 6, "C", 1, then=["passes_out"]),
        bleeding_to_death("odo", 3),
    ]
    report = Screen(views.report(duel().sight(), history))
    assert report.rows["Wulf"][1:] == ["26", "7", "A, 2×C", "–", "1 Odo"]
    assert report.rows["Odo"][1:] == ["7", "29", "–", "A, 2×C", "–"]
    assert "3 rounds of fighting" in report.texts


def test_a_fall_is_nobodys_blow_and_a_slow_death_goes_to_the_last_to_strike():
    tally = tallies([blow("guy", "odo", 1), blow("wulf", "odo", 2), blow("odo", "odo", 9), bleeding_to_death("odo", 1)])
    assert (tally["odo"].hits_dealt, tally["odo"].hits_taken) == (0, 13)
    assert (tally["guy"].felled, tally["wulf"].felled) == ([], ["odo"])


def test_the_report_agrees_with_the_wounds_of_a_real_fight():
    fight = duel(hits=30)
    while not fight["odo"].out:
        fight.do("attack", "wulf", "odo", dice={"attack": [70], "critical": [30]})
        fight.do("round")
    fight.do("end_fight")
    tally = tallies(fight.history)
    assert (tally["odo"].hits_taken, tally["wulf"].felled) == (fight["odo"].wounds.lost, ["odo"])
    assert list(Screen(views.report(fight.sight(gm=False), fight.history)).rows) == ["Wulf"]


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
    assert list(Screen(views.report(fight.sight(), fight.history)).rows) == ["Wulf", "Odo"]

"""What players are told of a finished action. Aude and Bera are players'; Wulf and the hidden Loki are the GM's."""

import pytest
from msgspec.structs import replace

from bridge.protocol.facts import Token
from bridge.visibility import Account, Viewer, report_for
from rules_core import Done, Encounter, Place, read_action
from rules_core.ledger import Line, Roll
from rules_core.outcome import Choice, Event
from tests.bridge.views.screen import fighter

LOKI = replace(fighter("loki", "b"), conditions=frozenset({"hidden"}))
FIGHT = Encounter.of([fighter("aude", "a"), fighter("bera", "a"), fighter("wulf", "b"), LOKI])
PLAYERS = Viewer(FIGHT.fighters, players={"aude", "bera"})
REVEALED, GM = replace(PLAYERS, reveal=True), replace(PLAYERS, gm=True)


def act(verb, by="", target=None, **fields):
    return read_action({"do": verb, "by": by, "target": target, **fields})


def told(action, viewer=PLAYERS, rolls=(), events=(), choices=(), offers=()):
    return report_for(viewer, action, Done(FIGHT, (), tuple(rolls), tuple(events), tuple(choices), tuple(offers)))


def roll(name, by, *lines, **fields):
    return Roll(name, by, (40,), (Line("ATK-1", "skill", 60, by), *lines), 100, **fields)


def hurt(who, **fields):
    return Event("WND-1", "takes_hits", {"who": who, "hits": 5}, **fields)


def shown(rolled, target, viewer=PLAYERS):
    (account,) = told(act("attack", rolled.by, target), viewer, [rolled]).rolls
    return account


def test_secret_rolls_and_events_are_the_gms_even_when_numbers_are_revealed():
    secrets = {"rolls": [roll("awareness", "aude", secret=True)], "events": [hurt("aude", secret=True)]}
    players, gms = (told(act("disengage", "aude"), viewer, **secrets) for viewer in (REVEALED, GM))
    assert (players.rolls, players.events) == ((), ())
    assert (len(gms.rolls), len(gms.events)) == (1, 1)


@pytest.mark.parametrize(
    ("by", "target", "known"),
    [
        ("aude", "wulf", ["wulf"]),
        ("aude", "loki", ["wulf", "loki"]),
        ("loki", "wulf", ["wulf"]),
        ("loki", "loki", ["wulf"]),
    ],
)
def test_a_hidden_fighter_is_left_out_unless_a_visible_one_aims_at_it(by, target, known):
    both = "wulf", "loki"
    report = told(act("attack", by, target), REVEALED, [roll("fall", who) for who in both], map(hurt, both))
    assert [each.by for each in report.rolls] == [each.args["who"] for each in report.events] == known


def test_an_event_that_names_nobody_is_as_hidden_as_whoever_acts():
    forced = Event("GM-2", "forced")
    assert [told(act("go_prone", by), events=[forced]).events for by in ("wulf", "loki")] == [(forced,), ()]


def test_a_round_leaves_out_the_npcs_that_are_not_in_the_tracker():
    tokens = {"aude": Token("aude", Place(), owners=("ana",)), "wulf": Token("wulf", Place())}
    apart = replace(PLAYERS, tokens=tokens)
    engaged = replace(PLAYERS, tokens=tokens | {"wulf": Token("wulf", Place(), combatant=True)})

    def named(action, viewer):
        return [each.args["who"] for each in told(action, viewer, events=map(hurt, ("aude", "bera", "wulf"))).events]

    assert named(act("round"), apart) == ["aude", "bera"]
    assert named(act("round"), engaged) == named(act("round"), replace(apart, gm=True)) == ["aude", "bera", "wulf"]
    assert named(act("attack", "aude", "wulf"), apart) == ["aude", "bera", "wulf"]


@pytest.mark.parametrize("key", ["takes_stance", "from_next_round", "sneaks"])
def test_what_a_fighter_declares_is_announced_for_a_players_and_not_for_an_npc(key):
    events = [Event("RND-2", key, {"who": who}) for who in ("aude", "wulf")]
    assert told(act("round"), events=events).events == (events[0],)
    assert told(act("round"), REVEALED, events=events).events == tuple(events)


def test_an_npcs_choices_show_only_once_revealed_and_a_hidden_ones_never():
    choices = [Choice("ATK-4", "critical", "critical", 50, (), by) for by in ("aude", None, "wulf", "loki")]
    assert told(act("round"), choices=choices).choices == tuple(choices[:2])
    assert told(act("round"), REVEALED, choices=choices).choices == tuple(choices[:3])


def test_no_follow_up_is_offered_to_or_against_a_hidden_fighter():
    offers = act("attack", "aude", "wulf"), act("attack", "aude", "loki"), act("attack", "loki", "aude")
    assert told(act("go_prone", "wulf"), REVEALED, offers=offers).offers == offers[:1]


def test_of_the_gms_changes_to_an_npc_players_learn_what_is_in_plain_sight():
    plain = {"add": ["prone"], "weapon": "dagger"}
    change = act("adjust", "wulf", hits=12, bleeding=3, **plain)
    assert told(change).action == act("adjust", "wulf", **plain)
    assert told(change, REVEALED).action == change


def test_an_awareness_that_the_gm_sets_is_secret_on_a_players_fighter_too():
    change = act("adjust", "aude", hits=12, awareness=77)
    assert told(change, REVEALED).action == act("adjust", "aude", hits=12)
    assert told(change, GM).action == change


def test_an_npcs_parry_and_its_foe_are_secret():
    npcs, players = act("stance", "wulf", "aude", parry=30), act("stance", "aude", "wulf", parry=30)
    assert (told(npcs).action, told(players).action) == (act("stance", "wulf"), players)
    assert told(act("attack", "wulf", "aude")).action == act("attack", "wulf", "aude")


def test_a_roll_between_players_is_shown_whole():
    blow = roll("attack", "aude", Line("ATK-1", "db", -17, "bera"))
    assert shown(blow, "bera") == Account.of(blow)


def test_a_blow_at_an_npc_has_no_total_even_if_its_db_is_nothing():
    blow = roll("attack", "aude")
    assert (shown(blow, "wulf").dice, shown(blow, "wulf").lines, shown(blow, "wulf").total) == ((40,), blow.lines, None)
    assert shown(blow, "wulf", REVEALED).total == 100


def test_a_players_roll_against_an_npcs_action_has_no_total():
    (account,) = told(act("grab", "wulf", "aude"), rolls=[roll("resistance", "aude", needed=70)]).rolls
    assert (account.total, account.needed) == (None, None)


def test_a_blow_at_a_disengaging_fighter_has_no_total_even_if_it_gained_nothing():
    bera = FIGHT.fighters["bera"]
    wary = FIGHT.with_fighters({"bera": replace(bera, turn=replace(bera.turn, disengaging=0))})
    assert shown(roll("attack", "aude"), "bera", replace(PLAYERS, fighters=wary.fighters)).total is None


@pytest.mark.parametrize("name", ["critical", "fumble", "fall", "riding", "follow_up", "manoeuvre", "initiative"])
def test_a_players_roll_that_no_foe_enters_is_shown_whole(name):
    assert shown(roll(name, "aude"), "wulf") == Account.of(roll(name, "aude"))


@pytest.mark.parametrize("line", [Line("MNT-2", "horse", 5, "wulf"), Line("AWR-3", "disengaging", 5, secret=True)])
def test_one_withheld_line_withholds_the_total(line):
    for rolled in roll("riding", "aude", line), roll("riding", "aude", against=(line,)):
        account = shown(rolled, "bera")
        assert (account.total, account.against, account.lines) == (None, (), rolled.lines[:1])


def test_a_players_manoeuvre_keeps_its_dice_when_a_line_is_withheld():
    assert shown(roll("manoeuvre", "aude", Line("MNT-2", "horse", 5, "wulf")), None).dice == (40,)


def test_an_npcs_roll_shows_its_dice_and_no_total_even_with_no_bonus():
    for rolled in roll("attack", "wulf"), Roll("critical", "wulf", (40,), (), 40, shift=3):
        account = shown(rolled, "aude")
        assert (account.dice, account.lines, account.total, account.shift) == ((40,), (), None, None)


def test_an_npcs_dice_are_withheld_where_the_result_would_give_its_bonus_away():
    initiative, manoeuvre = (shown(roll(name, "wulf"), None) for name in ("wulf.initiative", "manoeuvre"))
    assert (initiative.dice, initiative.lines, initiative.total) == ((), (), 100)
    assert (manoeuvre.dice, manoeuvre.lines, manoeuvre.total) == ((), (), None)

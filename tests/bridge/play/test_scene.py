"""The fight follows the scene, and the scene shows the fight."""

import pytest

from rules_core import Rulebook
from testkit.client import ANA, SWORDSMAN, done, duel

HP = "system.hp.value"


def test_a_blow_gives_a_card_with_its_dice_and_wounds_the_token(fight):
    fight.throw("attack", "aude", "wulf", [90, 10], modifier=50, label="High ground")
    assert "High ground" in fight.last_card["html"]
    assert fight.last_card["speaker"] == "aude"
    assert fight.hits("wulf") < 1000
    assert fight.hits("aude") == 1000


def test_the_daemons_own_dice_are_given_for_animation(fight):
    fight.do("attack", "aude", "wulf")
    assert fight.last_card["dice"][0]["sides"] == 100


def test_a_refusal_names_its_rule_and_writes_nothing(fight):
    fight.put("wulf", 0, 30)
    fight.sync()
    before = fight.documents()
    reply = fight.act("attack", "aude", "wulf")
    assert reply["status"] == "refused"
    assert reply["rule"]
    assert "Wulf" in reply["text"]
    assert fight.documents() == before


def test_a_new_round_in_the_tracker_rolls_initiative_once(fight):
    assert all(2 <= state["initiative"] <= 20 for state in fight.states.values())  # 2d10, and no Quickness
    before = fight.documents()
    fight.sync()
    assert fight.documents() == before


def test_reinforcements_roll_initiative_as_they_join(fight):
    fight.enlist("late", 9, 9, 0, "danes", SWORDSMAN)
    assert 2 <= fight.states["late"]["initiative"] <= 20


def test_a_preset_gives_many_tokens_a_sheet(table):
    name, preset = next(iter(Rulebook.standard().presets.items()))
    table.put("one", 0, 0, owners=["ana"])
    table.put("two", 5, 0, owners=["ana"])
    done(table.ask("equip", tokens=["one", "two"], preset=name))
    assert [table.hits("one"), table.hits("two")] == [preset.hits] * 2


def test_an_ambush_needs_no_combat(table):
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN)
    table.enlist("wulf", 0, 1.5, 0, "danes", SWORDSMAN)
    table.do("attack", "aude", "wulf")
    assert (len(table.cards), table.round) == (1, 0)


def test_worlds_and_scenes_stay_apart(fight, sit, local_daemon):
    other = sit(local_daemon)
    other.settings["reveal"] = True
    duel(other)
    fight.do("adjust", "wulf", hits=7)
    other.do("adjust", "wulf", bleeding=1)
    assert (fight.hits("wulf"), other.hits("wulf")) == (7, 1000)
    fight.scene, fight.combat, fight.round = "cellar", None, 0
    assert "no sheet" in fight.act("go_prone", "wulf")["text"]


def test_a_linked_character_takes_its_wounds_to_the_next_scene(table):
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"], actor="Actor.a", linked=True)
    table.do("adjust", "aude", hits=400, bleeding=2)
    table.scene, table.tokens = "cellar", {}
    table.put("again", 0, 0, owners=["ana"], actor="Actor.a", linked=True)
    table.sync()
    assert table.hits("again") == 400
    assert "estoc-bleeding" in table.states["again"]["statuses"]

    table.do("adjust", "again", hits=300)
    table.scene, table.tokens = "field", {}
    table.put("aude", 0, 0, owners=["ana"], actor="Actor.a", linked=True)
    table.sync()
    assert table.hits("aude") == 300


def test_a_copy_has_the_sheet_and_not_the_wounds(fight):
    fight.do("adjust", "wulf", hits=10)
    fight.put("twin", 5, 5, copy_of="wulf")
    fight.sync()
    assert (fight.hits("wulf"), fight.hits("twin")) == (10, 1000)


def test_a_player_cannot_copy_an_npcs_sheet(fight):
    fight.put("spy", 5, 5, copy_of="wulf", owners=["ana"])
    fight.sync(ANA)
    assert fight.states["spy"]["badge"] is None


@pytest.fixture
def rider(table):
    table.enlist("mare", 0, 0, 0, "franks", {"horse": True, "hits": 150}, owners=["ana"])
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN | {"mount": "mare"}, owners=["ana"])
    assert table.states["aude"]["badge"]["mount"] == "mare"
    return table


@pytest.mark.parametrize(("dragged", "follower"), [("mare", "aude"), ("aude", "mare")])
def test_rider_and_mount_move_together(rider, dragged, follower):
    rider.put(dragged, 0, 6, path=[[0, 6]])
    rider.sync(ANA)
    assert [rider.tokens[id]["place"].get("y") for id in (dragged, follower)] == [6, 6]


def test_deleting_a_mount_frees_its_rider(rider):
    rider.delete("mare")
    rider.sync()
    assert "estoc-mounted" not in rider.states["aude"]["statuses"]


def test_a_target_deleted_mid_action_is_refused(fight):
    waiting = fight.act("attack", "aude", "wulf", envelope={"real_dice": True})
    fight.delete("wulf")
    assert fight.ask("answer", question=waiting["open"]["subject"], answer=50)["status"] == "refused"
    assert fight.view("question") is None


def test_a_senseless_players_token_goes_back_unless_the_gm_drags_it(fight):
    fight.do("adjust", "aude", hits=0)
    fight.put("aude", 0, -6, path=[[0, -6]])
    fight.sync(ANA)
    assert fight.tokens["aude"]["place"].get("y", 0) == 0
    assert fight.shows[-1]["users"] == ["ana"]
    fight.put("aude", 0, -6, path=[[0, -6]])
    fight.sync()
    assert fight.tokens["aude"]["place"]["y"] == -6


@pytest.fixture
def actors(sit, local_daemon):
    """A game system whose actors hold their hits."""
    table = sit(local_daemon, hits_path=HP)
    assert table.admission["paths"] == [HP]
    table.put("aude", values={HP: 12})
    table.put("wulf", values={HP: 12})
    return duel(table)


def test_hits_are_written_to_the_actor(actors):
    assert actors.tokens["wulf"]["values"] == {HP: 1000}
    actors.do("adjust", "wulf", hits=55)
    assert actors.tokens["wulf"]["values"] == {HP: 55}


def test_hits_edited_by_hand_while_apart_are_kept_and_can_be_undone(actors):
    actors.close()
    actors.put("aude", values={HP: 31})
    actors.connect()
    actors.sync()
    assert actors.hits("aude") == 31
    done(actors.ask("undo"))
    assert actors.tokens["aude"]["values"] == {HP: 1000}


@pytest.mark.parametrize(
    ("shown", "choice", "round", "hits"),
    [(1, "rewind", 1, 900), (1, "restore", 2, 800), (1, "renumber", 1, 800), (5, "advance", 5, 800)],
)
def test_a_tracker_that_strays_is_put_to_the_gm(fight, shown, choice, round, hits):
    fight.do("adjust", "wulf", hits=900)
    fight.next_round()
    fight.do("adjust", "wulf", hits=800)
    fight.round = shown
    fight.sync()
    assert (fight.shows[-1]["gms"], fight.shows[-1]["open"]["name"], fight.round) == (True, "tracker", shown)
    assert fight.view("tracker")
    done(fight.ask("tracker", choice=choice))
    assert (fight.round, fight.hits("wulf"), fight.view("tracker")) == (round, hits, None)


def test_an_encounter_holds_2000_fighters(table):
    for number in range(2001):
        table.put(f"t{number}", 3 * (number % 50), 3 * (number // 50))
    done(table.ask("equip", tokens=list(table.tokens)[:2000]))
    assert len(table.states) == 2000
    assert "at most 2,000" in table.ask("equip", tokens=["t2000"])["text"]


def refreshes_until_quiet(table, meddle):
    """An open window asks again at each new mark, so a write that never takes must not be sent for ever."""
    for count in range(10):
        mark = table.mark
        meddle()
        table.view("gm")
        if table.mark == mark:
            return count
    return None


def test_a_system_that_stops_at_0_hits_is_not_pressed_for_ever(actors):
    actors.do("adjust", "aude", hits=-5)
    assert refreshes_until_quiet(actors, lambda: actors.put("aude", values={HP: 0})) is not None
    assert actors.hits("aude") == -5


def test_a_rider_that_cannot_be_put_on_its_mount_is_not_pressed_for_ever(rider):
    assert refreshes_until_quiet(rider, lambda: rider.put("aude", 0.2, 0)) is not None


def test_a_token_that_may_not_move_goes_back_each_time(fight):
    fight.do("adjust", "aude", hits=0)
    for _ in range(3):
        fight.put("aude", 0, -6, path=[[0, -6]])
        fight.sync(ANA)
        assert fight.tokens["aude"]["place"].get("y", 0) == 0


def test_a_long_winding_drag_can_be_undone_after_a_reconnect(fight):
    fight.put("aude", 0, -9, path=[[0, -step / 100] for step in range(1, 901)])
    fight.sync(ANA)
    assert fight.last_card["buttons"]  # Wulf's parting blow
    fight.connect()
    done(fight.ask("undo"))
    assert fight.tokens["aude"]["place"].get("y", 0) == 0

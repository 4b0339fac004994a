"""A change that a player makes in Foundry is that player's request, whoever's message carries it."""

import pytest

from testkit.client import ANA, BEN, GM, SWORDSMAN, done, duel

HP = "system.hp.value"
START = {"x": 0, "y": 0, "facing": 0, "elevation": 0, "size": 1.5}


def place(table, id="aude"):
    return START | table.tokens[id]["place"]


def notices(table, user="ana"):
    return [show["text"] for show in table.shows if user in show["users"] and show["text"]]


def asked(table):
    """Return the key of the last question put to the GM."""
    return next(show["open"]["subject"] for show in reversed(table.shows) if show["gms"] and show["open"])


def drag(table, user, id, x, y):
    table.edit(user, id, x=x, y=y, path=[[x, y]])
    table.sync(user)


@pytest.fixture
def gripped(fight):
    fight.do("adjust", "wulf", "aude", close=True, grip="body")
    return fight


CARRIERS = {
    "its own sync": lambda table: table.sync(ANA),
    "the GM's sync": lambda table: table.sync(GM),
    "another player's sync": lambda table: table.sync(BEN),
    "the GM's window": lambda table: table.view("gm"),
    "a new connection": lambda table: (table.connect(), table.sync()),
}
CHEATS = {
    "a drag": {"y": -6, "path": [[0, -6]]},
    "a teleport": {"y": -6},
    "rising": {"elevation": 5},
    "rising and dragging": {"elevation": 5, "y": -6, "path": [[0, -6]]},
    "growing": {"size": 60, "x": 29.25},
    "hiding": {"hidden": True},
}


@pytest.mark.parametrize("carrier", CARRIERS)
@pytest.mark.parametrize("cheat", CHEATS)
def test_a_gripped_players_change_is_put_back_and_explained(gripped, cheat, carrier):
    statuses = gripped.states["aude"]["statuses"]
    gripped.edit(ANA, "aude", **CHEATS[cheat])
    CARRIERS[carrier](gripped)
    assert (place(gripped), gripped.tokens["aude"].get("hidden", False)) == (START, False)
    assert gripped.states["aude"]["statuses"] == statuses
    assert ["Aude" in text for text in notices(gripped)] == [True]


def test_the_gms_drag_of_a_gripped_fighter_goes_back_with_the_way_to_place_it(gripped):
    drag(gripped, GM, "aude", 0, -6)
    assert place(gripped) == START
    assert ["Unconstrained Movement" in show["text"] for show in gripped.shows if show["gms"]] == [True]


@pytest.mark.parametrize("cheat", [name for name, change in CHEATS.items() if "path" not in change])
def test_the_gms_change_stands_though_a_player_carries_it(gripped, cheat):
    gripped.edit(GM, "aude", **CHEATS[cheat])
    wanted = place(gripped), gripped.tokens["aude"].get("hidden")
    gripped.sync(ANA)
    assert (place(gripped), gripped.tokens["aude"].get("hidden")) == wanted
    assert not notices(gripped)


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_change_that_nobody_saw_has_the_owners_rights_and_the_gm_is_told(gripped, cheat):
    gripped.edit(None, "aude", **CHEATS[cheat])
    gripped.sync()
    assert (place(gripped), gripped.tokens["aude"].get("hidden", False)) == (START, False)
    assert gripped.shows[-1]["gms"]


def test_a_change_of_an_npc_that_nobody_saw_is_the_gms(gripped):
    gripped.edit(None, "wulf", y=9, size=3)
    gripped.sync(ANA)
    assert place(gripped, "wulf") == START | {"y": 9, "size": 3, "facing": 180}


def test_the_gms_turning_does_not_adopt_a_players_drag(gripped):
    gripped.edit(ANA, "aude", y=-6, path=[[0, -6]])
    gripped.edit(GM, "aude", facing=90)
    gripped.sync()
    assert place(gripped)["y"] == 0


def test_a_cheat_made_again_is_put_back_again(fight):
    for _ in range(3):
        fight.edit(ANA, "aude", hidden=True)
        fight.sync(ANA)
        assert fight.tokens["aude"]["hidden"] is False


def test_a_drag_that_came_too_fast_is_still_the_players(gripped):
    for _ in range(1000):
        gripped.edit(ANA, "aude", y=-6, path=[[0, -6]])
        if gripped.ask("sync", ANA)["status"] == "refused":
            break
    assert place(gripped)["y"] == -6  # not yet judged
    gripped.sync()
    assert place(gripped) == START


def test_a_drag_in_a_request_that_failed_is_still_the_players(gripped):
    gripped.edit(ANA, "aude", y=-6, path=[[0, -6]])
    assert gripped.ask("no_such_intent", ANA)["type"] == "error"
    gripped.sync()
    assert place(gripped) == START


def test_a_players_teleport_draws_the_parting_blow(fight):
    fight.edit(ANA, "aude", y=-9)
    fight.sync()
    assert place(fight)["y"] == -9
    assert "Wulf" in fight.last_card["buttons"][0]["label"]


def test_a_player_turns_its_fighter_unless_it_is_senseless(fight):
    fight.edit(ANA, "aude", facing=90)
    fight.sync(ANA)
    fight.do("adjust", "aude", hits=0)
    fight.edit(ANA, "aude", facing=180)
    fight.sync(ANA)
    assert place(fight)["facing"] == 90


def test_outside_a_fight_a_player_takes_the_stairs_if_it_can_move(table):
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"])
    table.edit(ANA, "aude", elevation=3)
    table.sync(ANA)
    table.do("adjust", "aude", hits=0)
    table.edit(ANA, "aude", elevation=6)
    table.sync(ANA)
    assert place(table)["elevation"] == 3


@pytest.mark.parametrize("reconnect", [False, True])
def test_a_player_cannot_change_sides(table, reconnect):
    table.enlist("aude", 0, 0, 0, "friendly", SWORDSMAN, owners=["ana"], disposition="friendly")
    table.edit(ANA, "aude", disposition="hostile")
    if reconnect:
        table.connect()
    table.sync()
    assert table.tokens["aude"]["disposition"] == "friendly"
    assert "disposition" in notices(table)[0]


@pytest.fixture
def fallen(sit, local_daemon):
    """Ana's Aude is at 0 hits, which her actor holds, and Ana has just typed 100 there."""
    table = sit(local_daemon, hits_path=HP)
    table.put("aude", values={HP: 12})
    duel(table).do("adjust", "aude", hits=0)
    table.edit(ANA, "aude", values={HP: 100})
    table.sync()
    return table


def test_a_players_hits_are_put_back_until_the_gm_approves_and_the_card_names_her(fallen):
    assert (fallen.hits("aude"), fallen.tokens["aude"]["values"]) == (0, {HP: 0})
    assert fallen.ask("answer", ANA, question=asked(fallen), answer=True)["status"] == "refused"
    done(fallen.ask("answer", question=asked(fallen), answer=True))
    assert (fallen.hits("aude"), fallen.tokens["aude"]["values"]) == (100, {HP: 100})
    assert "edit made by Ana" in fallen.last_card["html"]


def test_hits_that_the_gm_rejects_are_not_asked_about_again(fallen):
    done(fallen.ask("answer", question=asked(fallen), answer=False))
    fallen.connect()
    fallen.sync()
    assert (fallen.hits("aude"), fallen.view("question")) == (0, None)


def test_a_second_edit_of_hits_replaces_the_first(fallen):
    fallen.edit(ANA, "aude", values={HP: 50})
    fallen.sync(ANA)
    done(fallen.ask("answer", question=asked(fallen), answer=True))
    assert (fallen.hits("aude"), fallen.view("question")) == (50, None)


def test_each_drag_in_a_fight_is_undone_so_that_nobody_shares_a_square(fight):
    fight.enlist("odo", 9, 0, 0, "danes", SWORDSMAN)
    fight.enlist("rolf", 15, 0, 0, "danes", SWORDSMAN)
    drag(fight, GM, "odo", 12, 0)
    drag(fight, GM, "rolf", 9, 0)
    for intent, wanted in [("undo", [12, 15]), ("undo", [9, 15]), ("redo", [12, 15]), ("redo", [12, 9])]:
        done(fight.ask(intent))
        assert [place(fight, id)["x"] for id in ("odo", "rolf")] == wanted


def test_tokens_dragged_together_and_a_turn_after_are_one_undo(fight):
    fight.do("adjust", "wulf", hits=7)
    fight.edit(GM, "aude", x=0.5, path=[[0.5, 0]])
    drag(fight, GM, "wulf", 0.5, 1.5)
    for facing in (195, 210, 225):
        fight.edit(GM, "wulf", facing=facing)
        fight.sync()
    done(fight.ask("undo"))
    assert (place(fight), place(fight, "wulf"), fight.hits("wulf")) == (START, START | {"y": 1.5, "facing": 180}, 7)


@pytest.fixture
def camp(table):
    """No fight: Odo has just been brought to 7 hits."""
    table.settings["reveal"] = True
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"])
    table.enlist("odo", 9, 0, 0, "franks", SWORDSMAN)
    table.do("adjust", "odo", hits=7)
    return table


def test_strolls_are_undone_with_the_action_before_them(camp):
    for y in range(1, 20):
        drag(camp, ANA, "aude", 0, y)
    done(camp.ask("undo"))
    assert (camp.hits("odo"), place(camp)) == (1000, START)


def test_a_stroll_keeps_redo(camp):
    done(camp.ask("undo"))
    drag(camp, ANA, "aude", 0, 3)
    done(camp.ask("redo"))
    assert (camp.hits("odo"), place(camp)["y"]) == (7, 3)


def test_a_stroll_onto_the_square_that_redo_needs_ends_redo(camp):
    drag(camp, GM, "odo", 6, 0)
    done(camp.ask("undo"))
    drag(camp, ANA, "aude", 6, 0)
    assert camp.ask("redo")["status"] == "refused"


@pytest.mark.parametrize(
    ("change", "why"), [({"elevation": 3}, "nothing there for Aude to climb"), ({"level": "attic"}, "another level")]
)
def test_in_a_fight_a_player_neither_rises_into_thin_air_nor_slips_to_another_level(fight, change, why):
    fight.edit(GM, "aude", level="hall")
    fight.sync()
    fight.edit(ANA, "aude", **change)
    fight.sync(ANA)
    assert (place(fight)["elevation"], place(fight)["level"]) == (0, "hall")
    assert why in notices(fight)[-1]


def test_in_a_fight_a_player_takes_a_stair_to_another_level(fight):
    fight.edit(GM, "aude", level="hall")
    fight.sync()
    fight.edit(ANA, "aude", level="attic", elevation=3)
    fight.sync(ANA)
    assert (place(fight)["elevation"], place(fight)["level"]) == (3, "attic")


@pytest.mark.parametrize(("hidden", "facing"), [(False, 0), (True, 180)])
def test_dragged_up_to_a_foe_that_it_knows_of_a_fighter_faces_it(fight, hidden, facing):
    fight.edit(GM, "aude", y=-6, facing=180)
    fight.edit(GM, "wulf", hidden=hidden)
    fight.sync()
    drag(fight, ANA, "aude", 0, 0)
    assert (place(fight)["y"], place(fight)["facing"]) == (0, facing)

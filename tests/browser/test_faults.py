"""Nothing is lost and nothing applied twice, whatever befalls the daemon, the socket, the page or a write."""

import re
from collections import Counter
from itertools import pairwise

from playwright.sync_api import expect

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import Battlefield, Skirmish
from testkit.standin import GM, GM2, PLAYER1, PLAYER2
from testkit.standin.world import id_of
from tests.browser.fault_run import KILLS, OTHERS, fault_run
from tests.browser.fault_script import KINDS
from tests.browser.wire import Wire

START = "action => { globalThis.started = game.modules.get('estoc').api.act(action); }"


def start(seat, verb, by, target=None, **fields):
    """Act, and do not wait for the answer."""
    seat.page.evaluate(START, {"do": verb, "by": id_of(by), "target": target and id_of(target), **fields})


def outcome(seat):
    return seat.page.evaluate("started")


def test_a_fight_under_every_fault_at_every_stage_ends_as_a_calm_one(browser, tmp_path):
    faults = 2 * KILLS + OTHERS
    struck = fault_run(browser, tmp_path, actions=26, faults=faults)
    assert Counter(fault for _, fault in struck) == Counter(faults)
    assert {(step.kind, step.user) for step, _ in struck} == KINDS
    assert len({step.scene for step, _ in struck}) == 2


def test_a_drag_that_the_daemon_never_heard_of_is_still_played_as_a_move(play):
    game = play(field := Skirmish())
    gm, wire = game.gm, Wire(game.gm)
    gm.expect_state("ready")
    game.begin()
    wire.hold("request")
    gm.drag(field.odo, 0, -4)
    wire.wait()
    gm.load()
    expect(gm.cards.last).to_contain_text(re.compile("free attack", re.IGNORECASE))


def test_a_linked_characters_grip_shows_only_on_the_token_that_is_gripped(play):
    field = Skirmish()
    hall = field.scene("The hall")
    elsewhere = field.token(hall, f"Actor.{field.documents[field.wulf]['actorId']}", (15, 9), linked=True)
    gm = play(field).gm
    gm.do("adjust", field.odo, field.wulf, grip="body")
    gm.do("adjust", field.wulf, add=["blinded"])
    gm.view(hall)
    gm.settle()
    expect(gm.icon(elsewhere, "blinded")).to_be_visible()
    expect(gm.icon(elsewhere, "gripped")).to_have_count(0)
    gm.view(field.map)
    expect(gm.icon(field.wulf, "gripped")).to_be_visible()


def test_with_no_daemon_or_no_gm_a_player_is_told_at_once_and_nothing_fires_later(play):
    game = play(field := Skirmish())
    gm, player, wire = game.gm, game.seat(PLAYER1), Wire(game.gm)
    gm.expect_state("ready")

    game.daemon.kill()
    gm.expect_state("unreachable")
    player.expect_state("noDaemon")
    assert player.do("attack", field.wulf, field.odo)["text"] == "The GM's Estoc is not connected. Nothing was done."
    gm.indicator.click()
    expect(gm.window("connection")).to_contain_text(f"cannot be reached at 127.0.0.1:{game.daemon.port}")
    expect(gm.window("connection")).to_contain_text("double-click the program")

    gm.page.wait_for_function("wire.dialled.length > 4")
    waits = [later - earlier for earlier, later in pairwise(wire.dialled()[1:5])]
    assert all(wait >= least for wait, least in zip(waits, (249, 499, 999), strict=True)), waits
    game.daemon.start()
    player.expect_state("ready")

    blink = "for (const up of [false, true]) Hooks.callAll('userConnected', game.users.activeGM, up)"
    player.page.evaluate(blink)
    player.expect_state("ready")

    gm.page.goto("about:blank")
    player.expect_state("noGM")
    assert player.do("attack", field.wulf, field.odo)["text"] == "Estoc needs a GM in the game. Nothing was done."
    gm.load()
    player.expect_state("ready")
    player.settle()
    expect(player.cards).to_have_count(0)


def test_of_two_tabs_one_writes_and_the_other_takes_over(play):
    game = play(field := Skirmish())
    first, second, player = game.gm, game.seat(GM, beside=game.gm), game.seat(PLAYER1)
    second.indicator.click()
    expect(second.window("connection")).to_contain_text("Another tab, of Gamemaster, talks to the daemon")
    assert second.do("adjust", field.odo, hits=150)["status"] == "done"
    expect(player.cards).to_have_count(1)

    second.button("connection", "takeOver").click()
    expect(second.window("connection")).to_contain_text("Keep this tab open")
    assert first.do("adjust", field.odo, hits=140)["status"] == "done"

    second.page.close()
    first.indicator.click()
    expect(first.window("connection")).to_contain_text("Keep this tab open")
    player.expect_state("ready")
    assert player.do("go_prone", field.wulf)["status"] == "done"
    expect(player.cards).to_have_count(3)
    assert game.health(field.odo) == 140


def test_a_second_gm_with_no_daemon_plays_through_the_first(play):
    game = play(field := Skirmish())
    second = game.seat(GM2)
    second.add_combatants()
    second.begin_combat()
    expect(second.cards).to_have_count(1)
    assert second.do("adjust", field.odo, hits=120)["status"] == "done"
    assert game.health(field.odo) == 120
    second.tool("estoc-gm")
    expect(second.window("gm")).to_contain_text("120 / 200")
    assert {message["author"] for message in game.server.database.all("ChatMessage").values()} == {GM}


def test_a_second_gm_with_a_daemon_of_its_own_does_not_write(play, tmp_path):
    game = play(field := Skirmish())
    second = game.seat(GM2)
    with FixedPortDaemon(tmp_path) as other:
        game.pair(second, other)
        second.indicator.click()
        expect(second.window("connection")).to_contain_text("This world is not as Estoc left it")
        expect(second.window("connection")).to_contain_text("your actions go through a tab of Gamemaster")
        assert second.do("adjust", field.odo, hits=120)["status"] == "done"
        assert game.gm.api("undo")["status"] == "done"
        assert game.health(field.odo) == 200


def test_two_players_strike_one_foe_at_once(play):
    game = play(field := Skirmish())
    players = game.seat(PLAYER1), game.seat(PLAYER2)
    game.begin()
    game.gm.do("adjust", field.odo, add=["motionless"], sheet={"hits": 200, "armour": 20})
    stall = game.server.stall_write()
    start(players[0], "attack", field.wulf, field.odo)
    stall.wait()
    start(players[1], "attack", field.edda, field.odo)
    stall.release()
    assert [outcome(player)["status"] for player in players] == ["done", "done"]

    both = game.health(field.odo)
    game.gm.api("undo")
    assert both < game.health(field.odo) < 200
    game.gm.api("undo")
    assert game.health(field.odo) == 200


def test_a_token_deleted_in_the_middle_of_an_action(play):
    game = play(field := Skirmish())
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()
    stall = game.server.stall_write()
    start(gm, "attack", field.wulf, field.odo, modifier=60)
    stall.wait()
    start(player, "close", field.wulf, field.odo)
    gm.delete(field.odo)
    stall.release()

    assert outcome(gm)["status"] == "done"
    assert outcome(player) == {"status": "refused", "text": "That token is not on the scene.", "rule": ""}
    expect(player.cards.last).to_contain_text("Odo")
    assert player.do("go_prone", field.wulf)["status"] == "done"


def test_hits_edited_while_the_daemon_was_off_are_kept(play):
    game = play(field := Skirmish())
    game.daemon.kill()
    game.edit_health(field.wulf, 90)
    game.daemon.start()
    game.gm.try_now()
    expect(game.gm.cards).to_have_count(1)
    game.gm.settle()
    assert (game.health(field.wulf), game.badge(field.wulf)["hits"]) == (90, [90, 200])
    game.gm.api("undo")
    assert game.health(field.wulf) == 200


def test_hits_edited_under_a_delivery_are_the_gms_to_settle(play):
    game = play(field := Skirmish())
    gm = game.gm
    for button, kept in (("Keep the actor's", 33), ("Use Estoc's value", 150)):
        stall = game.server.stall_write()
        start(gm, "adjust", field.wulf, hits=150)
        stall.wait()
        game.edit_health(field.wulf, 33 if kept == 33 else 44)
        stall.release()
        gm.page.get_by_role("button", name=button).click()
        assert outcome(gm)["status"] == "done"
        gm.settle()
        assert (game.health(field.wulf), game.badge(field.wulf)["hits"]) == (kept, [kept, 200])


def test_a_write_that_keeps_failing_waits_for_the_gm(play):
    game = play(field := Skirmish())
    for nth in (1, 2, 3):
        game.server.fail_write(nth)
    start(game.gm, "adjust", field.wulf, hits=150)
    expect(game.gm.page.locator(".estoc-prompt")).to_contain_text("The server failed to save the change")
    assert game.health(field.wulf) == 200
    game.gm.page.get_by_role("button", name="Try again").click()
    assert (outcome(game.gm)["status"], game.health(field.wulf)) == ("done", 150)


def test_the_tracker_stepped_back_asks_the_gm(play):
    game = play(field := Skirmish())
    gm = game.gm
    game.begin()
    first = game.initiatives()
    gm.next_round()
    gm.do("adjust", field.odo, hits=100)

    gm.previous_round()
    expect(gm.window("tracker")).to_contain_text("The tracker shows round 1, but the fight is in round 2.")
    gm.button("tracker", "restore").click()
    expect(gm.window("tracker")).to_have_count(0)
    assert (game.round(), game.health(field.odo)) == (2, 100)

    gm.previous_round()
    gm.button("tracker", "rewind").click()
    expect(gm.window("tracker")).to_have_count(0)
    assert (game.round(), game.health(field.odo), game.initiatives()) == (1, 200, first)


def test_a_restored_world_is_not_written_until_the_gm_chooses(play):
    game = play(field := Skirmish())
    gm = game.gm
    game.begin()
    gm.do("adjust", field.odo, hits=180)
    backup = game.server.snapshot()

    for choice, hits in (("update", 60), ("rewind", 180)):
        gm.do("adjust", field.odo, hits=120)
        gm.do("adjust", field.odo, hits=60)
        game.restore(backup)
        writes = game.server.writes
        gm.expect_state("mismatch")
        assert gm.do("adjust", field.odo, hits=1)["status"] == "failed"
        assert game.server.writes == writes

        gm.button("connection", choice).click()
        gm.button("connection", choice).click()
        gm.expect_state("ready")
        gm.settle()
        assert game.health(field.odo) == hits
        gm.tool("estoc-gm")
        expect(gm.window("gm")).to_contain_text(f"{hits} / 200")


EDIT = "async ([id, changes]) => void await canvas.scene.tokens.get(id).update(changes)"


def test_a_token_past_the_limits_is_named_to_the_gm_alone(play):
    game = play(field := Skirmish())
    gm, player = game.gm, game.seat(PLAYER1)
    gm.page.evaluate(EDIT, [id_of(field.odo), {"x": 10**9, "hidden": True}])
    gm.expect_notice("Odo — facts.tokens")
    assert player.do("go_prone", field.wulf)["text"] == "Estoc met an error on the GM's computer. Nothing was done."
    gm.page.evaluate(EDIT, [id_of(field.odo), {"x": 1500}])
    assert player.do("go_prone", field.wulf)["status"] == "done"


def test_the_map_of_a_continent_draws_no_error_until_somebody_is_to_fight_on_it(play):
    field = Battlefield(distance=100, units="km")
    party = field.fighter("The party", (15, 9))
    gm = play(field).gm
    reply = gm.api("equip", {"tokens": [id_of(party)], "preset": "viking_raider"})
    assert (reply["status"], reply["text"].startswith("The party — ")) == ("failed", True)
    expect(gm.notifications).to_have_count(0)


def test_half_an_emoji_in_a_name_does_not_stop_the_fight(play):
    game = play(field := Skirmish())
    cut = r"id => canvas.scene.tokens.get(id).update({ name: '\\ud83d Odo 🐺'.slice(0, -1) }).then(() => null)"
    game.gm.page.evaluate(cut, id_of(field.odo))
    assert game.gm.do("go_prone", field.odo)["status"] == "done"
    expect(game.gm.cards.last).to_contain_text("\\ud83d Odo \ufffd")


def test_an_endless_name_or_height_does_not_stop_the_scene(play):
    game = play(field := Skirmish())
    spoil = "id => canvas.scene.tokens.get(id).update({ name: 'O'.repeat(5000), elevation: 1e12 }).then(() => null)"
    game.gm.page.evaluate(spoil, id_of(field.odo))
    assert game.gm.do("go_prone", field.odo)["status"] == "done"


def test_a_round_that_starts_during_an_earlier_delivery_has_the_turn_at_the_top(play):
    field = Battlefield()
    slow = field.fighter("Slow", (15, 8), "peasant_levy")
    field.fighter("Quick", (15, 12), "peasant_levy", sheet={"quickness": 50})
    game = play(field)
    gm, wire = game.gm, Wire(game.gm)
    gm.expect_state("ready")
    game.begin()
    wire.hold("answer")
    start(gm, "adjust", slow, initiative=99)
    wire.wait()
    gm.next_round()
    wire.cut()
    gm.expect_state("ready")
    gm.settle()
    assert gm.page.evaluate("game.combats.active.turns.map(({ name }) => name)") == ["Quick", "Slow"]
    assert gm.page.evaluate("[game.combats.active.round, game.combats.active.turn]") == [2, 0]

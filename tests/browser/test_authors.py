"""A player who edits its token or actor from the console, and what the GM's tabs make of it."""

from playwright.sync_api import expect

from testkit.browser.field import Skirmish
from testkit.standin import GM2, PLAYER1
from tests.browser.test_rmss import Cave

FIELDS = ("x", "y", "elevation", "width", "height", "disposition", "rotation")
SWAP = """actor.updateEmbeddedDocuments("Item", actor.items.filter(item => item.type === "weapon")
  .map(item => ({ _id: item.id, "system.equipped": !item.system.equipped })))"""


def run(seat, token, call):
    script = f"async uuid => {{ const token = foundry.utils.fromUuidSync(uuid), {{ actor }} = token; await {call}; }}"
    seat.page.evaluate(script, token)


def shape(game, token):
    return {field: game.read(token)[field] for field in FIELDS}


def test_each_cheat_of_a_gripped_player_is_put_back(play, generation):
    game = play(field := Skirmish())
    game.begin()
    game.gm.do("adjust", field.odo, field.wulf, close=True, grip="body")
    player, start = game.seat(PLAYER1), shape(game, field.wulf)
    for change, words in [
        ("elevation: 5", "grip"),
        ("width: 40, height: 40", "size of Wulf"),
        ("disposition: -1", "disposition of Wulf"),
        ("y: 1400", "grip"),
    ]:
        for options in ("{}", "{ estoc: true }"):  # the second passes itself off as the module
            run(player, field.wulf, f"token.update({{ {change} }}, {options})")
            player.expect_notice(words)
            player.settle()
            assert shape(game, field.wulf) == start, change


def test_a_players_hits_wait_for_the_gm_and_the_card_names_the_player(play):
    game = play(field := Skirmish())
    game.gm.do("adjust", field.wulf, hits=0)
    player = game.seat(PLAYER1)
    run(player, field.wulf, "actor.update({ 'system.health.value': 100 })")
    player.expect_notice("until the GM approves")
    assert game.health(field.wulf) == 0
    expect(game.gm.window("question")).to_contain_text("Player 1")
    game.gm.window("question").get_by_role("button", name="Approve").click()
    expect(player.cards.last).to_contain_text("edit made by Player 1")
    assert game.health(field.wulf) == 100


def test_authors_outlast_the_daemon_and_the_gms_reload(play):
    game = play(field := Skirmish())
    gm = game.gm
    game.begin()
    player = game.seat(PLAYER1)
    game.daemon.kill()
    run(player, field.wulf, "token.update({ width: 2, height: 2 })")
    run(gm, field.edda, "token.update({ width: 2, height: 2 })")
    game.edit_health(field.edda, 31)
    gm.load()
    game.daemon.start()
    gm.try_now()
    player.expect_notice("size of Wulf")
    gm.settle()
    assert [game.read(token)["width"] for token in (field.wulf, field.edda)] == [1, 2]
    assert game.badge(field.edda)["hits"][0] == 31


def test_a_standby_tab_knows_who_made_the_changes_that_it_takes_over(play):
    game = play(field := Skirmish())
    second = game.join(GM2)
    game.pair(second, game.daemon)
    player = game.seat(PLAYER1)
    game.daemon.kill()
    run(player, field.wulf, "token.update({ width: 2, height: 2 })")
    run(game.gm, field.edda, "token.update({ width: 2, height: 2 })")
    game.gm.page.close()
    game.daemon.start()
    second.try_now()
    player.expect_notice("size of Wulf")
    assert [game.read(token)["width"] for token in (field.wulf, field.edda)] == [1, 2]


def test_a_disarmed_player_edits_its_rmss_actor_in_vain_until_the_fight_ends(play):
    game = play(field := Cave())
    gm = game.gm
    game.begin()
    gm.do("adjust", field.aldric, weapon="")
    player = game.seat(PLAYER1)
    run(player, field.aldric, SWAP)
    expect(question := gm.window("question")).to_contain_text("Arming sword → Dagger")
    run(player, field.aldric, "actor.update({ 'system.attributes.hits.max': 500 })")
    player.settle()
    player.expect_notice("keeps the old sheet")
    expect(question).to_contain_text("withdrawn")  # the second edit is not slipped under the GM's pointer
    question.get_by_role("button", name="Answer").click()
    question.get_by_role("button", name="Refuse").click()
    run(gm, field.aldric, "actor.update({ 'system.attributes.hits.current': 70 })")  # adopts no other edit
    gm.settle()
    assert game.badge(field.aldric)["hits"] == [70, 90]
    expect(player.open_panel(field.aldric)).not_to_contain_text("Dagger · Round shield")
    gm.end_combat()
    gm.settle()
    assert game.badge(field.aldric)["hits"] == [70, 500]


def test_a_player_neither_takes_a_foes_actor_nor_skips_a_round_nor_floods_the_daemon(play):
    game = play(field := Skirmish())
    game.begin()
    game.gm.do("adjust", field.wulf, hits=10)
    player, start = game.seat(PLAYER1), game.read(field.wulf)
    for change in (f"actorId: '{game.read(field.odo)['actorId']}'", "actorLink: !token.actorLink"):
        run(player, field.wulf, f"token.update({{ {change} }})")
        player.expect_notice("actor of Wulf")
        player.settle()
        assert [game.read(field.wulf)[key] for key in ("actorId", "actorLink")] == [
            start["actorId"],
            start["actorLink"],
        ]
        assert (game.badge(field.wulf)["hits"][0], game.health(field.wulf), game.health(field.odo)) == (10, 10, 200)

    assert "too large" in player.do("stance", field.wulf, label="x" * 300_000)["text"]

    run(player, field.wulf, "game.combats.contents[0].update({ round: 0 })")
    player.settle()
    assert game.round() == 1
    run(player, field.wulf, "game.combats.contents[0].update({ round: 2, turn: 0 })")
    expect(game.gm.window("tracker")).to_be_visible()

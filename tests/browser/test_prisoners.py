"""Taking a prisoner at the table."""

from playwright.sync_api import expect

from testkit.browser.field import Skirmish
from testkit.standin import PLAYER1


def test_a_player_binds_a_foe_and_its_token_follows_the_players(play):
    game = play(field := Skirmish())
    gm, player = game.gm, game.seat(PLAYER1)
    gm.do("adjust", field.odo, add=["unconscious"])
    player.act(field.wulf, "bind", field.odo)
    expect(player.icon(field.odo, "bound")).to_be_visible()
    game.begin()
    player.act(field.wulf, "drag", field.odo)
    expect(player.icon(field.wulf, "gripping")).to_be_visible()
    expect(player.window("panel").get_by_role("button", name="Release")).to_be_visible()
    player.close("panel")
    player.drag(field.wulf, 0, 4)
    expect(player.page.get_by_text("drags Odo")).to_be_visible()
    gm.settle()
    assert [(game.read(token)["x"], game.read(token)["y"]) for token in (field.wulf, field.odo)] == [
        (1500, 1300),
        (1500, 1200),
    ]

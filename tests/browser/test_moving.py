"""Drags in a fight obey the rules of moving, whoever makes them."""

from playwright.sync_api import expect

from testkit.browser.field import Battlefield
from testkit.standin import PLAYER1
from testkit.standin.world import id_of

DRAG = """async ([id, x, options, waypoints]) => {
  const { updateTokens } = await import("/page/scenes.mjs");
  await updateTokens(canvas.scene, [{ _id: id, x }], options, "dragging", waypoints);
}"""


def test_a_drag_is_cut_short_on_a_space_and_the_gm_lets_it_stand_or_places_the_token(play):
    field = Battlefield()
    wulf = field.fighter("Wulf", (2, 9), "viking_raider", owner=PLAYER1, facing="east")
    odo = field.fighter("Odo", (6, 9), "frankish_warrior", facing="west")
    field.wall(field.map, (9, 0), (9, 16))
    game = play(field)
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()

    def column(token):
        gm.settle()
        return game.read(token)["x"] / 100

    player.drag(wulf, 6, 0)
    expect(player.cards.last).to_contain_text("Wulf is stopped by Odo")
    assert column(wulf) == 5
    expect(player.chat.get_by_role("button", name="let the whole move stand")).to_have_count(0)
    gm.chat.get_by_role("button", name="Wulf: let the whole move stand").click()
    assert column(wulf) == 8

    gm.drag(odo, 0, 2)
    gm.drag(odo, 6, 0)
    expect(gm.cards.last).to_contain_text("Odo is stopped by a wall")
    assert column(odo) == 8
    gm.drag(odo, 1, 0)  # it gets nowhere, and goes back
    assert column(odo) == 8
    gm.page.evaluate(DRAG, [id_of(odo), 1200, {"constrainOptions": {"ignoreWalls": True}}, []])
    assert column(odo) == 12

    marsh = {"x": 1500, "y": 1100, "intermediate": True, "terrain": {"difficulty": 100}}
    gm.page.evaluate(DRAG, [id_of(odo), 1800, {}, [marsh]])
    expect(gm.cards.last).to_contain_text("with no activity left")
    assert column(odo) == 12

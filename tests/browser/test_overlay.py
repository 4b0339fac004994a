"""The rules on the map, in a browser."""

from playwright.sync_api import expect

from testkit.browser.field import Skirmish
from testkit.standin import PLAYER1

# Holds back the requests about a drag, until `release()`.
HOLD = """() => {
  const emit = game.socket.emit;
  const held = [];
  game.socket.emit = (...parts) => parts[1]?.body?.intent?.path ? held.push(parts) : emit(...parts);
  globalThis.held = held;
  globalThis.release = () => held.splice(0).forEach(parts => emit(...parts));
}"""


def begun(play):
    game = play(field := Skirmish())
    player = game.seat(PLAYER1)
    game.begin()
    player.close("reminder")
    player.select(field.wulf)
    expect(player.drawings).to_contain_text("Can move 31.5 m")
    return game, field, player


def test_the_overlay_follows_a_drag_and_a_blow_and_can_be_turned_off(play):
    game, field, player = begun(play)
    game.gm.roll("attack", field.wulf, field.odo, 95, 10, modifier=60)
    for seat in (player, game.gm):
        seat.page.wait_for_function("standIn.floated.some(text => text.startsWith('Critical'))")
    assert "floats" not in str(game.server.database.all("ChatMessage"))

    game.gm.next_round()
    player.close("reminder")
    player.start_drag(field.wulf, -7, 0)
    expect(player.drawings).to_contain_text("10.5 m · 30% activity")
    expect(game.gm.drawings).to_have_text("")
    player.drop()
    expect(player.drawings).to_contain_text("Can move 21 m")
    expect(player.drawings).not_to_contain_text("activity")

    player.set("overlay", False)
    expect(player.drawings.locator("polyline, text")).to_have_count(0)


def test_the_answer_for_a_place_that_the_drag_has_left_is_not_drawn(play):
    _, field, player = begun(play)
    page = player.page
    page.evaluate(HOLD)
    player.start_drag(field.wulf, -7, 0)
    page.wait_for_function("held.length === 1")
    left = player.token(field.wulf).bounding_box()
    page.mouse.move(left["x"] + left["width"] / 2, left["y"] + left["height"] * 3.5, steps=20)
    page.evaluate("release()")
    page.wait_for_function("held.length === 1")
    assert "activity" not in player.drawings.text_content()
    page.evaluate("release()")
    expect(player.drawings).to_contain_text("4.5 m · 10% activity")

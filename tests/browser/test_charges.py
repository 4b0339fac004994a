"""A charge from the panel, and a shot in passing."""

from playwright.sync_api import expect

from testkit.browser.field import Battlefield
from testkit.standin import PLAYER1


def test_a_charge_is_one_click_and_one_undo(play):
    field = Battlefield(playerOdds=True)
    hugh = field.fighter(
        "Hugh",
        (18.5, 13.5),
        "norman_knight",
        owner=PLAYER1,
        facing="north",
        sheet={"skills": {"riding": [30, 900], "spears": [15, 80], "mounted_combat": [15, 80]}},
    )
    horse = field.horse("Bayard", (18, 13), "destrier", rider=hugh, owner=PLAYER1, facing="north")
    odo = field.fighter("Odo", (18, 3), "saxon_spearman")
    game = play(field)
    player = game.seat(PLAYER1, lang="fr")
    player.page.set_viewport_size({"width": 1366, "height": 768})
    player.target(odo)
    game.begin()
    before = [game.read(token)["y"] for token in (hugh, horse)]
    player.open_panel(hugh)
    expect(player.button("panel", "charge")).to_be_focused()
    box = player.panel.bounding_box()
    assert box["y"] + box["height"] <= 768
    game.gm.do("stance", odo, braced=True)
    player.settle()
    player.button("panel", "charge").click()
    player.settle()
    expect(player.chat.last).to_contain_text("keeps its nerve")
    game.gm.settle()
    assert game.read(horse)["y"] == 400
    game.gm.api("undo")
    game.gm.settle()
    assert [game.read(token)["y"] for token in (hugh, horse)] == before


def test_a_ride_by_shot_is_a_drag_and_a_click(play):
    field = Battlefield()
    bayan = field.fighter("Bayan", (17.5, 14.5), "avar_horse_archer", owner=PLAYER1, facing="north")
    field.horse("Pony", (17, 14), "steppe_pony", rider=bayan, owner=PLAYER1, facing="north")
    odo = field.fighter("Odo", (15, 6), "frankish_warrior")
    game = play(field)
    gm = game.gm
    game.begin()
    gm.drag(bayan, 0, -13)
    gm.settle()
    gm.act(bayan, "shoot", odo)
    expect(gm.chat.last).to_contain_text("rides by")
    expect(gm.chat.last).not_to_contain_text("rear")

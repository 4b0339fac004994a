"""A cavalry action against a shield wall, and a footman's walk up to it, all by drags."""

from playwright.sync_api import expect

from testkit.browser.field import ROTATIONS, Battlefield
from testkit.standin import PLAYER1, PLAYER2


def test_a_knight_is_stopped_by_the_wall_and_a_footman_runs_up_and_strikes(play):
    field = Battlefield()
    skills = {"riding": [30, 900], "spears": [15, 80], "mounted_combat": [15, 80]}
    hugh = field.fighter("Hugh", (15.5, 13.5), "norman_knight", owner=PLAYER1, facing="north", sheet={"skills": skills})
    field.horse("Bayard", (15, 13), "destrier", rider=hugh, owner=PLAYER1, facing="north")
    wulf = field.fighter("Wulf", (18, 11), "viking_raider", owner=PLAYER2)
    wall = [
        field.fighter(name, (15 + at, 5), "saxon_spearman") for at, name in enumerate(("Aelf", "Bada", "Cena", "Dudd"))
    ]
    game = play(field)
    gm, knight, footman = game.gm, game.seat(PLAYER1), game.seat(PLAYER2)
    for each in wall:
        gm.do("form_wall", each, formation="wall")
    game.begin()

    knight.close("reminder")
    knight.select(hugh)
    knight.start_drag(hugh, 0, -12)
    expect(knight.drawings).to_contain_text("Stopped by the shield wall")
    knight.drop()
    expect(knight.cards.last).to_contain_text("stopped by the shield wall")
    expect(knight.cards.last).not_to_contain_text("in passing")

    footman.close("reminder")
    footman.drag(wulf, 0, -5)
    footman.settle()
    footman.act(wulf, "attack", wall[-1])
    expect(footman.cards.last).to_contain_text("Reduced activity")
    expect(footman.cards.last).not_to_contain_text("Reverse stroke")
    assert game.read(wulf)["rotation"] == ROTATIONS["north"]

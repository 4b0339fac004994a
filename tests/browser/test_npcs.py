"""Playing the NPCs, in a browser."""

from playwright.sync_api import expect

from testkit.browser.field import Battlefield
from testkit.standin import PLAYER1, PLAYER2
from testkit.standin.world import id_of


class Ambush(Battlefield):
    """Four NPCs, of whom one must go round a fence, and two players' characters who can take it."""

    def __init__(self, **options):
        super().__init__(**options)
        self.id, stout = "ambush", {"sheet": {"hits": 300}}
        self.wulf = self.fighter("Wulf", (16, 10), "viking_raider", owner=PLAYER1, facing="north", **stout)
        self.edda = self.fighter("Edda", (18, 12), "sword_and_buckler", owner=PLAYER2, facing="north", **stout)
        self.band = [
            self.fighter("Odo", (16, 7), "frankish_warrior"),
            self.fighter("Drogo", (15, 4), "saxon_spearman"),
            self.fighter("Hamo", (18, 2), "english_longbowman"),
            self.fighter("Milo", (15, 14), "peasant_levy", facing="east"),
        ]
        self.wall(self.map, (14, 6), (16.5, 6), sight=0)


def begin_in_order(game, *tokens):
    """Begin the combat, with a Quickness that puts these in order."""
    for rank, token in enumerate(tokens):
        game.gm.api("equip", {"tokens": [id_of(token)], "sheet": {"quickness": 90 - 20 * rank}})
    game.begin()


def whose_turn(seat):
    return seat.page.locator("#combat .combatant.active .name")


def test_the_gm_previews_changes_accepts_and_undoes(play, generation):
    game = play(field := Ambush())
    gm, player, (odo, drogo, *others) = game.gm, game.seat(PLAYER1), field.band
    begin_in_order(game, odo, drogo, field.wulf, *others, field.edda)
    start, window = [game.read(each)["y"] for each in (odo, drogo)], gm.window("npcs")
    gm.page.locator(".estoc-play-npcs").click()
    expect(gm.drawings).to_contain_text("2. ")
    window.locator(f'[name="this_turn.token.{id_of(drogo)}"]').select_option(label="Skip")
    expect(window).to_contain_text("is skipped")
    expect(gm.drawings).not_to_contain_text("2. ")
    expect(player.page.locator(".estoc-play-npcs")).to_have_count(0)
    expect(player.drawings.locator("polyline")).to_have_count(0)

    gm.button("npcs", "accept").dblclick()
    expect(whose_turn(player)).to_have_text("Wulf")
    expect(window).to_contain_text("It is Wulf’s turn.")
    expect(gm.drawings.locator("polyline")).to_have_count(0)
    assert [game.read(each)["y"] != was for each, was in zip((odo, drogo), start, strict=True)] == [True, False]
    gm.api("undo")
    expect(whose_turn(player)).to_have_text("Odo")
    assert game.read(odo)["y"] == start[0]


def test_the_key_and_a_macro_play_with_no_preview(play):
    game = play(field := Ambush(npcPreview=False))
    gm, (odo, drogo, *others) = game.gm, field.band
    gm.page.keyboard.press("Shift+KeyL")
    gm.expect_notice("begin the combat")
    gm.close("npcs")
    begin_in_order(game, odo, field.wulf, drogo, field.edda, *others)
    assert gm.api("giveOrders", {"side": "hostile", "tactic": "hold"})["status"] == "done"
    assert gm.api("playNpcs")["text"].endswith("It is Wulf’s turn.")
    gm.page.locator("#combat [data-action=nextTurn]").click()
    expect(whose_turn(gm)).to_have_text("Drogo")
    gm.page.evaluate("new Promise(done => setTimeout(done, 500))")  # or it is half of a double press with the key's
    gm.page.locator(".estoc-play-npcs").dblclick()
    expect(whose_turn(gm)).to_have_text("Edda")
    expect(gm.window("npcs")).to_have_count(0)

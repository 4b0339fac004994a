"""What the cards and the report tell a GM and a player."""

from playwright.sync_api import expect

from testkit.browser.field import Battlefield
from testkit.standin import PLAYER1


class Ford(Battlefield):
    def __init__(self):
        super().__init__(realDice=True)
        self.wulf = self.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER1, facing="north")
        self.odo = self.fighter("Odo", (15, 8), "peasant_levy", sheet={"hits": 1})
        self.guy = self.fighter("Guy", (14, 9), "frankish_warrior", sheet={"hits": 900}, facing="east")


def test_cards_name_the_weapon_and_the_report_keeps_a_deleted_victim(play):
    game = play(field := Ford())
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()
    gm.set("realDice", False)
    gm.do("attack", field.wulf, field.odo, hand="both", modifier=300)
    expect(player.cards.last).to_contain_text("Wulf strikes with the Viking sword.")
    gm.do("move", field.wulf, to=[29, 22], force=True)
    expect(player.cards.last).to_contain_text("Wulf moves.")
    gm.do("drop", field.wulf)
    expect(player.cards.last.locator(".estoc-what")).to_have_text("Drop: Viking sword")

    gm.delete(field.odo)
    gm.settle()
    gm.end_combat()
    gm.button("aftermath", "report").click()
    for seat in (gm, player):
        expect(seat.window("report").locator("tr", has_text="Wulf").first.locator("td").last).to_contain_text("Odo")
    expect(gm.window("report").locator("tr", has_text="Odo")).to_have_count(2)

"""An imported critical's card, and the form in which the GM corrects it."""

from playwright.sync_api import expect

from bridge.tables import corrections_file
from rules_core.book.tables import Cell
from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import Skirmish
from testkit.standin import PLAYER1
from tests.bridge.play.test_rereading import shelve


def test_the_gm_corrects_a_reading_from_the_card_then_forgets_it(lay, tmp_path):
    with FixedPortDaemon(tmp_path, "--seed", 1) as daemon:
        daemon.stop()
        shelve(daemon.data)
        game = lay(field := Skirmish(), daemon.start()).open()
        gm, player = game.gm, game.seat(PLAYER1)
        game.begin()
        gm.do("adjust", field.odo, weapon="spatha")
        gm.roll("attack", field.odo, field.wulf, 90, 90)
        expect(player.cards.last).to_contain_text("From the words: death · neck")
        expect(player.chat.get_by_role("button", name="Correct the reading")).to_have_count(0)

        gm.chat.get_by_role("button", name="Correct the reading").click()
        death = gm.window("reading").locator("[name=dies_in]")
        expect(death).to_have_value("0")
        death.fill("")
        gm.window("reading").locator("[name=falls]").select_option(label="Knocked down")
        gm.button("reading", "save").click()
        expect(gm.window("reading")).to_have_count(0)
        expect(player.cards.last).to_contain_text("As corrected by the GM")
        expect(player.icon(field.wulf, "prone")).to_be_visible()
        assert [each.effects for each in corrections_file.load(daemon.data)] == [{"dies_in": None, "falls": "prone"}]

        gm.chat.get_by_role("button", name="Correct the reading").last.click()
        expect(death).to_have_value("")
        gm.button("reading", "forget").click()
        gm.expect_notice("is forgotten")
        assert corrections_file.load(daemon.data) == []


def test_a_doubtful_cell_is_confirmed_with_enter_and_listed_in_the_gms_window(lay, tmp_path):
    with FixedPortDaemon(tmp_path, "--seed", 1) as daemon:
        daemon.stop()
        shelve(daemon.data, Cell(11, unreadable="110"))
        game = lay(field := Skirmish(), daemon.start()).open()
        gm = game.gm
        gm.do("adjust", field.odo, weapon="spatha")
        gm.do("attack", field.odo, field.wulf, modifier=200)
        answer = gm.window("question").locator("[name=answer]")
        expect(answer).to_have_value("11")
        answer.press("Enter")
        expect(gm.cards.last).to_contain_text("Wulf takes 11 hits")

        gm.tool("estoc-gm")
        gm.button("gm", "corrections").click()
        expect(gm.window("corrections")).to_contain_text("Reads 11")
        gm.button("corrections", "forget-1").click()
        expect(gm.window("corrections")).to_contain_text("No table has been corrected.")

"""An imported critical's card, and the form in which the GM corrects it."""

from playwright.sync_api import expect

from bridge.tables import corrections_file
from tests.bridge.daemon.test_rereading import shelve
from tests.browser.daemon import Daemon
from tests.browser.field import Skirmish
from tests.standin import PLAYER1


def test_the_gm_corrects_a_reading_from_the_card_then_forgets_it(lay, tmp_path):
    with Daemon(tmp_path, "--seed", 1) as daemon:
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

"""The Setup window's house rules, backups and doctor's report, by clicks."""

import json

from playwright.sync_api import expect

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import Skirmish
from testkit.standin import PLAYER1


def test_the_gm_switches_a_rule_copies_the_report_and_restores_a_backup(lay, tmp_path):
    with FixedPortDaemon(tmp_path, "--seed", 1) as daemon:
        game = lay(field := Skirmish(), daemon).open()
        gm, player = game.gm, game.seat(PLAYER1)
        gm.tool("estoc-gm")
        gm.button("gm", "setup").click()
        setup = gm.window("setup")

        setup.get_by_text("House rules", exact=True).click()
        setup.get_by_label("Exhaustion").check()
        expect(setup.get_by_role("row").filter(has_text="Exhaustion")).to_contain_text("Your file")
        expect(setup.get_by_label("Exhaustion")).to_be_checked()

        setup.get_by_text("Doctor", exact=True).click()
        gm.button("setup", "examine").click()
        gm.button("setup", "copy").click()
        gm.expect_notice("Copied")
        assert "House rules from" in gm.page.evaluate("standIn.clipboard")

        setup.get_by_text("Backup", exact=True).click()
        gm.button("setup", "back_up").dblclick()
        expect(setup).to_contain_text(".zip is made")
        gm.do("adjust", field.odo, hits=7)
        restore = setup.locator('button[data-key^="restore/"]')
        restore.click()
        restore.click()
        gm.expect_state("mismatch")
        expect(setup.get_by_role("alert")).to_have_text(
            "Estoc is not connected: click its line above the list of players."
        )
        for _ in range(2):
            gm.button("connection", "update").click()
        gm.expect_notice("is restored")
        gm.settle()
        assert game.health(field.odo) == 200
        expect(restore).to_have_count(2)
        player.expect_state("ready")
        assert daemon.data.parent.name not in json.dumps([game.server.sent[PLAYER1], game.server.database.documents])
        daemon.check_log()

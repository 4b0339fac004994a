"""The Setup window, and imports through it."""

import json
import shutil

from playwright.sync_api import expect

from bridge.files.sent import MOST_BYTES
from bridge.tables import store
from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import Battlefield, Skirmish
from testkit.standin import GM2
from tests.bridge.play.test_importing import TABLES, attack_csv


def open_setup(seat):
    seat.page.locator("#open-settings").click()
    seat.page.locator("#settings-config .form-group").first.get_by_role("button").click()
    return seat.window("setup")


def choose(seat, source, path):
    with seat.page.expect_file_chooser() as chooser:
        seat.button("setup", f"choose-{source}").click()
    chooser.value.set_files(path)


def test_a_second_gm_imports_a_folder_that_is_played_at_once_and_not_recorded(lay, tmp_path):
    (folder := tmp_path / "Mes tables").mkdir()
    (folder / "broadsword.csv").write_bytes(attack_csv("17") + b"\n" * 300_000)  # several pieces
    (folder / "cover.png").write_bytes(b"no table")
    with FixedPortDaemon(tmp_path, "--seed", 1, "--record", tmp_path / "recording") as daemon:
        game = lay(field := Skirmish(), daemon).open()
        second = game.seat(GM2)
        second.tool("estoc-gm")
        second.button("gm", "setup").click()
        choose(second, "folder", folder)
        expect(second.window("setup")).to_contain_text("1 table to import, 0 left out")
        second.button("setup", "import").click()
        expect(second.window("setup")).to_contain_text("Your tables (1)")
        game.gm.expect_notice("tables")
        game.gm.do("adjust", field.odo, weapon="arming_sword")
        game.gm.do("attack", field.odo, field.wulf, modifier=200)
        expect(game.gm.cards.last).to_contain_text("Wulf takes 17 hits")
        assert "upload" not in (tmp_path / "recording").read_text(encoding="utf-8")


def test_a_second_gm_who_reloads_leaves_no_half_upload(lay, tmp_path):
    (file := tmp_path / "large.csv").write_bytes(b"\n" * MOST_BYTES)
    game = lay(Battlefield()).open()
    second = game.seat(GM2)
    window = open_setup(game.gm)
    open_setup(second)
    choose(second, "files", file)
    expect(window).to_contain_text("Sending the files")
    second.load()
    expect(game.gm.button("setup", "stop")).to_have_count(0)
    expect(game.gm.button("setup", "import")).to_have_count(0)


def test_one_button_imports_the_tables_of_rmss_in_a_world_with_no_scene(lay, tmp_path):
    system = tmp_path / "rmss"
    (arms := system / "module/combat/tables/arms").mkdir(parents=True)
    shutil.copy(TABLES / "arms/broadsword.json", arms)
    (arms / "index.json").write_text(json.dumps(["broadsword", "lost"]))
    field = Battlefield()
    del field.documents[field.map]
    field.system, field.folders = "rmss", {"/systems/rmss/": system}
    with FixedPortDaemon(tmp_path) as daemon:
        game = lay(field, daemon).open()
        gm = game.gm
        window = open_setup(gm)
        gm.button("setup", "choose-system").click()
        gm.expect_notice("arms/lost.json")
        expect(window).to_contain_text("1 table imported and in play")
        assert store.stored_keys(daemon.data) == [("attack", "broadsword")]
        assert all("/systems/rmss/" in error for error in game.take_errors())  # the files that it lacks


def test_a_roster_is_imported_and_downloaded(lay, tmp_path):
    (file := tmp_path / "party.csv").write_text("name;hits\nAliénor;72\n", encoding="utf-8")
    with FixedPortDaemon(tmp_path) as daemon:
        gm = lay(Battlefield(), daemon).open().gm
        window = open_setup(gm)
        gm.button("setup", "tab/characters").click()
        choose(gm, "file", file)
        gm.button("setup", "import").click()
        expect(window).to_contain_text("1 sheet imported")
        window.locator("[name=format]").select_option(label="CSV")
        gm.button("setup", "export").click()
        with gm.page.expect_download() as download:
            gm.button("setup", "download").click()
        assert download.value.suggested_filename == "roster.csv"
        assert "Aliénor,72" in download.value.path().read_text(encoding="utf-8-sig")

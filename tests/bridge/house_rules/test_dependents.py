"""A weapon, shield or table that goes missing: its dependents are named, and the rest plays on."""

import pytest

from testkit.client import SWORDSMAN, Client, done
from testkit.in_process import InProcessDaemon
from testkit.process import Daemon
from tests.bridge.tables.command import FIXTURES, Estoc

FIGURES = 'length = 1\ncritical = "slash"\nfumble = 3\n'
FALX = '[weapons.falx]\nname = "Falx"\nfamily = "long_blades"\ntable = "broadsword"\n' + FIGURES
PELTA = '[shields.pelta]\nname = "Pelta"\nfamily = "bucklers"\ntable = "shield_bash"\n' + FIGURES
PELTA += "melee_db = 10\nmost_db = 20\nmissile_db = 10\nshelter = 20\n"
RENAMED = FALX.replace("weapons.falx", "weapons.sica")
RULES = "data/house-rules.toml"


@pytest.fixture
def estoc(tmp_path):
    return Estoc(tmp_path)


def duel(daemon, **sheet):
    table = Client(daemon)
    table.connect()
    table.enlist("wulf", 0, 0, 0, "danes", sheet)
    table.enlist("odo", 1, 0, 180, "franks", {"weapon": "mace"})
    return table


def refusal(table):
    reply = table.act("attack", "wulf", "odo")
    assert reply["status"] == "refused", reply
    return reply["text"]


def import_table(estoc):
    estoc.ok("tables", "import", "--name", "reaper", next(FIXTURES.rglob("broadsword.csv")))


@pytest.mark.parametrize(("left", "name"), [(RENAMED + PELTA, "falx"), (FALX, "pelta")], ids=["weapon", "shield"])
def test_the_bearers_attack_is_refused_until_its_gear_is_back(estoc, left, name):
    estoc.write(RULES, FALX + PELTA)
    with InProcessDaemon(estoc.folder) as daemon:
        table = duel(daemon, weapon="falx", shield="pelta")
        estoc.write(RULES, left)
        daemon.look_around()
        assert f"Wulf holds “{name}”" in refusal(table)
        assert any(f"“{name}”, which is needed by: Wulf." in show["text"] for show in table.shows)
        assert table.view("panel", token="wulf")
        assert f"“{name}”, which is needed by: Wulf." in estoc.refused("doctor")
        estoc.write(RULES, FALX + PELTA)
        daemon.look_around()
        table.do("attack", "wulf", "odo")


def test_a_daemon_starts_without_the_weapon_and_tells_the_gm_who_lacks_it(estoc):
    guard = '[presets.guard]\nname = "Guard"\nweapon = "falx"\n'
    estoc.write(RULES, FALX + guard)
    estoc.ok("roster", "import", estoc.write("party.csv", "name,weapon\nBerthe,Falx"))
    with InProcessDaemon(estoc.folder) as before:
        table = duel(before, weapon="falx", shield="buckler")
    estoc.write(RULES, RENAMED + guard)
    with Daemon(estoc.folder) as table.daemon:
        table.connect()
        notice = table.hear()["text"]
        assert "needed by: presets.guard (house-rules.toml), Berthe (roster.json), Wulf." in notice
        assert "Wulf holds “falx”" in refusal(table)
        table.do("attack", "odo", "wulf")
        table.close()


def test_a_sheet_that_lacks_its_weapon_is_blamed_kept_and_mended(estoc):
    estoc.write(RULES, FALX)
    estoc.ok("roster", "import", estoc.write("party.csv", "name,weapon\nBerthe,Falx"))
    estoc.write(RULES, RENAMED)
    report = estoc.refused("rules", "check")
    assert "Berthe (roster.json)" in report
    assert "presets.berthe" not in report
    estoc.ok("roster", "import", estoc.write("party.csv", "name,hits\nBerthe,50"))
    assert 'hits = 50\nweapon = "falx"' in estoc.ok("roster", "export")
    estoc.ok("roster", "import", estoc.write("party.csv", "name,weapon\nBerthe,sica"))
    estoc.ok("rules", "check")


def test_a_table_that_is_needed_is_removed_only_by_force(estoc):
    import_table(estoc)
    estoc.write(RULES, FALX.replace("broadsword", "reaper"))
    estoc.ok("roster", "import", estoc.write("party.csv", "name,attack table\nBear,reaper"))
    with InProcessDaemon(estoc.folder) as daemon:
        table = duel(daemon, weapon="falx")
        for names in (["reaper"], ["--all"]):
            report = estoc.refused("tables", "remove", *names)
            assert "attack/reaper is needed by: weapons.falx (house-rules.toml), Bear (roster.json), Wulf." in report
        assert "reaper" in estoc.tables.attack
        estoc.ok("tables", "remove", "--force", "reaper")
        daemon.look_around()
        assert "no attack table “reaper”" in refusal(table)
        import_table(estoc)
        daemon.look_around()
        done(table.act("attack", "wulf", "odo"))


@pytest.mark.parametrize("metres", [1.5, 6])
def test_an_npc_that_can_do_nothing_for_a_missing_table_says_so(estoc, metres):
    estoc.write(RULES, FALX.replace("broadsword", "reaper"))
    with InProcessDaemon(estoc.folder) as daemon:
        (table := Client(daemon)).connect()
        table.enlist("wulf", 0, metres, 180, "danes", SWORDSMAN | {"weapon": "falx", "quickness": 50})
        table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"])
        table.ask("give_orders", tokens=["wulf"], orders={"tactic": "hold"})
        table.next_round()
        assert "Wulf: There is no attack table “reaper”" in table.ask("play_npcs", preview=False)["text"]


def test_a_missing_critical_table_refuses_the_attack(estoc):
    estoc.write(RULES, FALX.replace("slash", "frost"))
    with InProcessDaemon(estoc.folder) as daemon:
        assert "no critical table “frost”" in refusal(duel(daemon, weapon="falx"))


def test_a_slip_saved_in_mid_fight_changes_nothing(estoc):
    estoc.write(RULES, FALX)
    with InProcessDaemon(estoc.folder) as daemon:
        table = duel(daemon, weapon="falx")
        estoc.write(RULES, FALX.replace("broadsword", "brodsword"))
        daemon.look_around()
        table.do("attack", "wulf", "odo")
        assert "keeps its last good rules" in table.shows[0]["text"]


def test_a_creature_whose_critical_table_was_never_imported_still_bites(estoc):
    with InProcessDaemon(estoc.folder) as daemon:
        duel(daemon, attack={"table": "dagger", "critical": "tiny"}).do("attack", "wulf", "odo")
    estoc.ok("rules", "check")


def test_a_character_that_lacks_its_weapon_still_changes_scene_and_takes_wounds(estoc):
    estoc.write(RULES, FALX)
    with InProcessDaemon(estoc.folder) as daemon:
        table = Client(daemon)
        table.connect()
        table.enlist("first", 0, 0, 0, "danes", {"weapon": "falx", "hits": 55}, actor="Actor.w", linked=True)
        estoc.write(RULES, RENAMED)
        daemon.look_around()
        table.scene, table.tokens = "hall", {}
        table.put("wulf", 0, 0, 0, actor="Actor.w", linked=True)
        table.enlist("odo", 1, 0, 180, "franks", {"weapon": "mace"})
        assert "Wulf holds “falx”" in refusal(table)
        table.do("adjust", "wulf", hits=-5)
        table.do("attack", "odo", "wulf")


def test_only_the_world_that_lacks_a_weapon_is_told(estoc, sit):
    estoc.write(RULES, FALX)
    with InProcessDaemon(estoc.folder) as daemon:
        table, other = duel(daemon, weapon="falx"), sit(daemon)
        estoc.write(RULES, RENAMED)
        daemon.look_around()
        table.sync()
        other.sync()
        assert [sum("Wulf" in show["text"] for show in each.shows) for each in (table, other)] == [1, 0]
        table.close()
        other.close()

"""A world on the `rmss` game system, and tables imported while its daemon runs."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import Battlefield
from testkit.process import estoc
from testkit.standin import PLAYER1
from tests.bridge.systems.actors import actor
from tests.bridge.tables.command import FIXTURES

TABLES = FIXTURES / "tables/rolemaster-ss"


class Cave(Battlefield):
    """Aldric stands between Sancho and a bear. Nobody is given a sheet."""

    def __init__(self):
        super().__init__(reveal=True)
        self.system = "rmss"
        self.aldric = self.enter("character", (15, 9), owner=PLAYER1, linked=True, disposition=1, rotation=180)
        self.sancho = self.enter("npc", (15, 8), disposition=-1)
        self.bear = self.enter("creature", (16, 8), disposition=-1)

    def enter(self, file, at, owner=None, **fields):
        return self.token(self.map, self.actor(owner=owner, **actor(file)), at, **fields)


def hits(game, token):
    return game.server.database.actor_of(token)["system"]["attributes"]["hits"]["current"]


def on_actor(game, token, call):
    game.gm.page.evaluate(
        f"async uuid => {{ const {{ actor }} = foundry.utils.fromUuidSync(uuid); await {call}; }}", token
    )
    game.gm.settle()


def line(card, label):
    return card.locator(".estoc-line", has_text=label).locator(".estoc-value").first


def test_actors_fight_with_no_sheet_of_ours(play):
    game = play(field := Cave())
    gm = game.gm
    gm.expect_notice("could not place")
    expect(gm.cards).to_have_count(0)
    game.begin()
    assert game.badge(field.aldric)["hits"] == [84, 90]
    assert "Stunned (Estoc)" in gm.page.evaluate("Object.values(CONFIG.statusEffects).map(effect => effect.name)")

    gm.roll("attack", field.aldric, field.sancho, 90, 1)
    expect(line(gm.cards.last, "Long blades")).to_have_text("+85")
    assert hits(game, field.sancho) == game.badge(field.sancho)["hits"][0] < 60

    on_actor(game, field.sancho, "actor.update({ 'system.attributes.hits.current': -3 })")
    assert game.badge(field.sancho)["hits"] == [-3, 60]
    expect(gm.icon(field.sancho, "unconscious")).to_be_visible()

    # The sword's range is 01-04, less 1 for 12 ranks; the rulebook's own would be 3, less 1.
    gm.next_round()
    gm.settle()
    gm.roll("attack", field.aldric, field.bear, 3, 10)
    expect(gm.cards.last).to_contain_text("fumbles")

    swap = "actor.items.filter(item => item.type === 'weapon').map(item => "
    swap += "({ _id: item.id, 'system.equipped': !item.system.equipped }))"
    on_actor(game, field.aldric, f"actor.updateEmbeddedDocuments('Item', {swap})")
    expect(gm.open_panel(field.aldric)).to_contain_text("Dagger · Round shield")


@pytest.fixture
def own_daemon(tmp_path):
    with FixedPortDaemon(tmp_path, "--seed", 1) as daemon:
        yield daemon


def test_the_gm_corrects_the_mapping_and_it_is_remembered(lay, own_daemon):
    game = lay(Cave(), own_daemon).open()
    gm = game.gm
    game.begin()

    def row(name):
        return gm.window("mapping").locator("tr", has_text=name).first

    gm.tool("estoc-gm")
    gm.button("gm", "mapping").click()
    expect(row("Old Guard Drill")).to_contain_text("unknown")
    expect(row("Tizona")).to_contain_text("guessed")
    row("Old Guard Drill").locator("select").select_option(label="Round shields")
    expect(row("Old Guard Drill")).to_contain_text("corrected")
    gm.close("mapping", "gm")

    own_daemon.kill()
    own_daemon.start()
    gm.try_now()
    gm.expect_state("ready")
    roster = tomllib.loads(estoc("roster", "export", "--data-dir", own_daemon.data).stdout)
    assert roster["fighters"]["aldric"]["skills"]["round_shields"] == [8, 47]
    gm.tool("estoc-gm")
    gm.button("gm", "mapping").click()
    row("Old Guard Drill").locator("select").select_option(label="Forget my correction")
    expect(row("Old Guard Drill")).to_contain_text("unknown")


def test_an_import_reaches_the_running_daemon(lay, own_daemon):
    game = lay(field := Cave(), own_daemon).open()
    gm = game.gm
    game.begin()
    files = (
        "arms/broadsword.json",
        "arms/bite_super_large.json",
        "critical/en/slash.json",
        "critical/en/large_melee.json",
    )
    assert estoc("tables", "import", "--data-dir", own_daemon.data, *(TABLES / file for file in files)).returncode == 0

    gm.expect_notice("taken up the changed rules and tables")
    assert gm.do("attack", field.bear, field.aldric)["status"] == "done"
    expect(gm.cards.last).to_contain_text("bite_super_large.json")
    gm.api("undo")

    # 95 + 85 is past 150 whatever the bear's defence: 22 hits and an E. The large table's 60 deals 2 more.
    gm.roll("attack", field.aldric, field.bear, 95, 60)
    card = gm.cards.last
    for text in ("broadsword.json", "large_melee.json", "Huge A2."):
        expect(card).to_contain_text(text)
    assert hits(game, field.bear) == 210 - 22 - 2
    card.get_by_role("button", name="Correct the reading").click()
    gm.window("reading").locator("[name=dies_in]").fill("0")
    gm.button("reading", "save").click()
    expect(gm.icon(field.bear, "dead")).to_be_visible()


def archer():
    """Aldric with nothing but a bow, at +70. The shield bonus left on his sheet must not bar it."""
    skill = {"_id": "item000000000091", "name": "Composite Bow", "type": "skill"}
    bow = {"_id": "item000000000092", "name": "Composite Bow", "type": "weapon"}
    skill["system"] = {"ranks": 5, "total_bonus": 70}
    bow["system"] = {"equipped": True, "type": "mis", "attack_table": "composite_bow", "offensive_skill": skill["_id"]}
    return actor("character") | {"items": [skill, bow]}


def guard():
    """In AT 15, with no defence."""
    npc = actor("npc") | {"items": []}
    npc["system"]["armor_info"] = {"armor_type": 15, "total_db": 0}
    return npc


def worded_table(file, *bands):
    rows = [
        {"lower": lower, "upper": upper} | {severity: {"text": text, "metadata": [{"HP": 3}]} for severity in "ABCDE"}
        for lower, upper, text in bands
    ]
    file.write_text(json.dumps({"rows": rows}), encoding="utf-8")
    return file


def test_a_missile_fight_on_imported_tables(lay, own_daemon, tmp_path):
    puncture = worded_table(
        tmp_path / "puncture.json",
        (1, 80, "The shaft nicks an ear."),
        (81, 100, "The shaft finds the heart. Foe dies in 2 rounds."),
    )
    own_daemon.stop()
    files = TABLES / "arms/composite_bow.json", puncture
    assert estoc("tables", "import", "--data-dir", own_daemon.data, *files).returncode == 0
    field = Battlefield(reveal=True)
    field.system = "rmss"
    aldric = field.token(field.map, field.actor(owner=PLAYER1, **archer()), (15, 13), linked=True, rotation=180)
    sancho = field.token(field.map, field.actor(**guard()), (15, 5), disposition=-1)
    game = lay(field, own_daemon.start()).open()
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()

    # 37 + 70 lands on the table's "111BP".
    gm.set("typeDice", True)
    assert gm.do("shoot", aldric, sancho)["status"] == "waiting"
    answer = gm.window("question").locator("[name=answer]")
    answer.fill("37")
    answer.press("Enter")
    expect(answer).to_have_value("11BP")
    assert hits(game, sancho) == 60
    answer.press("Enter")
    gm.type_dice(20)
    expect(player.cards.last).to_contain_text("The shaft nicks an ear.")
    assert hits(game, sancho) == 60 - 11 - 3

    gm.load()
    gm.expect_state("ready")
    gm.next_round()
    player.act(aldric, "reload")
    gm.next_round()
    gm.settle()
    gm.roll("shoot", aldric, sancho, 37, 90)  # the cell is not asked about again
    expect(player.cards.last).to_contain_text("From the words: death in 2 rounds")
    expect(player.chat.get_by_role("button", name="Correct the reading")).to_have_count(0)
    expect(player.icon(sancho, "dying")).to_be_visible()
    assert hits(game, sancho) == 60 - 2 * (11 + 3)

    for _ in range(3):
        gm.next_round()
        gm.settle()
    expect(player.icon(sancho, "dead")).to_be_visible()

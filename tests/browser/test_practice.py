"""The practice scene: from pairing to three cards, beside a running game, and gone without trace."""

from contextlib import closing
from copy import deepcopy

from playwright.sync_api import expect

from bridge.protocol import PRACTICE_SCENE
from bridge.storage.journal import Journal
from testkit.browser.field import Battlefield, Skirmish
from testkit.standin import GM, PLAYER1
from testkit.standin.world import id_of

SCENE = f"Scene.{PRACTICE_SCENE}"
ARCHER, PEASANT, HORSE, LANCER, SPEARMAN, WRESTLER, RAIDER = (
    f"{SCENE}.Token.Practice{name:0<8}"
    for name in ("Archer", "Levy", "Horse", "Lancer", "Spearman", "Wrestler", "Raider")
)
DROP = """async ([scene, actorId]) => (await game.scenes.get(scene).createEmbeddedDocuments("Token", [
  { name: "Guest", actorId, actorLink: true, x: 2500, y: 2100, disposition: 1 }
]))[0].uuid"""


def stored(game):
    """Return the world's documents, and the daemon's values but for the number of its last delivery."""
    with closing(Journal(game.daemon.data, read_only=True)) as journal:
        values = {key: bytes(value) for key, value in journal.values(game.field.id).items() if key != "head"}
    return deepcopy(game.server.database.documents), values


def pair_by_code(game, **options):
    gm = game.join(GM, **options)
    gm.set("port", game.daemon.port)
    gm.window("connection").locator("[name=code]").fill(game.daemon.new_code())
    gm.button("connection", "pair").click()
    return gm


def begin(gm):
    gm.indicator.click()
    gm.button("connection", "practice").click()
    gm.button("practice", "begin").click()
    expect(gm.window("practice")).to_contain_text("1. Click Archer.")


def confirm(gm, key):
    for _ in range(2):
        gm.button("practice", key).click()


def follow(gm, by, target, verb):
    """Do as the guide says."""
    gm.select(by)
    gm.target(target)
    gm.page.keyboard.press("k")
    gm.button("panel", verb).click()
    gm.settle()


def expect_removed(game, gm, before):
    expect(gm.window("practice")).to_have_count(0)
    expect(gm.chat).to_have_count(sum(uuid.startswith("ChatMessage") for uuid in before[0]))
    assert stored(game) == before


def test_a_new_gm_with_an_empty_world_is_led_from_pairing_to_three_cards(lay, generation):
    field = Battlefield()
    del field.documents[field.map]
    game = lay(field)
    before = stored(game)
    gm = pair_by_code(game)
    guide = gm.window("practice")
    gm.button("practice", "begin").click()

    expect(guide).to_contain_text("1. Click Archer.")
    assert not game.read(SCENE)["active"]
    follow(gm, ARCHER, PEASANT, "shoot")
    expect(guide).to_contain_text("✓ Shoot with the archer")
    expect(guide).to_contain_text("out of reach")
    gm.drag(HORSE, 8, 0)
    expect(guide).not_to_contain_text("out of reach")
    follow(gm, LANCER, SPEARMAN, "attack")
    expect(gm.cards.last).to_contain_text("Table: lance")
    follow(gm, WRESTLER, RAIDER, "grab")
    expect(guide).to_contain_text("That is all there is to it")
    expect(gm.cards).to_have_count(3)

    confirm(gm, "remove")
    expect_removed(game, gm, before)
    gm.set("token", "")
    gm.load()
    gm.window("connection").locator("[name=code]").fill(game.daemon.new_code())
    gm.button("connection", "pair").click()
    gm.expect_state("ready")
    gm.button("connection", "practice").wait_for()
    expect(guide).to_have_count(0)


def test_a_running_game_and_the_gms_own_actor_are_left_as_they_were(play):
    field = Skirmish()
    game = play(field)
    gm, player = game.gm, game.seat(PLAYER1, dice3d=True)
    game.begin()
    before, cards = stored(game), player.cards.count()

    begin(gm)
    guest = gm.page.evaluate(DROP, [PRACTICE_SCENE, game.read(field.wulf)["actorId"]])
    gm.api("equip", {"tokens": [id_of(guest)], "preset": "peasant_levy"})
    gm.do("adjust", guest, hits=3, add=["prone"])
    expect(gm.icon(guest, "prone")).to_be_visible()
    follow(gm, WRESTLER, RAIDER, "grab")
    expect(gm.window("practice")).to_contain_text("✓ Grab with the wrestler")
    player.settle()
    expect(player.token(field.wulf)).to_be_visible()
    assert (player.cards.count(), player.dice_shown()) == (cards, [])

    gm.load()
    gm.view(SCENE)
    expect(gm.window("practice")).to_contain_text("✓ Grab with the wrestler")
    gm.api("undo")
    expect(gm.window("practice")).to_contain_text("○ Grab with the wrestler")

    confirm(gm, "remove")
    expect(gm.token(field.odo)).to_be_visible()
    expect_removed(game, gm, before)


def test_a_spoilt_practice_starts_again_and_deleting_its_scene_by_hand_clears_the_rest(play):
    field = Battlefield(distance=5, units="ft")
    field.system = "rmss"
    game = play(field)
    gm = game.gm
    before = stored(game)
    begin(gm)
    assert game.read(SCENE)["grid"] == {"type": 1, "size": 100, "distance": 5, "units": "ft"}
    follow(gm, ARCHER, PEASANT, "shoot")
    start = game.read(LANCER)["x"]
    gm.drag(HORSE, 3, 0)
    gm.delete(SPEARMAN)
    expect(gm.window("practice")).to_contain_text("One of these two tokens is gone")

    confirm(gm, "again")
    expect(gm.window("practice")).to_contain_text("○ Shoot with the archer")
    expect(gm.cards).to_have_count(0)
    assert game.read(LANCER)["x"] == start
    gm.drag(HORSE, 8, 0)
    gm.settle()
    gm.select(LANCER)
    expect(gm.window("practice")).to_contain_text("✓ Click Lancer.")
    expect(gm.window("practice")).not_to_contain_text("gone")
    expect(gm.window("practice")).not_to_contain_text("out of reach")
    game.begin()
    expect(gm.cards).to_have_count(1)
    gm.page.evaluate("async scene => void await CONFIG.Combat.documentClass.create({ scene })", PRACTICE_SCENE)
    gm.page.evaluate("async id => void await game.scenes.get(id).delete()", PRACTICE_SCENE)
    expect_removed(game, gm, before)

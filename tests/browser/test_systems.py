"""The module under other people's game systems and modules, as testkit/standin/page/packages imitates them."""

import re

import pytest
from playwright.sync_api import expect

from bridge.systems.rmss import Rmss
from testkit.browser.field import Battlefield, Skirmish
from testkit.browser.game import MODULE
from testkit.standin import PLAYER1
from testkit.standin.world import id_of
from tests.bridge.systems.actors import actor
from tests.browser.test_rmss import Cave, hits

ONLY_V14 = pytest.mark.parametrize("generation", [14])


def under(system, field):
    field.system = system
    return field


def on_token(seat, call, *tokens):
    """Run JavaScript with these tokens' documents as `a` and `b`."""
    script = f"async uuids => {{ const [a, b] = uuids.map(foundry.utils.fromUuidSync); await {call}; }}"
    seat.page.evaluate(script, list(tokens))
    seat.settle()


def corner(game, token):
    return game.read(token)["x"], game.read(token)["y"]


class Ride(Battlefield):
    """Hugh on his horse, with the field clear to the north but for Odo."""

    def __init__(self, system="worldbuilding", **options):
        super().__init__(**options)
        self.system = system
        self.hugh = self.fighter("Hugh", (12.5, 13.5), "norman_knight", owner=PLAYER1, facing="north")
        self.mount = self.horse("Destrier", (12, 13), "destrier", rider=self.hugh, owner=PLAYER1, facing="north")
        self.odo = self.fighter("Odo", (17, 4), "frankish_warrior")

    def give_rate(self, token, rate):
        system = self.documents[f"Actor.{self.documents[token]['actorId']}"]["system"]
        system["attributes"] = {"movement_rate": {"value": rate, "current": rate}}


def test_under_rmss_a_rider_with_no_movement_left_follows_the_horse_and_the_gm_is_told(play, generation):
    field = Ride("rmss")
    for token, rate in ((field.mount, 9), (field.hugh, 0), (field.fighter("Levy", (18, 6), "peasant_levy"), None)):
        field.give_rate(token, rate)
    game = play(field)
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()
    gm.expect_notice("cannot be dragged until their sheets give one: Hugh, Levy.")  # Odo has no such field

    player.drag(field.mount, 0, -4)
    player.settle()
    assert corner(game, field.hugh) == (1250, 950)
    player.drag(field.mount, 0, -4)  # 6 m, with 3 left
    player.expect_notice("rmss: too far")
    assert corner(game, field.mount) == (1200, 900)

    gm.next_round()
    gm.settle()
    expect(gm.notifications.filter(has_text="stops any drag")).to_have_count(1)
    expect(player.notifications.filter(has_text="stops any drag")).to_have_count(0)


def test_under_rmss_a_gripped_fighter_goes_back_with_its_movement_spent(play):
    field = Cave()
    game = play(field)
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()
    gm.do("adjust", field.sancho, field.aldric, grip="body")
    on_token(gm, "a.actor.update({ 'system.attributes.movement_rate': { value: 3, current: 3 } })", field.aldric)
    player.drag(field.aldric, 0, 2)
    player.expect_notice("grip")
    player.settle()
    assert corner(game, field.aldric) == (1500, 900)


def test_under_rmss_a_character_dropped_into_a_fight_is_linked_with_its_wound(play):
    field = Cave()
    late = field.actor(owner=PLAYER1, **actor("character"))
    game = play(field)
    game.begin()
    drop = "async actorId => (await canvas.scene.createEmbeddedDocuments('Token', [{ actorId, x: 1800 }]))[0].uuid"
    token = game.gm.page.evaluate(drop, id_of(late))
    game.gm.settle()
    assert (game.read(token)["actorLink"], game.badge(token)["hits"]) == (True, [84, 90])
    game.gm.do("adjust", token, hits=50)
    assert game.read(late)["system"]["attributes"]["hits"]["current"] == 50


def test_under_dnd5e_a_rider_passes_a_foe_with_the_horse(play, generation):
    field = Ride("dnd5e")
    field.fighter("Levy", (12.5, 9), "peasant_levy")
    game = play(field)
    game.gm.drag(field.mount, 4, 0)
    game.gm.settle()
    # As the GM would put it down, past the levy: the rider's straight line goes through him.
    free = "{ constrainOptions: { ignoreTokens: true } }"
    on_token(game.gm, f"a.update({{ x: 800, y: 400 }}, {{ ...{free}, movement: {{ [a.id]: {free} }} }})", field.mount)
    assert corner(game, field.hugh) == (850, 450)


@ONLY_V14
def test_under_crucible_icons_show_and_outlast_a_reload(play, generation):
    gm = play(field := under("crucible", Skirmish())).gm
    gm.do("adjust", field.odo, add=["prone"])
    expect(gm.icon(field.odo, "prone")).to_be_visible()
    gm.load()
    expect(gm.icon(field.odo, "prone")).to_be_visible()


def drawn(seat, token, condition=None):
    return seat.token(token).locator(f'image[href$="/{condition}.svg"]' if condition else "image")


def test_under_pf2e_the_marks_draw_the_icons(play, generation):
    game = play(field := under("pf2e", Skirmish()))
    gm, player = game.gm, game.seat(PLAYER1)
    gm.do("adjust", field.odo, field.wulf, grip="body", add=["prone", "blinded"])
    for condition in ("prone", "blinded", "gripping"):
        expect(drawn(player, field.odo, condition)).to_be_visible()
    expect(player.statuses(field.odo)).to_have_count(0)
    player.load()
    expect(drawn(player, field.wulf, "gripped")).to_be_visible()

    on_token(player, "a.update({ 'flags.estoc.badge.icons': ['nonsense', 7] })", field.wulf)
    expect(drawn(gm, field.wulf)).to_have_count(0)
    gm.api("undo")
    expect(drawn(player, field.odo)).to_have_count(0)


def test_an_icon_is_drawn_only_for_a_token_whose_actor_does_not_show_it(play):
    field = Skirmish()
    straw = field.token(field.map, None, (18, 12), name="Straw man")
    field.outfits.append({"tokens": [id_of(straw)], "preset": "peasant_levy"})
    gm = play(field).gm
    for token in (field.odo, straw):
        gm.do("adjust", token, add=["prone"])
    expect(drawn(gm, straw, "prone")).to_be_visible()
    expect(gm.icon(field.odo, "prone")).to_be_visible()
    expect(drawn(gm, field.odo)).to_have_count(0)


@pytest.fixture
def ridden(play):
    field = Ride()
    field.modules.append("Rideable")
    game = play(field)
    on_token(game.gm, "game.Rideable.Mount([a], b)", field.hugh, field.mount)
    return game


def test_rideable_keeps_its_key_and_its_seat(ridden):
    gm, field = ridden.gm, ridden.field
    gm.settle()
    assert (*corner(ridden, field.hugh), ridden.read(field.hugh)["elevation"]) == (1250, 1320, 1)
    gm.page.keyboard.press("Shift+K")
    expect(gm.window("gm")).to_be_visible()
    expect(gm.panel).to_have_count(0)


def test_rideable_lets_go_of_a_rider_who_falls(ridden):
    gm, field = ridden.gm, ridden.field
    assert gm.do("dismount", field.hugh)["status"] == "done"
    gm.settle()
    afoot = corner(ridden, field.hugh)
    on_token(gm, "a.update({ y: 300 })", field.mount)
    gm.settle()
    assert corner(ridden, field.hugh) == afoot


def test_a_player_who_says_that_rideable_moved_its_token_has_still_walked(play):
    game = play(field := Skirmish())
    player = game.seat(PLAYER1)
    game.begin()
    cards = game.gm.cards.count()
    on_token(player, "a.update({ y: 1400 }, { RidingMovement: true })", field.wulf)
    expect(game.gm.cards).to_have_count(cards + 1)  # Odo's free attack is offered


def test_opening_a_minimised_window_restores_it(play):
    gm = play(field := Skirmish()).gm
    content = gm.open_panel(field.odo).locator(".window-content")
    gm.panel.locator(".window-title").dblclick()
    gm.do("adjust", field.odo, hits=150)
    gm.settle()
    expect(content).to_be_hidden()
    gm.open_panel(field.odo)
    expect(content).to_be_visible()


def test_a_new_initiative_begins_nobodys_turn(play):
    game = play(field := Skirmish())
    game.begin()
    game.gm.page.evaluate("globalThis.turns = 0; Hooks.on('combatTurnChange', () => turns++)")
    for token, initiative in ((field.odo, 90), (field.wulf, 95)):
        game.gm.do("adjust", token, initiative=initiative)
    expect(game.gm.combatants.first).not_to_contain_class("active")
    assert game.gm.page.evaluate("turns") == 0


def check(gm):
    gm.indicator.click()
    gm.button("connection", "check").click()
    return gm.page.locator(".estoc-report")


def dnd5e():
    field = under("dnd5e", Battlefield(hitsPath="system.attributes.hp.value"))
    for name, hp, row in (("Corpse", {"value": 0, "max": 0}, 3), ("Guard", {"value": 11, "max": 11}, 5)):
        field.token(field.map, field.actor(name, type="npc", system={"attributes": {"hp": hp}}), (15, row))
    return field


@pytest.mark.parametrize(
    ("world", "told"),
    [
        (Cave, "stops any drag"),
        (dnd5e, "ok     hits path"),
        (lambda: under("pf2e", Skirmish()), "draws their icons itself"),
    ],
    ids=["rmss", "dnd5e", "pf2e"],
)
def test_the_check_passes_under_each_system(play, world, told):
    report = check(play(world()).gm)
    for text in ("Every check passed.", "ok     move in a started combat", "ok     status icon", told):
        expect(report).to_contain_text(text)


def test_the_check_leaves_a_fight_in_progress_as_it_was(play):
    game = play(field := Cave())
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()
    gm.do("adjust", field.sancho, hits=20)
    gm.settle()
    before = game.server.snapshot()
    player.page.evaluate("document.querySelector('#notifications').replaceChildren()")
    expect(check(gm)).to_contain_text("Every check passed.")
    assert player.notifications.count() == 0
    after = game.server.snapshot()
    assert (after.documents, after.settings) == (before.documents, before.settings)
    assert gm.page.evaluate("game.combat.combatants.size") == 3
    gm.api("undo")
    assert hits(game, field.sancho) == 60


STOP_MOVES = """async () => {
  const { constraints } = await import("/page/scenes.mjs");
  constraints.push(({ _source: { x, y } }, end) => game.combat?.started ? { x, y } : end);
}"""
KEEP_HEALTH = "void Hooks.on('preUpdateActor', (actor, changes) => !('system.health.value' in changes))"


@pytest.mark.parametrize(
    ("sabotage", "told"),
    [
        (STOP_MOVES, "The game system or a module stops Estoc from moving tokens."),
        (KEEP_HEALTH, "A number written at system.health.value does not stay there"),
        ("game.settings.set('estoc', 'hitsPath', 'system.health')", "has a number at system.health."),
        ("void (foundry.canvas.loadTexture = () => null)", "Conditions such as stunned will not show"),
    ],
    ids=["move", "write", "path", "icon"],
)
def test_the_check_says_what_failed_and_still_leaves_nothing(play, sabotage, told):
    game = play(Skirmish())
    game.gm.page.evaluate(sabotage)
    game.gm.expect_state("ready")
    game.gm.settle()
    before = game.server.snapshot()
    expect(check(game.gm).locator("li").first).to_contain_text(told)
    assert game.server.snapshot().documents == before.documents


def test_the_check_tries_the_path_that_the_daemon_writes_under_rmss():
    source = (MODULE / "module/integrations/rmss.mjs").read_text(encoding="utf-8")
    assert re.search(r'RMSS_HITS = "(.+)"', source)[1] == Rmss().hits_path

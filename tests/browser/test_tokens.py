"""Tokens as fighters: their sheets, copies, comings and goings, and facing."""

from playwright.sync_api import expect

from testkit.browser.field import Battlefield, Skirmish
from testkit.standin import PLAYER1
from testkit.standin.world import id_of

PASTE = """async ([uuid, x, y]) => {
  const { _id, ...source } = foundry.utils.fromUuidSync(uuid)._source;
  return (await canvas.scene.createEmbeddedDocuments("Token", [{ ...source, x: x * 100, y: y * 100 }]))[0].uuid;
}"""


def test_one_sheet_for_several_unlinked_tokens_which_stay_apart(play):
    field = Battlefield(hitsPath="system.health.value")
    levy = field.actor("Levy", system={"health": {"value": 50, "max": 50}})
    first, second = (field.token(field.map, levy, (17, row)) for row in (12, 14))
    game = play(field)
    gm = game.gm
    gm.select(first, second)
    gm.open_hud(second).locator("[data-estoc=sheet]").click()
    gm.window("sheet").locator("[name=preset]").select_option(label="Saxon spearman")
    hits = gm.window("sheet").locator('[data-form="sheet-saxon_spearman"] [name=hits]')
    hits.fill("64")
    gm.window("sheet").get_by_role("button", name="Save for 2 tokens").click()
    expect(gm.window("sheet")).to_have_count(0)

    gm.do("adjust", first, hits=20, add=["prone"])
    assert [game.health(token) for token in (first, second)] == [20, 64]
    assert game.read(levy)["system"]["health"]["value"] == 50
    expect(gm.icon(first, "prone")).to_be_visible()
    expect(gm.statuses(second)).to_have_count(0)


def test_a_pasted_copy_joins_in_the_middle_of_a_round(play):
    game = play(field := Skirmish())
    gm = game.gm
    game.begin()
    copy = gm.page.evaluate(PASTE, [field.odo, 14, 9])
    gm.add_combatants()
    gm.settle()
    assert game.initiatives()[id_of(copy)] is not None
    assert gm.do("attack", copy, field.wulf)["status"] == "done"
    assert gm.do("attack", field.odo, field.wulf)["status"] == "done"


def test_a_linked_characters_wounds_and_arrows_last_into_the_next_fight(play):
    field = Battlefield()
    bayan = field.fighter("Bayan", (15, 12), "avar_horse_archer", owner=PLAYER1, facing="north", sheet={"hits": 80})
    odo = field.fighter("Odo", (15, 2), "frankish_warrior")
    field.outfits[0]["sheet"]["ammunition"] = 1
    camp = field.scene("The camp")
    later = field.token(camp, f"Actor.{field.documents[bayan]['actorId']}", (15, 12), linked=True)
    guard = field.token(camp, field.actor("Guard"), (15, 2))
    game = play(field)
    gm = game.gm
    game.begin()
    gm.roll("shoot", bayan, odo, 20)
    gm.do("adjust", bayan, hits=30)
    gm.end_combat()
    expect(gm.window("aftermath")).to_be_visible()
    gm.close("aftermath")

    gm.view(camp)
    expect(gm.token(later).locator("circle")).to_have_count(5)
    gm.api("equip", {"tokens": [id_of(guard)], "preset": "huscarl"})
    expect(gm.open_hud(later)).to_contain_text("Wounded · 30 / 80")
    assert gm.do("shoot", later, guard)["rule"] == "MIS-1"


def test_deleting_a_token_frees_its_grip_and_its_rider(play):
    field = Skirmish()
    hugh = field.fighter("Hugh", (11.5, 2.5), "norman_knight")
    horse = field.horse("Destrier", (11, 2), "destrier", rider=hugh)
    game = play(field)
    gm = game.gm
    gm.do("adjust", field.odo, field.wulf, grip="body")
    expect(gm.icon(field.wulf, "gripped")).to_be_visible()
    gm.delete(field.odo)
    expect(gm.icon(field.wulf, "gripped")).to_have_count(0)

    expect(gm.icon(hugh, "mounted")).to_be_visible()
    gm.delete(horse)
    expect(gm.icon(hugh, "mounted")).to_have_count(0)


def test_an_ambush_before_any_combat(play):
    field = Battlefield()
    wulf = field.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER1, facing="north")
    lurker = field.fighter("Lurker", (15, 10), "cutthroat", facing="north", hidden=True)
    game = play(field)
    gm, player = game.gm, game.seat(PLAYER1)
    expect(player.token(lurker)).to_be_hidden()
    gm.set("typeDice", True)
    gm.act(lurker, "attack", wulf)
    gm.type_dice(30, 1)
    expect(player.token(lurker)).to_be_visible()
    expect(player.cards.last).to_contain_text("Lurker → Wulf")
    expect(player.cards.last).to_contain_text("POS-2")
    assert game.badge(wulf)["band"] != "unhurt"


def test_facing_is_drawn_and_survives_a_drag(play, generation):
    field = Skirmish()
    bystander = field.fighter("Bystander", (11, 3), facing="north")
    game = play(field)
    gm = game.gm

    def arrow():
        """How far right of and below the token's middle."""
        token = gm.token(field.wulf)
        gm.page.wait_for_timeout(200)  # it glides
        (x, y), (u, v) = (
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            for box in (token.bounding_box(), token.locator("polygon").bounding_box())
        )
        return round((u - x) / 30), round((v - y) / 30)

    gm.drag(field.wulf, 0, 1)
    gm.drag(bystander, 0, 1)
    assert [game.read(token)["rotation"] for token in (field.wulf, bystander)] == [180, 0]
    assert arrow() == (0, -1)
    gm.turn(field.wulf, "east")
    assert arrow() == (1, 0)


def test_a_players_token_in_a_grip_goes_back_when_dragged(play):
    game = play(field := Skirmish())
    player = game.seat(PLAYER1)
    game.gm.do("adjust", field.odo, field.wulf, grip="body")
    player.drag(field.wulf, 0, 3)
    player.expect_notice("grip")
    player.settle()
    assert game.read(field.wulf)["y"] == 900
    player.page.evaluate("async uuid => void await foundry.utils.fromUuidSync(uuid).update({ y: 1400 })", field.wulf)
    player.settle()
    assert game.read(field.wulf)["y"] == 900
